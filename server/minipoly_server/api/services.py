"""What the routes and the WebSocket endpoint work with, and the steps that both take."""

import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from minipoly_server.boards import NamedBoard
from minipoly_server.costs.account import current_account
from minipoly_server.costs.allowance import Allowance
from minipoly_server.costs.ledger import Ledger
from minipoly_server.review.jobs import Reviews
from minipoly_server.rooms import hints, series
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.rooms.room import Room
from minipoly_server.storage.store import Store
from minipoly_shared.actions import Action


@dataclass(slots=True, kw_only=True)
class Services:
    store: Store
    lobby: Lobby
    ledger: Ledger
    reviews: Reviews
    boards: Mapping[str, NamedBoard]  # Those that the operator offers.
    public_url: str | None  # It changes when the tunnel of a hosting client does.
    network_url: str | None  # The likeliest address on the local network, if players come straight from there.
    owner_key: str = field(default_factory=secrets.token_hex, repr=False)  # Told only to a client that started us.

    async def acquire(self, stack: ExitStack, code: str, token: str | None) -> Room:
        """Checks the game and then any token, charging for a wrong code. The room is awake until `stack` closes."""
        with current_account().code_lookup(with_token=token is not None):
            room = stack.enter_context(self.lobby.acquire(code))
            await room.seat_of(token)
        self.lobby.charge_for(room)
        return room

    async def act(self, room: Room, token: str | None, action: Action, charged: Allowance) -> int:
        """Does an action for which one message has been `charged`, and returns the number of its update."""
        await hints.prepare(room, token, action)
        seq, events = await room.act(token, action)
        if action.type == "choose":
            charged.refund()  # A bot makes them quickly. Their time and bytes are still charged.
        elif events and room.match:
            await series.pass_on(self.lobby, self.store, room.match, events[0])
        return seq


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services
