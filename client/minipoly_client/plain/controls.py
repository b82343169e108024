"""The server's controls in plain mode: each is a command, /ID or its first word, and /more lists them by number."""

from minipoly_client.core.live import LiveGame
from minipoly_client.core.table import SeatControl
from minipoly_client.errors import ClientError
from minipoly_client.plain.console import BACK, Console
from minipoly_client.plain.menu import MenuPrompt, Subject
from minipoly_client.text import tr
from minipoly_shared.actions import Action, Autopilot, Hurry, Resign, Start, UseControl
from minipoly_shared.menu import Choice, Option
from minipoly_shared.text import look_alike


def command_for(control: SeatControl) -> str:
    """/leave has always left the table and kept the seat, so the control `leave` has its other spelling."""
    return "/resign" if control.id == "leave" else _command(control.id)


def _command(control_id: str) -> str:
    """Without the seat, square or number that it is about."""
    return f"/{control_id.partition(':')[0].removesuffix('_to')}".lower()


class ControlPrompts:
    """`menu` is the list, or the fields and confirmation of one control, while it is open."""

    def __init__(self, console: Console, game: LiveGame) -> None:
        self._console, self._game = console, game
        self.menu: MenuPrompt | None = None
        self.asked_for_autopilot = False  # If so, a script's next line does not take the seat back.
        self.list_was_replaced = False  # If so, the next number may have been meant for it.
        self._listed: list[SeatControl] = []
        self._command = self._words = ""  # That the list was opened for.

    def open_list(self, command: str = "", words: str = "") -> None:
        """Of all the controls, or of those that the command may mean, with these words in their labels."""
        self._command, self._words = command, words
        if not (controls := self._meant(command, words)):
            raise ClientError(tr("There is nothing more that you can do now."))
        self._console.begin_menu()
        self._console.say("", tr("Which? (/back closes this list)") if command else tr("More (/back closes this list)"))
        self._open(controls).show()

    def close_list(self) -> None:
        self.list_was_replaced |= self.menu is not None and self._console.at_terminal
        self.menu = None

    def run(self, command: str, rest: str) -> None:
        """After the command may come the name of someone here, part of a label, or the first field's value."""
        table = self._game.table
        named = [me.seat for me in table.mine if look_alike(me.name, rest)]
        controls = [each for each in self._meant(command) if not named or each.seat in named]
        words = ""
        if rest and not named and (labelled := self._meant(command, rest)):
            controls, words, rest = labelled, rest, ""
        has_fields = bool(controls and controls[0].control.fields)
        switch = rest.lower() if command == "/autopilot" and rest.lower() in ("on", "off") else ""
        if rest and len(table.mine) > 1 and not (named or has_fields or switch):
            raise ClientError(tr("Nobody at this keyboard is called {name}.", name=rest))
        on_autopilot = [me for me in table.on_autopilot if not named or me.seat in named]
        if command == "/autopilot" and (switch == "off" or (on_autopilot and not switch)):
            self.asked_for_autopilot = False
            self._game.take_back(*named)
        elif controls and ":" in controls[0].id and rest and not (named or rest.isdigit()):
            raise _no_such(f"{command} {rest}")
        elif controls and not _is_plainly_meant(command, words, controls):
            self.open_list(command, words)
        elif controls:
            first_value = rest if has_fields and not named else ""
            self._settle(self._open(controls[:1]).pick(_as_option(0, controls[0]), first_value))
        elif action := self._released_action(command):
            self.asked_for_autopilot = isinstance(action, Autopilot)
            self._game.send(action, *named)  # The server says why not or, if it has no controls, does it.
        elif reasons := table.why_not(lambda each: command in (f"/{each}", _command(each))):
            self._console.explain(*reasons)
        else:
            raise _no_such(command)

    def answer(self, line: str) -> None:
        assert self.menu
        was_chosen = self.menu.chosen is not None
        choice = None if line.lower() == BACK else self.menu.answer(line)
        if line.lower() == BACK or (was_chosen and not self.menu.chosen):
            self.menu = None
        self._settle(choice)

    def follow(self) -> None:
        """Closes the questions of a control that was withdrawn, and lists the controls again if they have changed."""
        controls = self._meant(self._command, self._words)
        if self.menu and self.menu.chosen:
            if (control := self._listed[int(self.menu.chosen.id)]) not in self._game.table.controls:
                self.menu = None
                self._console.begin_menu()
                self._console.explain(tr("“{control}” is no longer on offer.", control=control.label))
        elif self.menu and set(controls) != set(self._listed):
            self.close_list()
            if controls and self._console.at_terminal:
                self.open_list(self._command, self._words)

    def _meant(self, command: str, words: str = "") -> list[SeatControl]:
        controls = (each for each in self._game.table.controls if not words or _is_picked_by(words, each))
        return [each for each in controls if command in ("", command_for(each), f"/{each.id}".lower())]

    def _open(self, controls: list[SeatControl]) -> MenuPrompt:
        options = [_as_option(index, control) for index, control in enumerate(controls)]
        subjects = {str(index): Subject(self._game, each.seat, each.control) for index, each in enumerate(controls)}
        self._listed, self.menu = controls, MenuPrompt(self._console, options, subjects)
        return self.menu

    def _settle(self, choice: Choice | None) -> None:
        if choice:
            control = self._listed[int(choice.option)]
            self.menu, self.asked_for_autopilot = None, control.id == "autopilot"
            self._game.use(control, choice.args)

    def _released_action(self, command: str) -> Action | None:
        menu = self._game.table.state.menu
        actions: dict[str, Action] = {
            "/start": Start(),
            "/resign": Resign(),
            "/hurry": Hurry(menu=menu.id) if menu else UseControl(id="hurry"),
            "/autopilot": Autopilot(on=True),
        }
        if self._console.at_terminal and self._game.has_controls:
            del actions["/resign"]  # Only its control asks first.
        return actions.get(command)


def _no_such(command: str) -> ClientError:
    return ClientError(tr("There is no {command} now: /help lists what you can type.", command=command))


def _is_picked_by(typed: str, control: SeatControl) -> bool:
    """As in `/offer Bo` or `/mortgage elm`."""
    return ":" in control.id and not typed.isdigit() and typed.casefold() in control.label.casefold()


def _is_plainly_meant(command: str, words: str, controls: list[SeatControl]) -> bool:
    """Whether the first can be used without showing it. A bare `/build` must not spend money on a guess.

    Words do for one step, but a whole group's total is shown first.
    """
    first = controls[0]
    is_shown = first.control.urgent or first.control.fields or first.control.confirm
    is_named = ":" not in first.id or ":" in command or (words and "positions" not in (first.control.facts or ()))
    return all(each.id == first.id for each in controls) and bool(is_named or is_shown)


def _as_option(index: int, control: SeatControl) -> Option:
    return Option(str(index), control.label, control.control.group, control.control.fields, label_i18n=control.label)
