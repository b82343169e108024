"""Asking the host of a running game for a seat: one's own, from a new device, or a computer's."""

import asyncio
from contextlib import suppress

from minipoly_client.core.config import valid_name
from minipoly_client.core.frontend import Back, Frontend, Question, first_of
from minipoly_client.core.live import Found, LiveGame
from minipoly_client.core.session import Session
from minipoly_client.errors import Unreachable
from minipoly_client.net.api import Api
from minipoly_client.saved.seats import SavedSeat
from minipoly_client.text import tr
from minipoly_shared.codes import new_token
from minipoly_shared.games import Asked, Join
from minipoly_shared.state import Player

POLL_SECONDS = 1.5


async def ask_for_seat(ui: Frontend, session: Session, found: Found) -> LiveGame:
    """Raises a Refusal if the host says no, or does not answer in time."""
    api, code, player, token = Api(found.link.server), found.link.code, await _pick_seat(ui, found), new_token()

    async def send(name: str) -> tuple[Join, Asked | None]:
        join = Join(name=valid_name(name), seat=player.seat, token=token)
        return join, await api.ask_for_seat(code, join)

    async def admitted() -> bool:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unreachable):
                if not await api.ask_for_seat(code, join):
                    return True

    question = Question(tr("Your name"), default=player.name if player.is_person else session.usual_name())
    sent: tuple[Join, Asked | None] = await ui.ask_until(question, send)
    join, asked = sent
    text = tr("The host has been asked, and sees the code {code}.", code=asked.code if asked else "")
    if not await first_of(
        admitted(), ui.pick(tr("Waiting for the host"), [(tr("Stop waiting"), False)], text, [False])
    ):
        raise Back
    return await session.join_all(found, [SavedSeat(join.name, token, None, player.seat)])


async def _pick_seat(ui: Frontend, found: Found) -> Player:
    state = found.snapshot.state
    answers: list[tuple[str, Player | None]] = [
        (tr("I am {player}", player=each) if each.is_person else tr("Take over from {player}", player=each), each)
        for each in state.players
        if not each.out and each.seat != state.host
    ]
    unrated = tr(
        "A seat that the host hands over is not rated. A member keeps theirs rated by opening the club's link."
    )
    text = unrated if found.snapshot.game.club_id else ""
    if not (player := await ui.pick(tr("Which seat?"), [*answers, (tr("Back"), None)], text)):
        raise Back
    return player
