"""What the routes and the WebSocket endpoint work with."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from minipoly_server.api.limits import Gate, address_group
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.store import Store


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    store: Store
    lobby: Lobby
    gate: Gate
    public_url: str | None
    network_url: str | None  # The likeliest address on the local network, if players come straight from there.


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return address_group(connection.client.host if connection.client else "")
