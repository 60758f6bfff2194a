"""Bare TCP to a local server, for what no well-behaved client library will do."""

import socket
from contextlib import suppress


def open_raw(port):
    return socket.create_connection(("127.0.0.1", port), timeout=30)


def open_socket(port, path):
    client = open_raw(port)
    client.sendall(
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert client.recv(4096).startswith(b"HTTP/1.1 101")
    return client


def read_all(client):
    received = bytearray()
    with suppress(ConnectionResetError):
        while data := client.recv(65536):
            received += data
    return received
