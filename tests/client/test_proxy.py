"""REST and the WebSocket take the same way to a server on the internet."""

import os
import re
import socket
from contextlib import aclosing

import pytest

from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api
from minipoly_client.net.connection import Connection
from minipoly_client.net.links import Link
from minipoly_client.net.proxy import proxy_for
from minipoly_shared.messages import Snapshot
from tests.support.relay import Relay

PUBLIC = "http://games.example:8000"  # A name that exists only for the proxy.


class Proxy(Relay):
    """Speaks HTTP and SOCKS 5, and leads to `target` whatever it is asked for."""

    def _routed(self, data, client, server):
        if data.startswith(b"\x05\x01\x00"):  # A SOCKS greeting, or the request to connect.
            client.sendall(b"\x05\x00" if len(data) == 3 else b"\x05\x00\x00\x01" + bytes(6))
        elif data.startswith(b"CONNECT "):
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            return re.sub(rb"^(\w+) http://[^/]+", rb"\1 ", data)
        return b""


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """The machine's own proxy is not used, and the public name is never looked up."""
    look_up = socket.getaddrinfo

    def on_loopback(host, *rest, **options):
        assert host in ("127.0.0.1", b"127.0.0.1"), "the proxy was passed by"
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", on_loopback)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        ("http_proxy", "http://"),
        ("http_proxy", ""),
        ("all_proxy", "http://"),
        ("ALL_PROXY", "socks://"),
        ("socks_proxy", "socks5h://"),
        ("socks_proxy", ""),
    ],
)
async def test_requests_and_the_socket_both_go_through_the_proxy(server, monkeypatch, name, scheme):
    code, _ = server.started()
    with Proxy(server.port) as proxy:
        monkeypatch.setenv(name, f"{scheme}127.0.0.1:{proxy.port}")
        assert (await Api(PUBLIC).snapshot(code)).game.code == code
        async with aclosing(Connection(Link(PUBLIC, code)).frames()) as frames:
            assert isinstance(await anext(frames), Snapshot)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"https_proxy": "secure:1", "ws_proxy": "other:1"}, None),
        ({"http_proxy": "plain:1", "all_proxy": "any:1", "socks_proxy": "socks:1"}, "http://plain:1"),
        ({"http_proxy": "plain:1", "no_proxy": "localhost, .example"}, None),
    ],
)
def test_the_most_particular_setting_decides(monkeypatch, settings, expected):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(PUBLIC) == expected


@pytest.mark.parametrize("setting", ["socks4://ada:hunter@proxy:1", "http://ada:hunter@proxy:1/path", "proxy:hunter"])
async def test_a_proxy_that_either_cannot_use_is_named_before_any_request(monkeypatch, setting):
    monkeypatch.setenv("all_proxy", setting)
    with pytest.raises(ClientError, match="all_proxy cannot be used") as raised:
        await Api(PUBLIC).rulesets()
    assert "hunter" not in str(raised.value)
