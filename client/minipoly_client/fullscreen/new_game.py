"""The new-game form, built from the server's rulesets, their presets and their settings."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, VerticalGroup, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Static

from minipoly_client.core.config import GameDraft, Occupant, valid_name
from minipoly_client.core.frontend import Back
from minipoly_client.core.settings import Setting, settings_of, shown
from minipoly_client.core.shapes import token
from minipoly_client.errors import ClientError
from minipoly_client.fullscreen.art.styles import LOSS, MUTED, literal, prose, seat_colour
from minipoly_client.fullscreen.home import street
from minipoly_client.fullscreen.shell import Shell
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.fullscreen.widgets.dial import Dial
from minipoly_client.fullscreen.widgets.dialogs import Frame, Page
from minipoly_client.launch import Launch
from minipoly_client.saved import last_game
from minipoly_client.text import render, tr
from minipoly_shared.games import Ruleset

_OCCUPANTS: dict[Occupant, str] = {
    "computer": tr("Computer"),
    "expert": tr("Expert computer"),
    "here": tr("Someone here"),
    "friend": tr("A friend, by link"),
}
MODES: dict[Occupant, str] = {
    "computer": tr("Against the computer"),
    "here": tr("At this keyboard"),
    "friend": tr("Over the network"),
}
CLOCKS = {
    30: tr("30 s a choice"),
    60: tr("60 s a choice"),
    180: tr("3 min a choice"),
    86400: tr("A day a choice"),
    0: tr("No clock"),
}
LIMITS = {0: tr("No limit"), **{minutes: tr("{minutes} min", minutes=minutes) for minutes in (15, 30, 45, 60, 90, 120)}}
PACES = {0.8: tr("Easy to follow"), 0.3: tr("Brisk"), 0.0: tr("Instant"), 2.0: tr("Slow")}
START = Binding("enter", "start", tr("Start"), key_display="Enter")


class Row(Horizontal):
    """`hint` is shown at the foot of the form while the row has the focus. `field` is its name in a refusal."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", tr("Move"), key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, label: str, editor: Widget, hint: str = "", *, colour: str = "", field: str = "") -> None:
        super().__init__(Static(literal(label, colour), classes="label"), editor)
        self.editor, self.hint, self.field = editor, hint, field


class TextInput(Input):
    """A line to type on, which leaves the form's keys in the footer."""

    BINDINGS: ClassVar[list[BindingType]] = [replace(START, action="submit"), *Row.BINDINGS]

    def __init__(self, value: str = "", placeholder: str = "", classes: str | None = None) -> None:
        super().__init__(value, placeholder, classes=classes, compact=True)


class SeatRows(VerticalGroup):
    """Who sits in one of the other seats, with a name if they share this keyboard."""

    def __init__(self, seat: int, occupant: Occupant) -> None:
        super().__init__()
        self.seat = seat
        self.occupant = Dial(_OCCUPANTS, occupant, name="occupant")
        self.person = TextInput(tr("Player {number}", number=seat + 1))
        self.name_row = Row(f"  {tr('Name')}", self.person, field=f"name.{seat}")

    def compose(self) -> ComposeResult:
        label = f"{token(self.seat)} {tr('Seat {number}', number=self.seat + 1)}"
        hint = tr("The expert is the stronger of the two computers.")
        yield Row(label, self.occupant, hint, colour=seat_colour(self.seat))
        yield self.name_row

    def on_mount(self) -> None:
        self.on_dial_turned()

    def on_dial_turned(self) -> None:
        self.name_row.display = self.occupant.value == "here"


