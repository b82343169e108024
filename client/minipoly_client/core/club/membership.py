"""Becoming a member, getting back in, and taking one's key to another device."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.config import valid_name
from minipoly_client.core.frontend import Back, Frontend, Question, first_of
from minipoly_client.errors import ClientError, Unreachable
from minipoly_client.net.api import explain
from minipoly_client.saved import clubs
from minipoly_client.saved.seats import LOCAL, seat_key
from minipoly_client.text import isolated, tr
from minipoly_shared.clubs import Standing
from minipoly_shared.codes import new_token
from minipoly_shared.errors import ErrorCode, Refusal

POLL_SECONDS = 1.5
MOST_LISTED = 18


async def join(ui: Frontend, club: LiveClub, usual_name: str) -> None:
    question = Question(tr("Your name"), tr("What shall the club call you?"), usual_name)
    await ui.ask_until(question, partial(join_as, club, token=_token_to_send(club)))


async def join_as(club: LiveClub, name: str, token: str | None = None) -> None:
    name, token = valid_name(name), token or _token_to_send(club)
    club.use_token(token)
    try:
        await club.api.join_club(club.code, name, token)
    except Refusal as refusal:
        if refusal.code != ErrorCode.NAME_TAKEN:
            raise
        advice = tr("If that is you, choose “I am a member already” on the club's page.")
        raise ClientError(f"{explain(refusal)} {advice}") from None
    await club.refresh()


async def ask_to_return(ui: Frontend, club: LiveClub) -> None:
    """Raises a Refusal if the organiser says no, or does not answer in time."""
    member, token = await pick_member(ui, tr("Who are you?"), club.page.standings), _token_to_send(club)
    ask = partial(club.api.ask_to_return, club.code, member.id, token)

    async def admitted() -> bool:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unreachable):
                if not await ask():
                    return True

    club.use_token(token)
    if request := await ask():
        text = tr("The organiser has been asked, and sees the code {code}.", code=request.code)
        await first_of(admitted(), ui.pick(tr("Waiting for the organiser"), [(tr("Back"), False)], text))
    await club.refresh()


async def ask_for_key(ui: Frontend, club: LiveClub) -> None:
    question = Question(tr("Your key"), tr("Your other device shows it, under My key."))
    await ui.ask_until(question, partial(use_key, ui, club))


async def use_key(ui: Frontend, club: LiveClub, key: str) -> None:
    """It never replaces someone else's key unasked, since theirs may be saved nowhere else."""
    (token, new), old = await club.check(key), club.page.you
    if old.member not in (None, new.member) or (old.organiser and not new.organiser):
        text = tr("That is another key than the one that this computer uses. The computer will forget its own.")
        await ui.confirm(tr("Use another key?"), text, tr("Use the new key"))
    club.use_token(token)
    await club.refresh()


async def show_key(ui: Frontend, club: LiveClub) -> None:
    warning = tr("Keep it to yourself: anyone who has it can play as you.")
    if club.page.you.organiser:
        warning = tr("Keep it safe, and to yourself: anyone who has it can run the club.")
    how = tr("Open this link on another device. Or open the club there, and type this key:")
    link = f"{club.invitation.link}#key={club.token}"
    await ui.show_link(tr("Your key"), link, [how, seat_key(club.token or ""), warning])


async def pick_member(ui: Frontend, title: str, members: Sequence[Standing]) -> Standing:
    """A long list is first narrowed by a part of the name."""

    def matching(typed: str) -> list[Standing]:
        if not (found := [each for each in members if typed.casefold() in each.name.casefold()]):
            raise ClientError(tr("No member's name has that in it."))
        return found

    if len(members) > MOST_LISTED:
        members = await ui.ask_until(Question(title, tr("Type the name, or a part of it.")), matching)
    answers: list[tuple[str, Standing | None]] = [
        (isolated(each.name), each) for each in sorted(members, key=lambda each: each.name.casefold())
    ]
    if not (member := await ui.pick(title, [*answers, (tr("Back"), None)])):
        raise Back
    return member


async def bring_key_from_old_address(ui: Frontend, club: LiveClub) -> None:
    """A laptop's address changes from week to week. The key goes to a new one only if the user agrees."""
    old = next((each for each in clubs.load() if each.id == club.page.id), None)
    if club.is_known or not old:
        return
    before = tr("Your key to {name} was saved at another address.", name=old.name)
    text = f"{before} {tr('Use it at {server} only if you trust that address.', server=club.api.server)}"
    answers = [(tr("Use my key there"), True), (tr("Only look"), False)]
    if await ui.pick(tr("A new address"), answers, text, risky=[True]):
        try:
            await use_key(ui, club, old.token)
        except ClientError as error:
            await ui.inform(str(error))
            return
        if old.server != LOCAL:
            clubs.forget(old)


def _token_to_send(club: LiveClub) -> str:
    """The organiser keeps theirs. Any other that the club does not know may have been voided, and must stay so."""
    return club.token if club.token and club.page.you.organiser else new_token()
