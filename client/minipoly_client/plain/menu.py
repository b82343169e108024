"""The server's options or controls, put to the player a line at a time: which one, and then each of its fields."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from minipoly_client.core.confirming import question_for
from minipoly_client.core.live import LiveGame
from minipoly_client.core.settings import is_yes, number_in
from minipoly_client.core.squares import rest_of_group
from minipoly_client.core.trade import SIDES, Trade
from minipoly_client.errors import ClientError
from minipoly_client.plain.console import BACK, Console, choose_prompt, menu_index
from minipoly_client.text import label_of, render, tr
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Choice, ChoicesField, IntegerField, Item, Option

LONGEST_UNFOLDED = 7
MOST_BAD_VALUES = 3  # A script that knows only options' numbers may never hit a field's range.


@dataclass(frozen=True, slots=True)
class Subject:
    """The option or control behind a line of the list, for what a person is told beyond its fields."""

    game: LiveGame
    seat: int
    thing: Option | Control

    def question(self, args: Args) -> list[str]:
        return question_for(self.game.table, self.seat, self.thing, args).splitlines()

    def most(self, field: IntegerField) -> int:
        """An offer's form outlasts changes of cash, so its own bounds are wider than what a side can pay."""
        trade = Trade.of(self.game.table, self.seat, self.thing)
        means = [trade.giver(side).cash for side in SIDES if trade.cash(side) == field] if trade else []
        return min([field.max, *means])

    def note(self, item: Item) -> str:
        table = self.game.table
        if item.position is None or not Trade.of(table, self.seat, self.thing):
            return ""
        return rest_of_group(table.board.squares[item.position], table.board, table.state)


