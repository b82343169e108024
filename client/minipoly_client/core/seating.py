"""Taking seats, so that no crash or lost reply can cost one."""

import asyncio
import secrets
from collections.abc import Iterable

from minipoly_client.errors import ClientError, Unreachable
from minipoly_client.net.api import Api
from minipoly_client.net.links import Link
from minipoly_client.saved import seats
from minipoly_client.saved.seats import SavedGame, SavedSeat, new_token
from minipoly_client.text import say, tr
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import Join
from minipoly_shared.text import InvalidValue, checked_name, look_alike

RETRY_SECONDS = (0.5, 2)


def valid_name(typed: str, taken: Iterable[str] = (), field: str = "name") -> str:
    """The name as the server would keep it. Raises a ClientError that says what is wrong with it."""
    try:
        name = checked_name(typed)
    except InvalidValue as error:
        raise ClientError(say(error.text), field) from None
    if any(look_alike(name, other) for other in taken):
        raise ClientError(tr("The name {name} is taken at this table.", name=name), field)
    return name


def new_seat(name: str) -> SavedSeat:
    return SavedSeat(valid_name(name), new_token(), secrets.token_hex(16))


async def take_seats(link: Link, saved: SavedGame) -> None:
    """Saves the game, then sends each join that is not yet confirmed. A refused join is not kept."""
    seats.keep(saved)
    for seat in saved.seats:
        if seat.seat is None:
            try:
                seat.seat = await _join(link, Join(name=seat.name, entropy=seat.entropy or "", token=seat.token))
            except Refusal as refusal:
                if refusal.code != ErrorCode.UNAVAILABLE:
                    for refused in [each for each in saved.seats if each.seat is None]:
                        seats.forget_seat(saved, refused.token)
                raise
            seats.keep(saved)


async def _join(link: Link, join: Join) -> int:
    """A join that brings its own token can be repeated, so one whose verdict is unknown is."""
    api = Api(link.server)
    for wait in RETRY_SECONDS:
        try:
            return (await api.join(link.code, join)).seat
        except (Unreachable, Refusal) as error:
            if isinstance(error, Refusal) and error.code != ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(wait)
    return (await api.join(link.code, join)).seat
