"""From the command line or the main menu to a game, and back."""

from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.art.words import prose
from minipoly_client.fullscreen.controls.dialogs import Page
from minipoly_client.fullscreen.flows import starting
from minipoly_client.fullscreen.flows.replaying import replay
from minipoly_client.fullscreen.flows.sitting import Sitting, guests_warning
from minipoly_client.fullscreen.flows.visiting import Visit
from minipoly_client.session import Session
from minipoly_client.trouble import MISHAPS
from minipoly_client.view import Left, View

ONE_GAME_COMMANDS = ("join", "watch", "replay")  # The program ends with their game; the others lead to the menu.
SERVING = "This computer is still serving your guests."


class Lobby:
    def __init__(self, app: Minipoly, session: Session) -> None:
        self._app, self._session = app, session
        self._view: View | None = None
        app.reason_to_stay = self._reason_to_stay

    async def run(self) -> None:
        """Runs for as long as the app does. Raises MISHAPS if the command that it was launched with fails."""
        app, launch = self._app, self._session.launch
        if launch.command in ONE_GAME_COMMANDS:
            await self._go(launch.command, launch.target)
            app.exit(app.last_word)
            return
        if launch.command == "host":
            await self._go("host")
            await self._back_to_menu()
        self._session.warm()
        if launch.command == "resume":
            await self._from_menu("resume")
        while True:
            await self._from_menu(await app.next_wish())

    async def _from_menu(self, entry: object) -> None:
        app = self._app
        if entry == "exit":
            app.home.open(SERVING if self._session.host else "")
            await app.action_quit()
            return
        try:
            await self._go(entry)
        except MISHAPS as mishap:
            await app.go_home()
            await app.ask(Page("minipoly", prose(str(mishap))), unexpected=True)
        await self._back_to_menu()

    async def _back_to_menu(self) -> None:
        await self._app.go_home()
        self._app.last_word = ""
        self._app.home.open(SERVING if self._session.host else "")

    async def _go(self, entry: object, typed: str = "") -> None:
        self._view = await self._way_in(entry, typed)
        try:
            while view := self._view:
                self._view = await Sitting(self._app, self._session, view).run()
        except Left as left:
            self._app.last_word = str(left)
        finally:
            self._view = None

    async def _way_in(self, entry: object, typed: str) -> View | None:
        app, session = self._app, self._session
        visit = Visit(app, session, typed)
        match entry:
            case "new":
                return await starting.new_game(app, session)
            case "host":
                return await starting.host(app, session)
            case "resume":
                return await starting.resume(app, session)
            case "join":
                return await visit.join()
            case "watch":
                return await visit.watch()
            case "replay" if record := await visit.record():
                await replay(app, record)
        return None

    def _reason_to_stay(self) -> str:
        if self._view and self._session.is_hosting(self._view):
            return guests_warning(self._view)
        return f"{SERVING} Their seats are saved if you stop." if self._session.host else ""
