"""Naming a game: by typing its link, or by picking it from a list."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from minipoly_client.fullscreen.art.palette import GOLD
from minipoly_client.fullscreen.art.words import literal, prose
from minipoly_client.fullscreen.controls.choices import Choices
from minipoly_client.fullscreen.controls.dialogs import Dialog, Frame


class Finder(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next", show=False)]

    def __init__(self, title: str, question: str, typed: str = "", problem: str = "") -> None:
        super().__init__(classes="roomy")
        self._heading, self._question, self._typed, self._problem = title, question, typed, problem
        self._caption = Static(markup=False)
        self._games = Choices()

    def compose(self) -> ComposeResult:
        with Frame(self._heading, "Enter goes on · Tab to the list · Esc goes back"):
            yield Static(prose(self._question), classes="lead")
            yield Input(self._typed, compact=True)
            yield Static(prose(self._problem), classes="problem")
            yield self._caption
            yield self._games

    def list_games(self, caption: str, games: Sequence[tuple[str, str]]) -> None:
        """`games` are each a line to show, and what typing would have named the same game."""
        self._caption.update(literal(caption, GOLD))
        self._games.offer([(literal(line), name) for line, name in games])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.answer(event.value.strip())

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        self.answer(str(picked.value))
