"""One of the server's menus, put to the player a line at a time: the option, and then each of its fields."""

from collections import Counter
from string import ascii_lowercase
from typing import Any

from minipoly_client.plain.console import BACK, HELP, Console, choose_prompt, menu_index, number_in
from minipoly_client.trouble import Trouble
from minipoly_client.view import known_options
from minipoly_shared.menu import Choice, ChoicesField, IntegerField, Menu, Option

LONGEST_UNFOLDED = 7
MOST_BAD_VALUES = 3  # A script that knows only options' numbers may never hit a field's range.


class Question:
    """An option's number is its place in the server's order, whether or not its group is folded away."""

    def __init__(self, console: Console, menu: Menu) -> None:
        self.menu = menu
        self._console = console
        self._options = known_options(menu)
        self._sizes = Counter(option.group for option in self._options if option.group and console.at_terminal)
        self._groups = dict(zip(ascii_lowercase, self._sizes, strict=False))  # A script has none: it sees every option.
        self._folded: dict[str, str] = {}
        self._chosen: Option | None = None
        self._fields: list[IntegerField | ChoicesField] = []  # Those still to be asked for.
        self._values: dict[str, dict[str, Any]] = {}  # By option. They are offered again after a refusal.
        self._bad_values = 0

    @property
    def prompt(self) -> str:
        match self._fields[:1]:
            case [IntegerField() as field]:
                return f"{field.label} ({field.min} to {field.max}) [{self._value(field)}]:"
            case [ChoicesField() as field]:
                ticked = [str(n) for n, item in enumerate(field.choices, start=1) if item.id in self._value(field)]
                return f"Numbers with spaces between, or 0 for none [{' '.join(ticked) or 0}]:"
        prompt = choose_prompt(len(self._options))
        return prompt.replace(":", ", or a letter for its options:") if self._folded else prompt

    @property
    def is_half_answered(self) -> bool:
        return bool(self._fields)

    def show(self) -> None:
        self._fields = []
        self._folded = {letter: group for letter, group in self._groups.items() if self._should_fold(group)}
        self._list([option for option in self._options if option.group not in self._folded.values()])
        if entries := [f"{letter}. {group} ({self._sizes[group]})" for letter, group in self._folded.items()]:
            self._console.explain("   ".join(entries))

    def answer(self, line: str) -> Choice | None:
        """Takes a line, and returns the choice once it is complete. Raises Trouble for a line that will not do."""
        if line.lower() == BACK:
            self.show()
            return None
        if self._fields:
            return self._answer_field(line)
        if group := self._groups.get(line.lower()):
            self._console.say(f"{group} ({BACK} for the whole menu)")
            self._list([option for option in self._options if option.group == group])
            return None
        self._pick(line)
        return self._go_on()

    def _answer_field(self, line: str) -> Choice | None:
        try:
            self._fill(line)
        except Trouble as trouble:
            self._bad_values += 1
            if self._console.at_terminal or self._bad_values < MOST_BAD_VALUES:
                raise
            self._console.explain(str(trouble))
            self.show()
            return None
        return self._go_on()

    def _should_fold(self, group: str) -> bool:
        """Folds a long menu, and one that would otherwise scroll the board away."""
        if 0 < self._console.room <= len(self._options):
            return self._sizes.total() > 1
        return self._sizes[group] > 1 and len(self._options) > LONGEST_UNFOLDED

    def _list(self, options: list[Option]) -> None:
        self._console.say(*(f"{self._options.index(option) + 1}. {option.label}" for option in options))

    def _pick(self, line: str) -> None:
        """`2 150` picks option 2 and gives its first field at once."""
        number, _, rest = line.partition(" ")
        if number.isalpha():
            raise Trouble(f"Please type an option's number, or {HELP} for what else you can do.")
        self._chosen = chosen = self._options[menu_index(number, len(self._options))]
        self._fields = [field for field in chosen.fields if isinstance(field, IntegerField | ChoicesField)]
        self._bad_values = 0
        if rest and not self._fields:
            raise Trouble("Please type one number.")
        if rest:
            self._fill(rest)
        elif self._fields:
            self._console.say(f"Enter keeps the value in brackets, and {BACK} returns to the menu.")

    def _fill(self, line: str) -> None:
        assert self._chosen
        field = self._fields[0]
        if not line:
            value = self._value(field)
        elif isinstance(field, IntegerField):
            value = number_in(line, field.min, field.max)
        else:
            numbers = {number_in(word, 0, len(field.choices)) for word in line.replace(",", " ").split()}
            value = [item.id for number, item in enumerate(field.choices, start=1) if number in numbers]
        self._values.setdefault(self._chosen.id, {})[field.name] = value
        self._bad_values = 0
        del self._fields[0]

    def _go_on(self) -> Choice | None:
        assert self._chosen
        while self._fields and _has_one_answer(self._fields[0]):
            del self._fields[0]
        if not self._fields:
            return Choice(self._chosen.id, self._values.get(self._chosen.id))
        if isinstance(field := self._fields[0], ChoicesField):
            self._console.say(field.label, *(f"  {n}) {item.label}" for n, item in enumerate(field.choices, start=1)))
        return None

    def _value(self, field: IntegerField | ChoicesField) -> Any:
        assert self._chosen
        return self._values.get(self._chosen.id, {}).get(field.name, field.default)


def _has_one_answer(field: IntegerField | ChoicesField) -> bool:
    return field.min == field.max if isinstance(field, IntegerField) else not field.choices
