"""What the routes and the WebSocket endpoint work with, and the steps that both take."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from starlette.requests import HTTPConnection

from minipoly_server.api.limits import Allowance, Limiter, address_group
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.rooms.room import Room
from minipoly_server.storage.store import Store
from minipoly_shared.actions import Action


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    store: Store
    lobby: Lobby
    limiter: Limiter
    public_url: str | None
    network_url: str | None  # The likeliest address on the local network, if players come straight from there.

    async def acquire(
        self, stack: ExitStack, address: str, code: str, token: str | None, linger_seconds: float = 0
    ) -> Room:
        """Checks the game and then any token, charging for a wrong code. The room is awake until `stack` closes."""
        with self.limiter.code_lookup(address, with_token=token is not None):
            room = stack.enter_context(self.lobby.acquire(code, linger_seconds))
            await room.seat_of(token)
        return room

    async def act(self, room: Room, address: str, token: str, action: Action, charged: Allowance) -> int:
        """Does an action for which one message has been `charged`, and returns the number of its update."""
        seq = await room.act(token, action, partial(self.limiter.new_game, address))
        if action.type == "choose":
            charged.refund()  # Accepted choices are free: the rules bound them, and bots make them quickly.
        return seq


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return address_group(connection.client.host if connection.client else "")