class MenuPrompt:
    """An option's number is its place in the server's order, whether or not its group is folded away.

    `subjects` are by option id. A script does without them, so it is never asked to confirm.
    """

    def __init__(self, console: Console, options: list[Option], subjects: Mapping[str, Subject] | None = None) -> None:
        self._console = console
        self._options = options
        self._subjects = subjects if subjects and console.at_terminal else {}
        self._sizes = Counter(option.group for option in options if option.group and console.at_terminal)
        self._groups = dict(zip(ascii_lowercase, self._sizes, strict=False))  # A script has none: it sees every option.
        self._folded: dict[str, str] = {}
        self.chosen: Option | None = None  # While its fields or its confirmation are being asked for.
        self._fields: list[IntegerField | ChoicesField] = []  # Those still to be asked for.
        self._values: dict[str, dict[str, Any]] = {}  # By option. They are offered again after a refusal.
        self._bad_values = 0

    @property
    def prompt(self) -> str:
        if not self.chosen:
            choose = choose_prompt(len(self._options))
            return tr("{choose}, or a letter for its options:", choose=choose) if self._folded else f"{choose}:"
        if not self._fields:
            return tr("Type {yes} to go ahead, or anything else not to:", yes=tr("yes"))
        field = self._fields[0]
        value = self._values.get(self.chosen.id, {}).get(field.name, field.default)
        if isinstance(field, IntegerField):
            subject = self._subjects.get(self.chosen.id)
            limits = tr("{least} to {most}", least=field.min, most=subject.most(field) if subject else field.max)
            return f"{label_of(field)} ({limits}) [{value}]:"
        ticked = " ".join(str(n) for n, item in enumerate(field.choices, start=1) if item.id in value)
        return tr("Numbers with spaces between, or 0 for none [{numbers}]:", numbers=ticked or 0)

    def show(self) -> None:
        self.chosen = None
        self._folded = {letter: group for letter, group in self._groups.items() if self._should_fold(group)}
        self._list([option for option in self._options if option.group not in self._folded.values()])
        if entries := [f"{letter}. {render(group)} ({self._sizes[group]})" for letter, group in self._folded.items()]:
            self._console.explain("   ".join(entries))

    def answer(self, line: str) -> Choice | None:
        """Takes a line, and returns the choice once it is complete. Raises a ClientError if the line will not do."""
        if line.lower() == BACK:
            self.show()
        elif self.chosen and self._fields:
            return self._answer_field(self.chosen, line)
        elif self.chosen:
            chosen, self.chosen = self.chosen, None
            return self._choice(chosen) if is_yes(line) else None
        elif group := self._groups.get(line.lower()):
            self._console.say(tr("{group} (/back for the whole menu)", group=render(group)))
            self._list([option for option in self._options if option.group == group])
        else:
            number, _, rest = line.partition(" ")
            if number.isalpha():
                raise ClientError(tr("Please type an option's number, or /help for what else you can do."))
            return self.pick(self._options[menu_index(number, len(self._options))], rest)
        return None

    def pick(self, option: Option, first_value: str = "") -> Choice | None:
        """As in `2 150`, the value of the first field may come with the option."""
        self._fields = _askable(option)
        if first_value and not self._fields:
            raise ClientError(tr("Please type one number."))
        self.chosen, self._bad_values = option, 0
        if subject := self._subjects.get(option.id):
            self._values.setdefault(option.id, subject.game.draft(subject.seat, subject.thing.id))
        if first_value:
            self._fill(option, first_value)
        elif self._fields:
            self._console.say(tr("Enter keeps the value in brackets, and /back returns to the menu."))
        return self._go_on(option)

    def _answer_field(self, option: Option, line: str) -> Choice | None:
        try:
            self._fill(option, line)
        except ClientError as error:
            self._bad_values += 1
            if self._console.at_terminal or self._bad_values < MOST_BAD_VALUES:
                raise
            self._console.explain(str(error))
            self.show()
            return None
        return self._go_on(option)

    def _should_fold(self, group: str) -> bool:
        """Folds a long menu, and one that would otherwise scroll the board away. One group alone stays open."""
        if self._sizes[group] == len(self._options):
            return False
        if 0 < self._console.room <= len(self._options):
            return self._sizes.total() > 1
        return self._sizes[group] > 1 and len(self._options) > LONGEST_UNFOLDED

    def _list(self, options: list[Option]) -> None:
        self._console.say(*(f"{self._options.index(each) + 1}. {label_of(each)}" for each in options))

    def _fill(self, option: Option, line: str) -> None:
        field, values = self._fields[0], self._values.setdefault(option.id, {})
        if not line and isinstance(field, ChoicesField):
            values[field.name] = [item.id for item in field.choices if item.id in values.get(field.name, field.default)]
        elif not line:
            values.setdefault(field.name, field.default)
        elif isinstance(field, IntegerField):
            values[field.name] = number_in(line, field.min, field.max)
        else:
            numbers = {number_in(word, 0, len(field.choices)) for word in line.replace(",", " ").split()}
            values[field.name] = [item.id for number, item in enumerate(field.choices, start=1) if number in numbers]
        self._bad_values = 0
        del self._fields[0]

    def _go_on(self, option: Option) -> Choice | None:
        while self._fields and _has_one_answer(self._fields[0]):
            del self._fields[0]
        subject = self._subjects.get(option.id)
        if self._fields:
            if isinstance(field := self._fields[0], ChoicesField):
                self._console.say(label_of(field))
                for number, item in enumerate(field.choices, start=1):
                    self._console.explain(
                        f"  {number}) {label_of(item)}  {subject.note(item) if subject else ''}".rstrip()
                    )
        elif subject and (question := subject.question(self._values.get(option.id, {}))):
            self._console.explain(*question)
        else:
            self.chosen = None
            return self._choice(option)
        return None

    def _choice(self, option: Option) -> Choice:
        """A kept draft may hold values for fields that have since gone."""
        values, names = self._values.get(option.id, {}), [each.name for each in _askable(option)]
        return Choice(option.id, {name: values[name] for name in names if name in values} or None)


def _askable(option: Option) -> list[IntegerField | ChoicesField]:
    return [field for field in option.fields if isinstance(field, IntegerField | ChoicesField)]


def _has_one_answer(field: IntegerField | ChoicesField) -> bool:
    return field.min == field.max if isinstance(field, IntegerField) else not field.choices
