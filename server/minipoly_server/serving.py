"""Runs one server: its socket, its store, its background work, and an orderly stop."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import uvicorn

from minipoly_server.admin.upkeep import delete_expired, follow_policy, pack_finished_games
from minipoly_server.api.app import create_app
from minipoly_server.api.links import listening_urls
from minipoly_server.api.protocols import http_protocol
from minipoly_server.api.services import Services
from minipoly_server.boards import NamedBoard
from minipoly_server.costs.ledger import Ledger
from minipoly_server.costs.limits import Limits
from minipoly_server.listening import CannotListen, listen, with_mapped_addresses
from minipoly_server.review.jobs import Reviews
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.opening import open_store
from minipoly_server.storage.store import CannotOpen, Unavailable
from minipoly_shared.wire import MAX_MESSAGE_BYTES

STOP_SECONDS = 1  # How long a shutdown waits for requests in flight. Whatever was acknowledged is already on disk.

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Options:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str = field(repr=False)
    public_url: str | None = None
    trusted_proxies: str | None = None
    keep_days: float | None = None
    boards: dict[str, NamedBoard] = field(default_factory=dict, repr=False)
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True)
class Running:
    port: int
    urls: list[str]  # Where others may reach the server, the most likely to work first.
    owner_key: str = field(repr=False)
    # These may be called from any thread.
    stop: Callable[[], None]
    set_public_url: Callable[[str | None], None]  # For invitations from now on. None goes back to the option.


async def serve(options: Options, on_ready: Callable[[Running], None]) -> None:
    """Serves until stopped. Raises CannotListen or CannotOpen if it cannot start."""
    with listen(options.host, options.port) as listener:
        host, port = listener.getsockname()[:2]
        urls = listening_urls(host, port)
        direct = not ipaddress.ip_address(host).is_loopback and options.trusted_proxies is None
        store = await open_store(options.database)
        services = Services(
            store=store,
            lobby=Lobby(store),
            ledger=Ledger(options.limits),
            reviews=Reviews(store),
            boards=options.boards,
            public_url=options.public_url,
            network_url=urls[0] if direct else None,
        )
        await _read_policy(services)
        server = _Server(_config(services, options), services, options.keep_days)

        def set_public_url(url: str | None) -> None:
            services.public_url = url or options.public_url

        urls = [options.public_url, *urls] if options.public_url else urls
        on_ready(Running(port, urls, services.owner_key, server.stop, set_public_url))
        await server.serve([listener])


async def _read_policy(services: Services) -> None:
    """Before the first request, so that a restart never lets a blocked address in."""
    try:
        services.ledger.follow(await services.store.administration.policy())
    except Unavailable as error:
        await services.store.close()
        raise CannotOpen(f"Cannot read the database: {error}.") from None


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, services: Services, keep_days: float | None) -> None:
        super().__init__(config)
        self._services = services
        self._background = [
            asyncio.create_task(services.lobby.follow_other_servers()),
            asyncio.create_task(follow_policy(services.store.administration, services.ledger)),
            asyncio.create_task(delete_expired(services.store.administration, keep_days)),
            asyncio.create_task(pack_finished_games(services.store)),
        ]

    def stop(self) -> None:
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        assert sockets
        [self._listener] = sockets
        self._address = self._listener.getsockname()[:2]
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        """On Windows, asyncio closes the listener when one peer aborts before it is accepted (CPython issue 93821)."""
        if self._listener.fileno() == -1:
            with suppress(CannotListen):  # The next tick tries again.
                await self.startup([listen(*self._address)])
                log.warning("the listening socket was closed, and has been opened again")
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Also closes the store: once this returns, uvicorn re-raises the signal, which ends the process."""
        for task in self._background:
            task.cancel()
        try:
            await super().shutdown(sockets)
        finally:
            self._services.lobby.close()
            self._services.reviews.close()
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
        forwarded_allow_ips=options.trusted_proxies and with_mapped_addresses(options.trusted_proxies),
        lifespan="off",
        timeout_graceful_shutdown=STOP_SECONDS,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="warning",
    )
