"""The new-game form, built from the server's rulesets, their presets and their settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, VerticalGroup, VerticalScroll
from textual.screen import Screen
from textual.widgets import Button, Footer, Static

from minipoly_client.fullscreen.art.palette import LOSS, MUTED
from minipoly_client.fullscreen.art.words import literal, prose
from minipoly_client.fullscreen.controls.dial import Dial
from minipoly_client.fullscreen.controls.dialogs import Frame, Page
from minipoly_client.fullscreen.lobby.home import Street
from minipoly_client.fullscreen.lobby.rows import Blank, Row, SeatRows, SettingRows
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.joining import checked_name
from minipoly_client.settings import settings_of
from minipoly_client.trouble import Trouble
from minipoly_shared.games import NewGame, Preset, Ruleset

MODES = {"computer": "Against the computer", "here": "At this keyboard", "friend": "Over the network"}
CLOCKS = {30: "30 s a choice", 60: "60 s a choice", 180: "3 min a choice", 86400: "A day a choice", 0: "No clock"}
PACES = {0.8: "Easy to follow", 0.3: "Brisk", 0.0: "Instant", 2.0: "Slow"}


@dataclass(frozen=True, slots=True)
class Order:
    """A game to make. `names` are the people at this keyboard, and `board_file` a path as it was typed."""

    game: NewGame
    names: list[str]
    board_file: str

    @property
    def has_guests(self) -> bool:
        return self.game.seats.count("human") > len(self.names)


class NewGameForm(Screen[None]):
    """Wishes for an Order, or for None to go back. It stays open, so that a refusal loses nothing."""

    AUTO_FOCUS = "Blank.unanswered, Dial"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Start", key_display="Enter"),
        *Row.BINDINGS,
        Binding("question_mark", "rules", "Rules"),
        Binding("escape", "back", "Back", key_display="Esc"),
    ]

    def __init__(self, rulesets: Sequence[Ruleset], name: str, *, hosting: bool, has_board: bool) -> None:
        super().__init__()
        self._rulesets = {each.id: each for each in rulesets}
        first = next((each.id for each in rulesets if has_board and each.takes_board), None)
        self._game = Dial({each.id: each.title for each in rulesets}, first, name="game")
        self._mode = Dial(MODES, "friend" if hosting else "computer", name="mode")
        self._preset = Dial(self._preset_titles(), name="preset")
        self._count = Dial(self._counts(), name="count")
        self._own_name = Blank(name, "type your name", classes="" if name else "unanswered")
        self._clock, self._pace = Dial(CLOCKS, 60), Dial(PACES, name="pace")
        self._listed = Dial({False: "By link only", True: "Listed in public"})
        self._board_file = Blank(placeholder="from --board" if has_board else "the usual")
        self._seats, self._settings = VerticalGroup(), VerticalGroup()
        self._blurb = Static(markup=False, id="blurb")
        self._about = Static(markup=False, id="about")
        self._hint = Static(markup=False, id="hint")

    @property
    def _ruleset(self) -> Ruleset:
        return self._rulesets[self._game.value]

    def compose(self) -> ComposeResult:
        yield Street(2)
        with Center(id="middle"), Horizontal(id="sheet"):
            with Frame("New game"), VerticalScroll(can_focus=False):
                yield Row("Your name", self._own_name, "What shall the others call you?")
                yield Row("Game", self._game, "? shows its rules.")
                yield Row("Version", self._preset, "A version is a set of house rules.")
                yield self._blurb
                yield Row("Play", self._mode, "Each seat can also be set by itself, below.")
                yield Row("Players", self._count)
                yield self._seats
                yield Row("Computers", self._pace, "How long a computer waits before each choice.")
                with VerticalGroup(id="network"):
                    yield Row("Clock", self._clock, "When it runs out, the others may let the computer choose.")
                    yield Row("Open to", self._listed, "Anyone who reaches the server can find a listed game.")
            with Frame("House rules", classes="rules"), VerticalScroll(can_focus=False):
                yield self._settings
                yield Row("Board file", self._board_file, "Your own board: `minipoly board` prints one to edit.")
                yield self._about
        with Center(), Horizontal(id="foot"):
            yield self._hint
            yield Button("Start the game", compact=True, action="screen.start")
        yield Footer(compact=True)

    async def on_mount(self) -> None:
        await self._lay_settings()
        await self._lay_seats(keep=0)

    async def on_dial_turned(self, turned: Dial.Turned) -> None:
        match turned.control.name:
            case "game":
                self._preset.offer(self._preset_titles())
                self._count.offer(self._counts(), self._count.value)
                await self._lay_settings()
                await self._lay_seats(keep=self._count.value - 1)
            case "preset":
                await self._lay_settings()
            case "mode":
                await self._lay_seats(keep=0)
            case "count":
                await self._lay_seats(keep=self._count.value - 1)
            case "sitter":
                self._show_what_applies()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(row := event.widget.parent, Row):
            self._hint.update(literal(row.hint, MUTED))

    def on_input_submitted(self) -> None:
        self.action_start()

    def refuse(self, problem: str) -> None:
        self._hint.update(literal(problem, f"bold {LOSS}"))

    def action_start(self) -> None:
        if not self._own_name.value.strip():
            self.refuse("Type your name first.")
            self._own_name.focus()
            return
        try:
            order = self._order()
        except Trouble as trouble:
            self.refuse(str(trouble))
        else:
            self._hint.update("Setting up the table…")
            self.post_message(Wish(order))

    def action_rules(self) -> None:
        self.app.push_screen(Page(self._ruleset.title, prose(self._ruleset.rules)))

    def action_back(self) -> None:
        self.post_message(Wish(None))

    def _order(self) -> Order:
        names = [checked_name(self._own_name.value)]
        others = list(self.query(SeatRows))
        for seat in others:
            names += seat.person_here(names)
        online = self.query_one("#network").display
        game = NewGame(
            ruleset=self._ruleset.id,
            preset=self._preset.value or None,
            settings=self.query_one(SettingRows).changes(),
            seats=["human", *(seat.kind for seat in others)],
            public=online and self._listed.value,
            turn_seconds=self._clock.value if online else 0,
            computer_delay=self._pace.value,
        )
        return Order(game, names, self._board_file.value.strip() if self._ruleset.takes_board else "")

    def _preset_titles(self) -> dict[str, str]:
        return {preset.id: preset.title for preset in self._ruleset.presets} or {"": "The usual"}

    def _counts(self) -> dict[int, str]:
        return {count: str(count) for count in range(self._ruleset.min_players, self._ruleset.max_players + 1)}

    def _chosen_preset(self) -> Preset | None:
        return next((preset for preset in self._ruleset.presets if preset.id == self._preset.value), None)

    async def _lay_settings(self) -> None:
        preset = self._chosen_preset()
        self._blurb.update(literal(preset.description if preset else ""))
        self._about.update(prose(self._ruleset.rules.partition("\n\n")[0]))
        await self._settings.remove_children()
        await self._settings.mount(SettingRows(settings_of(self._ruleset, preset)))

    async def _lay_seats(self, keep: int) -> None:
        """Keeps that many of the other seats as they are, and fills the rest as the mode suggests."""
        await self._seats.remove_children(self._seats.children[keep:])
        new_seats = range(len(self._seats.children) + 1, self._count.value)
        await self._seats.mount_all(SeatRows(seat, self._mode.value) for seat in new_seats)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        sitters = {seat.sitter.value for seat in self.query(SeatRows)}
        self.query_one("#network").display = "friend" in sitters
        self._pace.query_ancestor(Row).display = bool(sitters & {"computer", "expert"})
        self._board_file.query_ancestor(Row).display = self._ruleset.takes_board
        self._count.can_focus = len(self._counts()) > 1
