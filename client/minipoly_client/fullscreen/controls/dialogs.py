"""Small windows over a screen: pick one, type a line, read a page. Escape leaves each with None."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from minipoly_client.fullscreen.art.words import literal, prose
from minipoly_client.fullscreen.controls.choices import Choices
from minipoly_client.fullscreen.controls.guard import TOO_QUICK

AnswerT = TypeVar("AnswerT")


class Frame(Vertical):
    """A titled border."""

    def __init__(self, title: str = "", hint: str = "", classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.border_title = literal(title)
        self.border_subtitle = literal(hint)


class Dialog(ModalScreen[AnswerT | None], Generic[AnswerT]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Back")]

    def action_close(self) -> None:
        self.answer(None)

    def answer(self, value: AnswerT | None) -> None:
        """Closes the dialog, once: a second key may have been on its way."""
        if self.is_active:
            self.dismiss(value)


class Pick(Dialog[AnswerT]):
    """A question with numbered answers."""

    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, AnswerT]]) -> None:
        super().__init__()
        self._heading, self._text = title, text
        self._entries = [(literal(label), value) for label, value in answers]

    def compose(self) -> ComposeResult:
        choices = Choices(self._entries)
        with Frame(self._heading, choices.hint("Esc goes back")):
            if self._text:
                yield Static(prose(self._text), classes="lead")
            yield choices

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        if picked.deliberate or self.is_harmless(picked.value):
            self.answer(cast(AnswerT, picked.value))
        else:
            self.query_one(Frame).border_subtitle = literal(TOO_QUICK)

    def is_harmless(self, answer: object) -> bool:
        return True


class Confirm(Pick[bool]):
    """Asks before something that is hard to undo. A key that was typed ahead or is held down cannot say yes."""

    def __init__(self, title: str, text: str, no: str, yes: str) -> None:
        super().__init__(title, text, [(no, False), (yes, True)])

    def is_harmless(self, answer: object) -> bool:
        return not answer


class Ask(Dialog[str]):
    """Asks for one line. `problem` says why the last answer would not do."""

    def __init__(self, title: str, text: str, value: str = "", problem: str = "") -> None:
        super().__init__()
        self._heading, self._text, self.value, self._problem = title, text, value, problem

    def again(self, value: str, problem: str) -> "Ask":
        return Ask(self._heading, self._text, value, problem)

    def compose(self) -> ComposeResult:
        with Frame(self._heading, "Enter goes on · Esc goes back"):
            yield Static(prose(self._text), classes="lead")
            yield Input(self.value, compact=True)
            yield Static(prose(self._problem), classes="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.answer(event.value.strip())


class Page(Dialog[None]):
    """Something to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,question_mark", "close", show=False)]

    def __init__(self, title: str, text: Text) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def compose(self) -> ComposeResult:
        with Frame(self._heading, "Esc goes back"), VerticalScroll():
            yield Static(self._text)
