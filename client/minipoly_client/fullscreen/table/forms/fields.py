"""The form for any fields, such as a bid's."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.containers import HorizontalGroup, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Static

from minipoly_client.core.squares import name_of
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.styles import MUTED, literal, prose
from minipoly_client.fullscreen.table.forms.amount import Amount
from minipoly_client.fullscreen.table.forms.form import Form
from minipoly_client.fullscreen.widgets.lists import Ticks
from minipoly_client.text import label_of, render, render_all, tr
from minipoly_shared.board import Board
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, ChoicesField, IntegerField, Option


class FieldsForm(Form):
    def __init__(self, table: Table, title: str, subject: Option | Control) -> None:
        if any(isinstance(field, ChoicesField) for field in subject.fields):
            hint = tr("Tab moves on · Space ticks · Esc goes back")
        else:
            hint = tr("↑↓ change · Enter sends · Esc goes back")
        super().__init__(
            table, title if subject.position is None else name_of(table.board.squares[subject.position]), hint
        )
        self._amounts: dict[str, tuple[Amount, Static]] = {}
        self._ticks: dict[str, Ticks] = {}
        self._lead, self._button = Static(classes="lead"), Button(literal(label_of(subject)), compact=True)
        self._add(
            self._lead,
            VerticalScroll(*self._fields(subject, table.board), can_focus=False),
            self._problem,
            self._button,
        )

    def args(self) -> Args:
        amounts = {name: amount.number() for name, (amount, _) in self._amounts.items()}
        return amounts | {name: ticks.value for name, ticks in self._ticks.items()}

    def show(self, table: Table, subject: Option | Control, chat: Sequence[Text]) -> None:
        super().show(table, subject, chat)
        self._lead.display = bool(lead := _lead(table, subject))
        self._lead.update(prose("\n".join(lead), MUTED))
        self._button.label = literal(label_of(subject))
        for field in subject.fields:
            if isinstance(field, IntegerField) and field.name in self._amounts:
                self._show_limits(field, *self._amounts[field.name])

    def _show_limits(self, field: IntegerField, amount: Amount, limits: Static) -> None:
        """An amount that the user has not touched rises with its least, and an Enter on its way is then too quick."""
        if amount.typed == amount.field.default != field.default:
            amount.value = str(field.default)
            amount.select_all()
            self._guard.menu_shown(Message().time)
        amount.field = field
        limits.update(literal(f" {tr('{least} to {most}', least=field.min, most=field.max)}", MUTED))

    def _fields(self, subject: Option | Control, board: Board) -> Iterator[Widget]:
        for field in subject.fields:
            if isinstance(field, IntegerField):
                self._amounts[field.name] = Amount(field, field.default, board), Static()
                yield Static(literal(label_of(field), "bold"), classes="label")
                yield HorizontalGroup(*self._amounts[field.name])
            elif isinstance(field, ChoicesField) and field.choices:
                self._ticks[field.name] = Ticks(
                    {each.id: literal(label_of(each)) for each in field.choices}, field.default
                )
                yield Static(literal(label_of(field), "bold"), classes="label")
                yield self._ticks[field.name]


def _lead(table: Table, subject: Option | Control) -> list[str]:
    """What the form covers of a menu that is about the same square."""
    if subject.position is None or subject.position != table.on_sale:
        return []
    if menu := table.own_menu:
        return [render(menu.prompt, menu.prompt_i18n), *render_all(menu.details, menu.details_i18n)]
    return [table.waiting_message]
