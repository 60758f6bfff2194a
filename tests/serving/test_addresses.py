"""The site's public address: as a host types it, and as a proxy or a server passes it on."""

import asyncio
import re
from socket import create_connection

import pytest
from django.core.exceptions import ImproperlyConfigured
from websockets import InvalidStatus

from addiction_site.origin import SameOriginOnly
from addiction_site.settings import environment
from tests.clients import Visitor
from tests.command_line import migrated
from tests.servers import Site, wait_for


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://solitaire.example/", "https://solitaire.example"),
        (" HTTPS://Solitaire.Example:443 ", "https://solitaire.example"),
        ("http://192.168.1.20:443/", "http://192.168.1.20:443"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://réussite.example", "https://xn--russite-bya.example"),
    ],
)
def test_an_address_is_read_as_a_browser_names_it(monkeypatch, typed, origin):
    monkeypatch.setenv("ADDRESS", typed)
    assert environment.origin("ADDRESS").geturl() == origin


@pytest.mark.parametrize(
    "rest", ["", ":80", "a.example/cards", "a.example//", "a.example?x", "me@a.example", "a..b"]
)
def test_an_address_with_more_or_less_than_a_host_is_refused(monkeypatch, rest):
    monkeypatch.setenv("ADDRESS", f"https://{rest}")
    with pytest.raises(ImproperlyConfigured, match="ADDRESS must be only a scheme, a host"):
        environment.origin("ADDRESS")


def test_behind_a_proxy_that_drops_the_port(tmp_path):
    origin = "http://127.0.0.1:8443"
    settings = {"ADDICTION_SITE_URL": origin, "ADDICTION_PROXIES": "1"}
    with Site(migrated(tmp_path), **settings) as site, Visitor(site.url) as visitor:
        wait_for(lambda: f"port {site.port}" in site.log)
        assert re.findall(r"http\S+", site.log) == [f"{origin}/"]

        def socket_from(page):
            link = create_connection(("127.0.0.1", site.port))
            return visitor.watch(game, url="http://127.0.0.1", sock=link, origin=page)

        visitor.http.headers.update({"Host": "127.0.0.1", "Origin": origin})
        game = visitor.deal("practice", seed="1")
        assert socket_from(origin).act("move", card="8H")["moves"] == 1

        visitor.http.headers["Origin"] = "http://127.0.0.1"
        assert visitor.post("/api/games", {"mode": "classic"}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            socket_from("http://127.0.0.1")


@pytest.mark.parametrize(
    ("scheme", "origin", "let_in"),
    [("ws", "http", True), ("wss", "https", True), ("wss", "http", False), ("ws", "https", False)],
)
def test_a_server_may_name_a_sockets_scheme(monkeypatch, scheme, origin, let_in):
    verdicts = []

    async def site(*_):
        verdicts.append(True)

    async def denier(*_):
        verdicts.append(False)

    monkeypatch.setattr("addiction_site.origin.WebsocketDenier.as_asgi", lambda: denier)
    headers = [(b"host", b"localhost"), (b"origin", f"{origin}://localhost".encode())]
    scope = {"type": "websocket", "path": "/ws/", "scheme": scheme, "headers": headers}
    asyncio.run(SameOriginOnly(site)(scope, None, None))
    assert verdicts == [let_in]
