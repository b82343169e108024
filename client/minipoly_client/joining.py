"""Taking seats, so that no crash or lost reply can cost one."""

import asyncio
import secrets

from minipoly_client import seats
from minipoly_client.api import Api
from minipoly_client.links import Link
from minipoly_client.seats import SavedGame, SavedSeat, new_token
from minipoly_client.trouble import Trouble, Unreachable
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import Join
from minipoly_shared.text import checked_name as valid_name
from minipoly_shared.text import look_alike

RETRY_SECONDS = (0.5, 2)


def checked_name(typed: str, taken: list[str] | None = None) -> str:
    """The name as the server would keep it, or Trouble that says what is wrong with it."""
    try:
        name = valid_name(typed)
    except ValueError as error:
        raise Trouble(str(error)) from None
    if any(look_alike(name, other) for other in taken or ()):
        raise Trouble(f"The name {name} is taken at this table.")
    return name


def new_seat(name: str) -> SavedSeat:
    return SavedSeat(checked_name(name), new_token(), secrets.token_hex(16))


async def take_seats(link: Link, saved: SavedGame) -> None:
    """Saves the game, then sends each join that is not yet confirmed. A refused join is not kept."""
    seats.keep(saved)
    for seat in saved.seats:
        if seat.seat is None:
            try:
                seat.seat = await _join(link, Join(name=seat.name, entropy=seat.entropy or "", token=seat.token))
            except Refusal as refusal:
                if refusal.code != ErrorCode.UNAVAILABLE and seat is saved.seats[0]:
                    seats.forget(saved)
                raise
            seats.keep(saved)


async def _join(link: Link, join: Join) -> int:
    """A join that brings its own token can be repeated, so one whose outcome is unknown is."""
    api = Api(link.server)
    for wait in RETRY_SECONDS:
        try:
            return (await api.join(link.code, join)).seat
        except (Unreachable, Refusal) as error:
            if isinstance(error, Refusal) and error.code != ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(wait)
    return (await api.join(link.code, join)).seat
