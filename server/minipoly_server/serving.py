"""Runs one server: its socket, its store, its background work, and an orderly stop."""

import asyncio
import errno
import ipaddress
import logging
import socket
from collections.abc import Callable
from dataclasses import dataclass, field

import uvicorn

from minipoly_server.api.app import create_app
from minipoly_server.api.links import listening_urls
from minipoly_server.api.protocols import http_protocol
from minipoly_server.api.services import Services
from minipoly_server.costs.ledger import Ledger
from minipoly_server.costs.limits import Limits
from minipoly_server.rooms.archive import delete_expired_games
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.opening import open_store
from minipoly_shared.wire import MAX_MESSAGE_BYTES

STOP_SECONDS = 1  # How long a shutdown waits for requests in flight. Whatever was acknowledged is already on disk.

log = logging.getLogger(__name__)


class CannotListen(Exception):
    """The address or port cannot be used. The message is one sentence for the host."""


@dataclass(frozen=True, kw_only=True)
class Options:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str = field(repr=False)
    public_url: str | None = None
    trusted_proxies: str | None = None
    keep_days: float | None = None
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True)
class Running:
    port: int
    urls: list[str]  # Where others may reach the server, the most likely to work first.
    stop: Callable[[], None]  # May be called from any thread.


async def serve(options: Options, on_ready: Callable[[Running], None]) -> None:
    """Serves until stopped. Raises CannotListen or CannotOpen if it cannot start."""
    with _listen(options.host, options.port) as listener:
        host, port = listener.getsockname()[:2]
        urls = listening_urls(host, port)
        direct = not ipaddress.ip_address(host).is_loopback and options.trusted_proxies is None
        store = await open_store(options.database)
        services = Services(
            store=store,
            lobby=Lobby(store),
            ledger=Ledger(options.limits),
            public_url=options.public_url,
            network_url=urls[0] if direct else None,
        )
        server = _Server(_config(services, options), services, options.keep_days)
        on_ready(Running(port, [options.public_url, *urls] if options.public_url else urls, server.stop))
        await server.serve([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, services: Services, keep_days: float | None) -> None:
        super().__init__(config)
        self._services = services
        self._background = [
            asyncio.create_task(services.lobby.follow_other_servers()),
            asyncio.create_task(delete_expired_games(services.store, keep_days)),
        ]

    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Also closes the store: once this returns, uvicorn re-raises the signal, which ends the process."""
        for task in self._background:
            task.cancel()
        try:
            await super().shutdown(sockets)
        finally:
            self._services.lobby.close()
            await self._services.store.close()
        log.info("stopped")


def _config(services: Services, options: Options) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(services),
        http=http_protocol(services.ledger),
        ws="websockets-sansio",
        # Twice our limit, so that a slightly oversized frame gets an error message. A larger one closes the socket.
        ws_max_size=2 * MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would double the time and memory of each connection.
        proxy_headers=options.trusted_proxies is not None,
        forwarded_allow_ips=options.trusted_proxies,
        lifespan="off",
        timeout_graceful_shutdown=STOP_SECONDS,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="warning",
    )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        *_, address = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0]
    except (OSError, UnicodeError):
        raise CannotListen(f"Cannot listen on {host!r}: this machine has no such name or address.") from None
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use; choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {str(error.strerror).split(' (')[0]}.") from None
