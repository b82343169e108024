"""What other systems do to a listening socket, shown with stand-ins on loopback."""

import asyncio
import socket

import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from minipoly_client.core.own_servers import is_taken
from minipoly_client.launch import Hosting
from minipoly_client.net.api import Api
from minipoly_server.listening import CannotListen, listen, with_mapped_addresses
from minipoly_server.serving import Options, serve
from tests.support.servers import free_port
from tests.support.waiting import until


@pytest.fixture
def lenient_wildcards(monkeypatch):
    """As on macOS and Windows, a wildcard can always be bound. Here it then listens nowhere."""
    create_server = socket.create_server

    def create(address, **options):
        return socket.socket() if address[0] in ("0.0.0.0", "::") else create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", create)


@pytest.mark.parametrize(("wildcard", "loopback"), [("0.0.0.0", "127.0.0.1"), ("::", "127.0.0.1"), ("::", "::1")])
def test_a_port_that_another_program_has_on_loopback_is_in_use(lenient_wildcards, wildcard, loopback):
    if wildcard == "::" and not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    port = free_port()
    with socket.create_server((loopback, port), family=socket.AF_INET6 if ":" in loopback else socket.AF_INET):
        with pytest.raises(CannotListen, match=f"Port {port} is already in use"):
            listen(wildcard, port)
        assert is_taken(Hosting(wildcard, port))
    listen(wildcard, port).close()
    assert not is_taken(Hosting(wildcard, port))


async def test_it_listens_again_after_asyncio_has_closed_the_listener(tmp_path, monkeypatch):
    loop, listeners, running = asyncio.get_running_loop(), [], []
    start_serving = loop._start_serving

    def abort_the_first_accept(factory, listener, *rest):
        """Windows' event loop closes the listener when an accept fails."""
        listeners.append(listener)
        listener.close() if len(listeners) == 1 else start_serving(factory, listener, *rest)

    monkeypatch.setattr(loop, "_start_serving", abort_the_first_accept)
    serving = asyncio.create_task(serve(Options(port=free_port(), database=str(tmp_path / "db")), running.append))
    await until(lambda: len(listeners) == 2 or serving.done(), "a second listener")
    assert await Api(running[0].urls[0]).rulesets()
    running[0].stop()
    await serving
    assert listeners[1].fileno() == -1


@pytest.mark.parametrize(
    ("peer", "trusted"),
    [("127.0.0.1", True), ("::ffff:127.0.0.1", True), ("::ffff:10.1.2.3", True), ("::ffff:11.0.0.1", False)],
)
def test_a_trusted_proxy_is_trusted_as_a_socket_on_both_families_reports_it(peer, trusted):
    middleware = ProxyHeadersMiddleware(None, with_mapped_addresses("127.0.0.1, 10.0.0.0/8,fd00::/8"))
    assert (peer in middleware.trusted_hosts) is trusted
