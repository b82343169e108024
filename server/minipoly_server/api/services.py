"""What the routes and the WebSocket endpoint work with, and the steps that both take."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from starlette.requests import HTTPConnection

from minipoly_server.api.limits import Allowance, Gate, address_group
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.rooms.room import Room
from minipoly_server.storage.store import Store
from minipoly_shared.actions import Action


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    store: Store
    lobby: Lobby
    gate: Gate
    public_url: str | None
    network_url: str | None  # The likeliest address on the local network, if players come straight from there.

    async def enter(
        self, leaving: ExitStack, address: str, code: str, token: str | None, linger_seconds: float = 0
    ) -> Room:
        """Checks the game and then any token, charging for a wrong code. The room is awake until `leaving` closes."""
        with self.gate.code_lookup(address, with_token=token is not None):
            room = leaving.enter_context(self.lobby.visit(code, linger_seconds))
            await room.seat_of(token)
        return room

    async def act(self, room: Room, address: str, token: str, action: Action, charged: Allowance) -> int:
        """Does an action that has been charged as one message, and returns the number of its update."""
        if action.type == "rematch":
            return await room.rematch(token, action, partial(self.gate.new_game, address))
        seq = await room.act(token, action)
        if action.type == "choose":
            charged.refund()  # The game itself bounds these, and bots make them quickly.
        return seq


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return address_group(connection.client.host if connection.client else "")
