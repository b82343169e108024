"""Small windows over a screen: pick one, type a line, read a page. Escape leaves each with None."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from minipoly_client.core.frontend import Question
from minipoly_client.fullscreen.art.styles import GOLD, literal, prose
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.text import tr

AnswerT = TypeVar("AnswerT")


class Frame(Vertical):
    """A titled border, with a hint about the keys that a list inside it may replace."""

    def __init__(self, title: str = "", hint: str = "", *body: Widget, classes: str | None = None) -> None:
        super().__init__(*body, classes=classes)
        self._hint = hint
        self.border_title, self.border_subtitle = literal(title), literal(hint)

    def on_choices_hinted(self, hinted: Choices.Hinted) -> None:
        self.border_subtitle = literal(hinted.hint or self._hint)


class Dialog(ModalScreen[AnswerT | None], Generic[AnswerT]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", tr("Back"))]

    def __init__(self, title: str, hint: str, *body: Widget, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.frame = Frame(title, hint, *body)
        self.follow: Callable[[], None] = lambda: None  # Called whenever the game behind the dialog has changed.

    def compose(self) -> ComposeResult:
        yield self.frame

    def action_close(self) -> None:
        self.answer(None)

    def answer(self, value: AnswerT | None) -> None:
        """Closes the dialog, once: a second key may have been on its way."""
        if self.is_active:
            self.dismiss(value)

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        self.answer(picked.value)


class Pick(Dialog[AnswerT]):
    """A question with numbered answers."""

    def __init__(self, title: str, text: str, entries: Sequence[Entry]) -> None:
        self.choices = Choices(entries)
        self._lead = Static(classes="lead")
        super().__init__(title, self.choices.hint or tr("Esc goes back"), self._lead, self.choices)
        self.say(text)

    def say(self, text: str) -> None:
        self.text, self._lead.display = text, bool(text)
        self._lead.update(prose(text))


def confirmation(title: str, text: str, no: str, yes: str) -> Pick[bool]:
    """Asks before something that is hard to undo."""
    return Pick(title, text, [Entry(literal(no), False), Entry(literal(yes), True, guarded=True)])


class Ask(Dialog[str]):
    """Asks for one line. The user can type at once, however long the question's listing takes to come."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next", show=False)]

    def __init__(self, question: Question) -> None:
        self._question = question
        with_list = tr("Enter goes on · Tab to the list · Esc goes back")
        hint = with_list if question.listing else tr("Enter goes on · Esc goes back")
        lead, problem = Static(prose(question.text), classes="lead"), Static(prose(question.problem), classes="problem")
        line = Input(question.typed or question.default, compact=True)
        super().__init__(question.title, hint, lead, line, problem, classes="roomy" if question.listing else None)

    def on_mount(self) -> None:
        self.run_worker(self._list())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.answer(event.value.strip())

    async def _list(self) -> None:
        if not self._question.listing:
            return
        try:
            caption, answers = await self._question.listing()
        except USER_ERRORS as error:
            caption, answers = tr("No list of games. {cause}", cause=explain(error)), []
        choices = Choices([Entry(literal(label), line) for label, line in answers])
        await self.frame.mount(Static(literal(caption, GOLD)), choices)


class Page(Dialog[None]):
    """Something to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,question_mark", "close", show=False)]

    def __init__(self, title: str, text: Text) -> None:
        super().__init__(title, tr("Esc goes back"), VerticalScroll(Static(text)))
