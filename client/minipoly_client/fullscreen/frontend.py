"""The flows' questions as dialogs, and the loop of the main menu."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from typing import TypeVar

from minipoly_client.core.frontend import Back, ClubPage, Frontend, GameForm, Question
from minipoly_client.core.live import Left, LiveGame
from minipoly_client.core.playing import guests_warning, run_command
from minipoly_client.core.session import Session
from minipoly_client.fullscreen.art.styles import literal, prose
from minipoly_client.fullscreen.club import ClubScreen, LinkScreen
from minipoly_client.fullscreen.new_game import NewGameForm
from minipoly_client.fullscreen.shell import Shell
from minipoly_client.fullscreen.table.live import LiveTable
from minipoly_client.fullscreen.table.replay import ReplayTable
from minipoly_client.fullscreen.widgets.dialogs import Ask, Dialog, Page, Pick, confirmation
from minipoly_client.fullscreen.widgets.lists import Entry
from minipoly_client.launch import Launch
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.saved.records import Record
from minipoly_client.text import tr

T = TypeVar("T")

NEWS_SECONDS = 20
SERVING = tr("This computer is still serving your guests.")


class FullScreen(Frontend):
    guided = True

    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell, self._session = shell, session
        self._quitting: Dialog[bool] | None = None
        self._why_unseated = ""  # For the main menu to say, when it takes the table's place.
        shell.before_quitting = self._ask_to_quit

    async def run(self) -> None:
        """Runs for as long as the app does. It ends the app if the command that it was launched with fails."""
        shell, launch = self._shell, self._session.launch
        if launch.target is not None or launch.command in ("host", "club"):
            try:
                with suppress(Back):
                    await run_command(self, self._session, launch.command, launch.target)
            except USER_ERRORS as error:
                shell.exit(explain(error), return_code=1)
                return
            if launch.target is not None:  # The program ends with the game that it was given.
                shell.leave()
                return
            await self._back_to_menu()
        self._session.warm()
        if launch.command == "resume":
            shell.commands.put_nowait("resume")
        while True:
            await self._run_from_menu(await shell.listen(shell.commands.get()))
            await self._back_to_menu()

    async def inform(self, text: str) -> None:
        self._shell.typeahead.discard()
        await self._shell.listen(self._shell.push_screen_wait(Page("minipoly", prose(text))))

    def announce(self, text: str) -> None:
        self._shell.clear_notifications()
        self._shell.notify(text, severity="warning", timeout=NEWS_SECONDS, markup=False)

    def farewell(self, text: str) -> None:
        self._shell.last_word = text

    async def pick(self, title: str, answers: Sequence[tuple[str, T]], text: str = "", risky: Collection[T] = ()) -> T:
        entries = [Entry(literal(label), at, guarded=value in risky) for at, (label, value) in enumerate(answers)]
        dialog: Pick[int] = Pick(title, text, entries)
        return answers[await self._answer(dialog)][1]

    async def ask(self, question: Question) -> str:
        if question.problem:  # What was typed ahead was meant for what would have come instead.
            self._shell.typeahead.discard()
        return await self._answer(Ask(question))

    def game_form(self, launch: Launch, *, hosting: bool) -> GameForm:
        return NewGameForm(self._shell, launch, self._session.usual_name(), hosting=hosting)

    async def show_table(self, game: LiveGame) -> bool:
        await self._shell.go_home()
        await self._shell.push_screen(table := LiveTable(self._shell, game))
        try:
            return await table.run()
        except Left as left:
            self._why_unseated = str(left)
            raise

    async def replay(self, record: Record) -> None:
        await self._shell.listen(self._shell.push_screen_wait(ReplayTable(record)))

    async def review(self, record: Record) -> None:
        await self._shell.listen(self._shell.push_screen_wait(ReplayTable(record, with_review=True)))

    async def show_club(self, page: ClubPage, changed: Callable[[], Awaitable[ClubPage]]) -> str:
        """The screen stays behind the dialogs that an answer leads to."""
        screen = self._shell.screen if isinstance(self._shell.screen, ClubScreen) else ClubScreen()
        if screen is not self._shell.screen:
            await self._shell.go_home()
            await self._shell.push_screen(screen)
        if (answer := await self._shell.listen(screen.follow(page, changed))) is None:
            raise Back
        return answer

    async def show_rows(self, title: str, rows: list[str]) -> None:
        await self._shell.listen(self._shell.push_screen_wait(Page(title, prose("\n".join(rows)))))

    async def show_paragraphs(self, title: str, paragraphs: list[str]) -> None:
        await self.show_rows(title, ["\n\n".join(paragraphs)])

    async def show_link(self, title: str, link: str, lines: list[str]) -> None:
        await self._shell.listen(self._shell.push_screen_wait(LinkScreen(title, link, lines)))

    async def _answer(self, dialog: Dialog[T]) -> T:
        if (answer := await self._shell.listen(self._shell.push_screen_wait(dialog))) is None:
            raise Back
        return answer

    async def _run_from_menu(self, command: str) -> None:
        try:
            with suppress(Back):
                await run_command(self, self._session, command)
        except USER_ERRORS as error:
            await self._shell.go_home()
            await self.inform(explain(error))

    async def _back_to_menu(self) -> None:
        await self._shell.go_home()
        self._shell.last_word = ""
        self._shell.home.open(SERVING if self._session.own.host else self._why_unseated)
        self._why_unseated = ""

    def _ask_to_quit(self) -> None:
        """First says who depends on this program. Asked again meanwhile, it leaves at once."""
        shell, session = self._shell, self._session
        game = next((screen.game for screen in shell.screen_stack if isinstance(screen, LiveTable)), None)
        warning = SERVING if session.own.host else ""
        if game and session.is_hosting(game):
            warning = guests_warning(game.table.guests)
        if not warning or self._quitting in shell.screen_stack:
            shell.leave()
            return
        self._quitting = confirmation(tr("You are the host"), warning, tr("Keep serving"), tr("Stop serving, and exit"))
        shell.push_screen(self._quitting, lambda sure: shell.leave() if sure else None)
