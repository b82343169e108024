"""What the organiser does to the club, to a member, and with a request to be let back in."""

from collections.abc import Awaitable, Callable
from functools import partial

from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.club.membership import pick_member
from minipoly_client.core.config import valid_name
from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.errors import ClientError
from minipoly_client.text import isolated, say, tr
from minipoly_shared import clubs
from minipoly_shared.text import InvalidValue

DOOR_HOURS = 4


def valid_club_name(typed: str) -> str:
    try:
        return clubs.checked_club_name(typed)
    except InvalidValue as error:
        raise ClientError(say(error.text)) from None


class Organising:
    def __init__(self, ui: Frontend, club: LiveClub) -> None:
        self._ui, self._club = ui, club

    async def menu(self) -> None:
        page, do = self._club.page, self._club.organise
        door: tuple[str, Callable[[], Awaitable[None]]] = (tr("Let members back in without asking"), self.offer_door)
        if page.door_open_until:
            door = (tr("Have members ask again"), partial(do, clubs.OpenDoor(minutes=0)))
        newcomers = tr("Close the club to newcomers") if page.takes_newcomers else tr("Open the club to newcomers")
        answers: list[tuple[str, Callable[[], Awaitable[None]] | None]] = [
            door,
            (newcomers, partial(do, clubs.TakeNewcomers(allowed=not page.takes_newcomers))),
            (tr("Rename, merge or remove a member"), self._change_member),
            (tr("Close the season"), self._close_season),
            (tr("Replace the link"), self._replace_link),
            (tr("Rename the club"), self._rename_club),
        ]
        text = tr("To strike a game, pick it under Past games.")
        if chosen := await self._ui.pick(tr("Organise the club"), [*answers, (tr("Back"), None)], text):
            await chosen()

    async def offer_door(self, reason: str = "") -> None:
        effect = tr("For {hours} hours, whoever has the link can pick any member's name but yours.", hours=DOOR_HOURS)
        answers = [(tr("Let them in without asking"), True), (tr("I will let each one in"), False)]
        if await self._ui.pick(tr("Members on a new device"), answers, f"{reason} {effect}".strip()):
            await self._club.organise(clubs.OpenDoor(minutes=60 * DOOR_HOURS))

    async def answer(self, request: clubs.PendingReturn) -> None:
        text = tr(
            "Someone asks to be let back in as {name}. Their screen shows {code}.", name=request.name, code=request.code
        )
        admits = await self._ui.pick(
            tr("Requests"), [(tr("Let them in"), True), (tr("No"), False)], text, [True, False]
        )
        action = clubs.AnswerRequest(type="admit" if admits else "turn_away", member=request.member, code=request.code)
        await self._club.organise(action)

    async def _change_member(self) -> None:
        await self._club.refresh()
        member = await pick_member(self._ui, tr("Which member?"), self._club.page.standings)
        answers: list[tuple[str, Callable[[clubs.Standing], Awaitable[None]] | None]] = [
            (tr("Rename"), self._rename),
            (tr("Merge"), self._merge),
            (tr("Sign out"), self._sign_out),
            (tr("Remove"), self._remove),
        ]
        if chosen := await self._ui.pick(isolated(member.name), [*answers, (tr("Back"), None)]):
            await chosen(member)

    async def _rename(self, member: clubs.Standing) -> None:
        async def rename(typed: str) -> None:
            await self._club.organise(clubs.RenameMember(member=member.id, name=valid_name(typed)))

        await self._ui.ask_until(Question(tr("New name"), default=member.name), rename)

    async def _merge(self, member: clubs.Standing) -> None:
        others = [each for each in self._club.page.standings if each.id != member.id]
        into = await pick_member(self._ui, tr("The same person as"), others)
        text = tr("The games and devices of {name} become that member's. This cannot be undone.", name=member.name)
        title = tr("Merge {name} into {other}?", name=member.name, other=into.name)
        await self._ui.confirm(title, text, tr("Merge them"))
        await self._club.organise(clubs.MergeMembers(member=member.id, into=into.id))

    async def _sign_out(self, member: clubs.Standing) -> None:
        text = tr("Their keys stop working on every device. They keep their games, and can ask to be let back in.")
        await self._ui.confirm(tr("Sign {name} out?", name=member.name), text, tr("Sign them out"))
        await self._club.organise(clubs.AboutMember(type="sign_out", member=member.id))

    async def _remove(self, member: clubs.Standing) -> None:
        text = tr(
            "They leave the standings for good, but their games still count for the others. "
            "To keep them out, replace the link too."
        )
        await self._ui.confirm(tr("Remove {name}?", name=member.name), text, tr("Remove them"))
        await self._club.organise(clubs.AboutMember(type="remove", member=member.id))

    async def _close_season(self) -> None:
        season = self._club.page.season
        text = tr("Its standings are kept, and everyone starts the next season afresh. This cannot be undone.")
        await self._ui.confirm(tr("Close season {season}?", season=season), text, tr("Close the season"))
        await self._club.organise(clubs.CloseSeason(season=season))

    async def _replace_link(self) -> None:
        text = tr("The old link stops working for everyone. Members stay members, but you must send them the new one.")
        await self._ui.confirm(tr("Replace the link?"), text, tr("Replace the link"))
        await self._club.organise(clubs.ReplaceLink())
        await invite(self._ui, self._club)

    async def _rename_club(self) -> None:
        async def rename(typed: str) -> None:
            await self._club.organise(clubs.RenameClub(name=valid_club_name(typed)))

        await self._ui.ask_until(Question(tr("New name"), default=self._club.page.name), rename)


async def invite(ui: Frontend, club: LiveClub) -> None:
    link, advice, _ = club.invitation
    await ui.show_link(tr("Invite a friend"), link, [tr("Anyone who has this link can see the club."), *advice])
