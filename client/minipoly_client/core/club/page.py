"""A club's page: what it offers now, and what each answer does."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from minipoly_client.core.club import descriptions, history, membership
from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.club.organising import Organising, invite
from minipoly_client.core.frontend import Back, ClubPage, Frontend
from minipoly_client.core.joining import Joining
from minipoly_client.core.live import LiveGame
from minipoly_client.core.new_game import asking_for_key, create
from minipoly_client.core.session import Session
from minipoly_client.net.api import USER_ERRORS, explain, is_refusal
from minipoly_client.net.links import ClubLink
from minipoly_client.saved import seats
from minipoly_client.text import isolated, render, tr
from minipoly_shared.clubs import OpenTable, SetUsualGame
from minipoly_shared.errors import ErrorCode

Play: TypeAlias = Callable[[LiveGame], Awaitable[object]]
Step: TypeAlias = Callable[[], Awaitable[None]]

POLL_SECONDS = 2
MOST_STANDINGS = 15
MOST_TABLES = 3  # The others are behind one entry.


class ClubMenu:
    def __init__(self, ui: Frontend, session: Session, club: LiveClub, play: Play) -> None:
        self._ui, self._session, self._club, self._show_game = ui, session, club, play
        self._organising = Organising(ui, club)
        self._steps: dict[str, Step] = {}  # By id, also those that have just left the page.
        self._outage = ""

    async def run(self) -> None:
        """Returns when the user leaves. Raises a Refusal if the link has been replaced."""
        while choice := await self._choose():
            try:
                with suppress(Back):
                    await self._steps[choice]()
            except USER_ERRORS as error:
                await self._ui.inform(explain(error))
            await self._refresh()

    async def _choose(self) -> str | None:
        """The id of the next step, or None to leave."""

        async def changed() -> ClubPage:
            await asyncio.sleep(POLL_SECONDS)
            await self._refresh()
            return self._page()

        while True:
            with suppress(Back):
                if (choice := await self._ui.show_club(self._page(), changed)) in self._steps:
                    return choice
            with suppress(Back):
                if self._club.is_served_here and self._ui.interactive:
                    text = tr(
                        "The club and its games are offline until you run `minipoly host` again. Nothing is lost."
                    )
                    await self._ui.confirm(tr("You are the host"), text, tr("Stop serving"))
                return None

    async def _refresh(self) -> None:
        try:
            await self._club.refresh()
            self._outage = ""
        except USER_ERRORS as error:
            if is_refusal(error, ErrorCode.UNKNOWN_CLUB):
                raise
            self._outage = explain(error)

    # What it shows.

    def _page(self) -> ClubPage:
        club, page = self._club, self._club.page
        entries = [*self._urgent(), *self._tables(), *self._always()]
        self._steps |= {key: step for key, _, step in entries}
        usual = tr(
            "The usual game: {game} · {summary}",
            game=club.title_of(page.usual.ruleset),
            summary=render(page.usual.summary, page.usual.summary_i18n),
        )
        lines = [descriptions.who_you_are(page.you), self._outage or usual]
        lines += [club.invitation.link] if club.is_served_here else []
        standings = descriptions.standings_rows(
            page.standings, MOST_STANDINGS if self._ui.interactive else None, page.you.member
        )
        answers = [*((label, key) for key, label, _ in entries), (tr("Leave"), "leave")]
        return ClubPage(isolated(page.name), lines, standings, answers)

    def _urgent(self) -> list[tuple[str, str, Step]]:
        ui, club, page = self._ui, self._club, self._club.page
        entries: list[tuple[str, str, Step]] = [
            (
                f"request {it.code}",
                tr("{name} asks to be let back in", name=it.name),
                partial(self._organising.answer, it),
            )
            for it in page.requests
        ]
        if page.you.member is None:
            if page.takes_newcomers or page.you.organiser:
                entries.append(
                    ("join", tr("Join the club"), lambda: membership.join(ui, club, self._session.usual_name()))
                )
            if page.standings:
                entries.append(("return", tr("I am a member already"), partial(membership.ask_to_return, ui, club)))
            entries.append(("key", tr("I have my key"), partial(membership.ask_for_key, ui, club)))
        return entries

    def _tables(self) -> list[tuple[str, str, Step]]:
        tables = self._club.page.tables
        entries = [self._table_entry(table) for table in tables[:MOST_TABLES]]
        if len(tables) > MOST_TABLES or any(self._may_sit(table) and not table.seated for table in tables):
            entries.append(("tables", tr("All tables, to sit or watch ({count})", count=len(tables)), self._pick_table))
        return entries

    def _table_entry(self, table: OpenTable, *, watching: bool = False) -> tuple[str, str, Step]:
        sits = self._may_sit(table) and not watching
        label = descriptions.table_line(table, self._club.title_of(table.ruleset), sits=sits)
        return f"{'sit' if sits else 'watch'} {table.code}", label, partial(self._go_to, table, sits=sits)

    def _may_sit(self, table: OpenTable) -> bool:
        return self._club.page.you.member is not None and (table.seated or table.free_seats > 0)

    def _always(self) -> list[tuple[str, str, Step]]:
        ui, club, you = self._ui, self._club, self._club.page.you
        entries: list[tuple[str, str, Step]] = []
        if you.member is not None:
            entries += [
                ("new", tr("New game"), self._usual_game),
                ("other", tr("New game with other rules"), self._other_game),
            ]
        entries += [
            ("standings", tr("Standings and members"), partial(history.browse_standings, ui, club)),
            ("games", tr("Past games"), partial(history.browse_games, ui, club)),
            ("invite", tr("Invite a friend"), partial(invite, ui, club)),
        ]
        entries += [("own key", tr("My key"), partial(membership.show_key, ui, club))] if club.is_known else []
        return [*entries, ("organise", tr("Organise the club"), self._organising.menu)] if you.organiser else entries

    # Games.

    async def _pick_table(self) -> None:
        tables = self._club.page.tables
        entries = [self._table_entry(table) for table in tables]
        entries += [self._table_entry(it, watching=True) for it in tables if self._may_sit(it) and not it.seated]
        answers: list[tuple[str, Step | None]] = [(label, step) for _, label, step in entries]
        if step := await self._ui.pick(tr("Tables"), [*answers, (tr("Back"), None)]):
            await step()

    async def _go_to(self, table: OpenTable, *, sits: bool) -> None:
        found = await self._session.find(table.code, self._club.api.server)
        if sits:
            await self._play(await Joining(self._ui, self._session).join_as(found, self._club.page.you.name or ""))
        else:
            await self._play(self._session.watch(found))

    async def _usual_game(self) -> None:
        club, session = self._club, self._session
        request = (await club.api.usual_game(club.code)).model_copy(update={"club": club.code})
        attempt = partial(session.create, club.api.server, request, [club.page.you.name or ""], club.token)
        await self._play(await asking_for_key(self._ui, session, club.api.server, attempt))

    async def _other_game(self) -> None:
        ui, club, session = self._ui, self._club, self._session
        seats.remember_name(club.page.you.name or "")  # The form starts from it.
        form = ui.game_form(session.launch, hosting=True)
        game = await create(ui, session, form, ClubLink(club.api.server, club.code, club.token))
        if club.page.you.organiser:
            answers = [(tr("Only for this game"), False), (tr("Make these the club's usual rules"), True)]
            with suppress(Back):
                if await ui.pick(tr("These rules"), answers):
                    await club.organise(SetUsualGame(code=game.link.code))
        await self._play(game)

    async def _play(self, game: LiveGame) -> None:
        requests = asyncio.create_task(self._announce_requests())
        try:
            await self._show_game(game)
        finally:
            requests.cancel()

    async def _announce_requests(self) -> None:
        """To an organiser who is at a table."""
        while self._club.page.you.organiser:
            seen = self._club.page.requests
            await asyncio.sleep(2 * POLL_SECONDS)
            with suppress(*USER_ERRORS):  # The table reports an outage.
                await self._club.refresh()
            for name in (each.name for each in self._club.page.requests if each not in seen):
                self._ui.announce(
                    tr(
                        "{name} asks to be let back into the club. Leave the table to answer: your seat is kept.",
                        name=name,
                    )
                )
