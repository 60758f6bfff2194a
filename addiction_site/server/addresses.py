"""The names by which a server on a given `--host` is reached. Nothing here uses the network."""

import socket
from ipaddress import ip_address
from typing import Final

import psutil

_EVERYWHERE: Final = ("0.0.0.0", "::")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_address(host: str) -> str:
    """Where a browser on this machine finds the server."""
    return "127.0.0.1" if host in _EVERYWHERE else in_url(host)


def network_addresses(host: str) -> list[str]:
    """Where others find a server that listens everywhere. The likeliest home address is first."""
    if host not in _EVERYWHERE:
        return []
    families = (socket.AF_INET, socket.AF_INET6) if host == "::" else (socket.AF_INET,)
    states = psutil.net_if_stats()
    found = {
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for entry in entries
        if entry.family in families
    }
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ":" in ip, ip))
    return [in_url(ip) for ip in usable]


def implied_hosts(host: str) -> list[str]:
    """Never "*": a page elsewhere could then point a name of its own at this machine."""
    if host not in _EVERYWHERE:
        return [in_url(host)]
    name = socket.gethostname()
    return [in_url(host), name, f"{name.partition('.')[0]}.local", *network_addresses(host)]