class SettingRows(VerticalGroup):
    """A row for each setting in a ruleset's schema."""

    def __init__(self, settings: Sequence[Setting], typed: Mapping[str, str]) -> None:
        super().__init__()
        self._editors = [(each, _editor(each, typed.get(each.name, shown(each.value)))) for each in settings]

    def compose(self) -> ComposeResult:
        for setting, editor in self._editors:
            hint = f"{setting.description or setting.title} ({setting.hint})."
            yield Row(setting.title, editor, hint, field=f"settings.{setting.name}")

    def typed_over(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """What the user has entered, by name: here, or `earlier` for a setting that is not here."""
        here = {each.name: editor.value for each, editor in self._editors}
        usual = {each.name: shown(each.value) for each, _ in self._editors}
        return {name: text for name, text in {**earlier, **here}.items() if text != usual.get(name)}

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's. Raises a ClientError for one that cannot be read."""
        values = [(setting, setting.parse(editor.value)) for setting, editor in self._editors]
        return {setting.name: value for setting, value in values if value != setting.value}


def _editor(setting: Setting, text: str) -> Dial[str] | TextInput:
    if setting.kind == "boolean":
        return Dial({shown(value): shown(value) for value in (True, False)}, text)
    return TextInput(text)


class NewGameForm(Screen[None]):
    """A GameForm. It stays open while the game is made, so that a refusal loses nothing."""

    AUTO_FOCUS = "TextInput.unanswered, Dial"
    BINDINGS: ClassVar[list[BindingType]] = [
        START,
        *Row.BINDINGS,
        Binding("question_mark", "rules", tr("Rules")),
        Binding("escape", "back", tr("Back"), key_display="Esc"),
    ]

    def __init__(self, shell: Shell, launch: Launch, name: str, *, hosting: bool) -> None:
        super().__init__()
        self._shell, self._has_board = shell, bool(launch.board)
        self.submitted: asyncio.Queue[GameDraft | None] = asyncio.Queue()
        self._mode = Dial[Occupant](MODES, "friend" if hosting else "computer", name="mode")
        self._own_name = TextInput(name, tr("type your name"), classes="" if name else "unanswered")
        self._last = last = last_game.load()
        self._typed = {name: shown(value) for name, value in last.settings.items()}  # It outlives a change of game.
        self._clock = Dial(CLOCKS, last.turn_seconds if last.turn_seconds in CLOCKS else 60)
        self._limit, self._pace = Dial(LIMITS, last.minutes), Dial(PACES, name="pace")
        self._occupants: dict[int, Occupant] = {}  # Of seats that another game had room for.
        self._wanted_count = 0
        self._listed = Dial({False: tr("By link only"), True: tr("Listed in public")})
        self._board_file = TextInput(placeholder=tr("from --board") if self._has_board else tr("the usual"))
        self._seats, self._settings = VerticalGroup(), VerticalGroup()
        self._blurb, self._about, self._hint = (Static(markup=False, id=each) for each in ("blurb", "about", "hint"))

    async def wants_guests(self) -> bool:
        return self._mode.value == "friend"

    async def fill(self, rulesets: list[Ruleset]) -> GameDraft:
        self.rulesets = {each.id: each for each in rulesets}
        first = next((each.id for each in rulesets if self._has_board and each.takes_board), self._last.ruleset)
        self._game = Dial({each.id: render(each.title) for each in rulesets}, first, name="game")
        self._preset = Dial(self._preset_titles(), self._last.preset, name="preset")
        self._count = Dial(self._counts(), name="count")
        await self._shell.push_screen(self)
        return await self._next_config()

    async def correct(self, config: GameDraft, error: ClientError) -> GameDraft:
        self._shell.typeahead.discard()
        self._refuse(error)
        return await self._next_config()

    @property
    def _ruleset(self) -> Ruleset:
        return self.rulesets[self._game.value]

    def compose(self) -> ComposeResult:
        yield Canvas("street", partial(street, 2))
        with Center(id="middle"), Horizontal(id="sheet"):
            with Frame(tr("New game")), VerticalScroll(can_focus=False):
                yield Row(tr("Your name"), self._own_name, tr("What shall the others call you?"), field="name")
                yield Row(tr("Game"), self._game, tr("? shows its rules."))
                yield Row(tr("Version"), self._preset, tr("A version is a set of house rules."))
                yield self._blurb
                yield Row(tr("Play"), self._mode, tr("Each seat can also be set by itself, below."))
                yield Row(tr("Players"), self._count, field="seats")
                yield self._seats
                yield Row(tr("Computers"), self._pace, tr("How long a computer waits before each choice."))
                with VerticalGroup(id="network"):
                    yield Row(tr("Clock"), self._clock, tr("When it runs out, the others may let the computer choose."))
                    yield Row(tr("Time limit"), self._limit, tr("Then the round is played out, and the richest wins."))
                    yield Row(tr("Open to"), self._listed, tr("Anyone who reaches the server can find a listed game."))
            with Frame(tr("House rules"), classes="rules"), VerticalScroll(can_focus=False):
                yield self._settings
                hint = tr("Your own board: `minipoly board` prints one to edit.")
                yield Row(tr("Board file"), self._board_file, hint, field="board_toml")
                yield self._about
        with Center(), Horizontal(id="foot"):
            yield self._hint
            yield Button(tr("Start the game"), compact=True, action="screen.start")
        yield Footer(compact=True)

    async def on_mount(self) -> None:
        await self._lay_settings()
        await self._lay_seats(keep=0)

    async def on_dial_turned(self, turned: Dial.Turned) -> None:
        match turned.name:
            case "game":
                self._preset.offer(self._preset_titles())
                self._count.offer(self._counts(), self._wanted_count)
                await self._lay_settings()
                await self._lay_seats(keep=self._count.value - 1)
            case "preset":
                await self._lay_settings()
            case "mode":
                await self._lay_seats(keep=0)
            case "count":
                self._wanted_count = self._count.value
                await self._lay_seats(keep=self._count.value - 1)
            case "occupant":
                self._show_what_applies()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(row := event.widget.parent, Row):
            self._hint.update(literal(row.hint, MUTED))

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.query(".problem").remove()
        try:
            self.submitted.put_nowait(self._config())
        except ClientError as error:
            self._refuse(error)
        else:
            self._hint.update(tr("Setting up the table…"))

    def action_rules(self) -> None:
        self.app.push_screen(Page(render(self._ruleset.title), prose(self._rules())))

    def action_back(self) -> None:
        self.submitted.put_nowait(None)

    async def _next_config(self) -> GameDraft:
        if not (config := await self._shell.listen(self.submitted.get())):
            raise Back
        return config

    def _refuse(self, error: ClientError) -> None:
        """Shows the error under the row that it is about, or else at the foot."""
        problem, path = literal(str(error), f"bold {LOSS}"), f"{error.field}."
        rows = [row for row in self.query(Row) if row.field and row.display and path.startswith(f"{row.field}.")]
        self._hint.update("" if rows else problem)
        if rows:
            self.mount(note := Static(problem, classes="problem"), after=rows[-1])
            rows[-1].editor.focus()
            self.call_after_refresh(note.scroll_visible, animate=False)

    def _config(self) -> GameDraft:
        if not self._own_name.value.strip():
            raise ClientError(tr("Type your name first."), "name")
        names, others = [valid_name(self._own_name.value)], list(self.query(SeatRows))
        for seat in others:
            if seat.occupant.value == "here":
                names.append(valid_name(seat.person.value, names, seat.name_row.field))
        return GameDraft(
            ruleset=self._ruleset,
            preset=self._preset.value or None,
            settings=self.query_one(SettingRows).changes(),
            occupants=["here", *(seat.occupant.value for seat in others)],
            names=names,
            turn_seconds=self._clock.value,
            minutes=self._limit.value,
            public=self._listed.value,
            computer_delay=self._pace.value,
            board_file=self._board_file.value.strip(),
        )

    def _rules(self) -> str:
        return render(self._ruleset.rules, self._ruleset.rules_i18n)

    def _preset_titles(self) -> dict[str, str]:
        return {preset.id: render(preset.title) for preset in self._ruleset.presets} or {"": tr("The usual")}

    def _counts(self) -> dict[int, str]:
        return {count: str(count) for count in range(self._ruleset.min_players, self._ruleset.max_players + 1)}

    async def _lay_settings(self) -> None:
        preset = next((preset for preset in self._ruleset.presets if preset.id == self._preset.value), None)
        self._blurb.update(literal(render(preset.description, preset.description_i18n) if preset else ""))
        self._about.update(prose(self._rules().partition("\n\n")[0]))
        for rows in self.query(SettingRows):
            self._typed = rows.typed_over(self._typed)
        await self._settings.remove_children()
        await self._settings.mount(SettingRows(settings_of(self._ruleset, preset), self._typed))

    async def _lay_seats(self, keep: int) -> None:
        """Keeps that many of the other seats as they are, and fills the rest as the mode suggests."""
        self._occupants |= {row.seat: row.occupant.value for row in self.query(SeatRows)}
        self._occupants = self._occupants if keep else {}
        await self._seats.remove_children(self._seats.children[keep:])
        new_seats = range(len(self._seats.children) + 1, self._count.value)
        await self._seats.mount_all(SeatRows(seat, self._occupants.get(seat, self._mode.value)) for seat in new_seats)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        occupants = {seat.occupant.value for seat in self.query(SeatRows)}
        self.query_one("#network").display = "friend" in occupants
        self._pace.query_ancestor(Row).display = bool(occupants & {"computer", "expert"})
        self._board_file.query_ancestor(Row).display = self._ruleset.takes_board
        self._count.can_focus = len(self._counts()) > 1
