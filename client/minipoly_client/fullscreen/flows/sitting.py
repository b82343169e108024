"""One live game, from sitting down to getting up: news go to the table, and wishes to the server."""

import asyncio
from collections.abc import Sequence

from minipoly_client import records, wording
from minipoly_client.connection import Offline
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.art.words import prose
from minipoly_client.fullscreen.controls.dialogs import Confirm, Page, Pick
from minipoly_client.fullscreen.flows.replaying import outcome_of
from minipoly_client.fullscreen.table.invitation import Invitation
from minipoly_client.fullscreen.table.live import LiveTable
from minipoly_client.fullscreen.table.scene import Outcome, Scene
from minipoly_client.session import Session
from minipoly_client.trouble import MISHAPS
from minipoly_client.view import Changed, View
from minipoly_shared.actions import Autopilot, Chat, Choose, Resign, Start
from minipoly_shared.events import Event
from minipoly_shared.messages import Error
from minipoly_shared.text import in_prose

TICK_SECONDS = 0.5


class Sitting:
    def __init__(self, app: Minipoly, session: Session, view: View) -> None:
        self._app, self._session, self._view = app, session, view
        self._outage = ""
        self._was_asked = False
        links = session.links(view)
        advice = wording.invitation_advice(links, hosting=session.is_hosting(view))
        self._invitation = Invitation(links[0], advice)
        self._table = LiveTable(self._scene(), self._invitation)
        self._finished = asyncio.Event()

    async def run(self) -> View | None:
        """Returns the rematch if the user goes on to one. Raises MISHAPS if the game or the seat is gone."""
        await self._app.go_home()
        await self._app.push_screen(self._table)
        self._table.show(self._scene(), afresh=True)
        try:
            async with self._view, asyncio.TaskGroup() as tasks:
                background = [tasks.create_task(job) for job in (self._follow(), self._tick(), self._check_dice())]
                rematch = await self._grant_wishes()
                for task in background:
                    task.cancel()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        return rematch

    def _scene(self) -> Scene:
        view = self._view
        return Scene(
            game=view.game,
            ruleset=view.ruleset,
            board=view.board,
            state=view.state,
            seats=view.seats,
            presence=view.presence,
            outage=self._outage,
            seconds_left=view.seconds_left,
            free_seats=view.free_seats,
            can_start=view.can_start,
            can_hurry=view.can_hurry,
            on_autopilot=bool(view.on_autopilot),
        )

    def _draw(self, events: Sequence[Event] = (), *, walk: bool = True) -> None:
        if not self._app.is_running:
            return
        scene = self._scene()
        self._table.show(scene, events, walk=walk)
        if scene.own_menu and not self._was_asked and self._app.rings_bell:
            self._app.bell()
        self._was_asked = scene.own_menu is not None
        if scene.state.result:
            self._app.last_word = scene.state.result.text
            self._finished.set()
        elif scene.seats:
            self._app.last_word = "Your seat is saved: `minipoly resume` returns to it."

    async def _follow(self) -> None:
        while True:
            match news := await self._view.next():
                case Changed():
                    self._outage = ""
                    self._draw(news.events, walk=not news.connected)
                case Offline():
                    self._outage = wording.offline_notice(news, self._view)
                    self._draw()
                case Error():
                    self._table.refuse(news.message)
                case _:
                    self._draw()
            await asyncio.sleep(0)  # A burst of updates must not keep the keyboard waiting.

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if self._view.seconds_left is not None:
                self._draw()

    async def _check_dice(self) -> None:
        await self._finished.wait()
        try:
            outcome = outcome_of(await records.fetch(self._view.link))
        except MISHAPS as mishap:
            outcome = Outcome({}, None, f"The dice could not be checked. {mishap}")
        self._table.conclude(outcome)

    async def _grant_wishes(self) -> View | None:
        while True:
            wish = await self._app.next_wish()
            if wish == "more":
                wish = await self._app.ask(Pick("More", "", self._more()))
            try:
                if wish == "rematch":
                    return await self._session.rematch(self._view)
                if wish == "leave" and await self._may_leave():
                    return None
                await self._grant(wish)
            except MISHAPS as mishap:
                self._table.refuse(str(mishap))

    async def _grant(self, wish: object) -> None:
        view = self._view
        match wish:
            case Choose() if view.state.menu and view.state.menu.id == wish.menu:
                view.choose(view.state.menu, wish.option, wish.args)
            case Chat() | Autopilot():
                view.act(wish)
            case "start":
                view.act(Start())
            case "hurry":
                view.hurry()
            case "take_back":
                view.take_back()
            case "resign":
                await self._resign()
            case "bell":
                self._app.rings_bell = not self._app.rings_bell
            case "invite":
                self._read("Invitation", [self._invitation.link, *self._invitation.advice])
            case "keys":
                advice = "To play this seat elsewhere, open the game's link there and give the key. Keep it secret."
                self._read("Seat key", [*(f"{name}: {key}" for name, key in view.keys.items()), advice])

    def _more(self) -> list[tuple[str, object]]:
        view = self._view
        in_play = view.state.status == "playing" and any(not me.out for me in view.mine)
        whose = ""
        if len(view.seats) > 1:  # Of several people at one keyboard, only the one who is to decide can be meant.
            in_play = view.my_menu is not None
            whose = f" for {wording.name_of(view.state, view.my_menu.seat)}" if view.my_menu else ""
        entries = [
            (True, "Show the invitation", "invite"),
            (bool(view.seats), "Show the seat key, to play on another device", "keys"),
            (bool(view.seats), f"Turn the bell {'off' if self._app.rings_bell else 'on'}", "bell"),
            (in_play and not view.on_autopilot, f"Autopilot: let the computer play{whose}", Autopilot(on=True)),
            (in_play, f"Resign{whose}", "resign"),
            (view.state.status == "waiting" and bool(view.seats), "Give up the seat", "resign"),
        ]
        return [(label, wish) for applies, label, wish in entries if applies]

    def _read(self, title: str, paragraphs: list[str]) -> None:
        self._app.push_screen(Page(title, prose("\n\n".join(paragraphs))))

    async def _resign(self) -> None:
        warning = "This cannot be undone. To stop for now and keep the seat, leave with q instead."
        if await self._app.ask(Confirm("Resign?", warning, "Stay", "Resign")):
            self._view.act(Resign())

    async def _may_leave(self) -> bool:
        if not self._session.is_hosting(self._view):
            return True
        stop_serving: bool | None = True
        if warning := guests_warning(self._view):
            answers = "Leave the table, and keep serving", "Leave, and stop serving"
            stop_serving = await self._app.ask(Confirm("You are the host", warning, *answers))
        if stop_serving:
            self._session.stop_hosting()
        return stop_serving is not None


def guests_warning(view: View) -> str:
    """Says who would lose their server, or is empty if nobody would."""
    guests = wording.guests(view)
    return f"Still connected: {in_prose(guests)}. Their seats are saved if you stop." if guests else ""
