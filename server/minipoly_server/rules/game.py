"""The interface of a ruleset, with what all of them share: turns, movement, payments and the end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from typing import ClassVar, Generic, NoReturn, Self, TypeVar

from minipoly_server.rules.answers import checked_args
from minipoly_server.rules.dice import Dice
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.table import Player, Table
from minipoly_shared import state as public
from minipoly_shared.board import Board
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Preset
from minipoly_shared.menu import Args, Choice, Menu
from minipoly_shared.text import in_prose

SettingsT = TypeVar("SettingsT", bound=Settings)
TableT = TypeVar("TableT", bound=Table)

BANK = None


class _GameOver(Exception):
    """Unwinds a move at the moment that the game ends, so that no rule has to ask whether it has."""


class Game(ABC, Generic[SettingsT, TableT]):
    """One game under one ruleset: synchronous, with no I/O, clock or chance of its own.

    `start`, `choose` and `resign` change `table` in place and return what happened. They raise a Refusal
    before they change anything. The dice are lent for one move, so whoever holds a game cannot look ahead.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]
    presets: ClassVar[Sequence[Preset]]
    default_preset: ClassVar[str] = "original"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    board_toml: ClassVar[str | None] = None  # The usual board, for a ruleset that takes a board file.
    settings_type: type[SettingsT]
    table_type: type[TableT]

    def __init__(self, setup: Setup[SettingsT], table: TableT) -> None:
        self.setup = setup
        self.settings = setup.settings
        self.table = table
        self._dice: Dice | None = None
        self._events: list[Event] = []
        self._menu: Menu | None = None

    @classmethod
    def seated(cls, setup: Setup[SettingsT], names: Mapping[int, str]) -> Self:
        """A game that has not started, with these names in these seats."""
        players = {seat: Player(seat, names[seat], setup.settings.starting_cash) for seat in sorted(names)}
        return cls(setup, cls.table_type(players=players))

    # What a ruleset provides.

    @classmethod
    @abstractmethod
    def board(cls, setup: Setup[SettingsT]) -> Board:
        """The board to draw. Raises a Refusal if the setup's board file is wrong."""

    @abstractmethod
    def ask(self) -> Menu:
        """The menu that the table's phase calls for: a new one each time, since a room puts its id on it."""

    @abstractmethod
    def answer(self, option: str, args: Args) -> None:
        """Plays an option of the menu, and all that follows up to the next menu."""

    @abstractmethod
    def begin_turn(self) -> None:
        """Sets the phase for the player whose turn it has just become."""

    @abstractmethod
    def withdraw(self, player: Player) -> None:
        """Takes a player who resigned out of the game."""

    @abstractmethod
    def worth(self, player: Player) -> int: ...

    @abstractmethod
    def deeds(self) -> list[public.Deed]: ...

    @abstractmethod
    def square_name(self, position: int) -> str: ...

    @abstractmethod
    def square_count(self) -> int: ...

    def deal(self) -> None:
        """Runs once, before the first turn."""

    def after_payment(self) -> None:
        """Runs after each change of cash."""

    def panel(self) -> dict[str, str]:
        return {}

    def notes(self, player: Player) -> list[str]:
        return []

    # What the rest of the server uses.

    @property
    def status(self) -> public.Status:
        if self.table.result:
            return "finished"
        return "playing" if self.table.round else "waiting"

    @property
    def menu(self) -> Menu | None:
        """The standing menu, or None unless the game is being played. The rules give it no id and no deadline."""
        if self._menu is None and self.status == "playing":
            self._menu = self.ask()
        return self._menu

    def start(self, dice: Dice) -> list[Event]:
        return self._play(dice, self._start)

    def choose(self, choice: Choice, dice: Dice) -> list[Event]:
        menu = self.menu
        if menu is None:
            raise Refusal(ErrorCode.STALE_MENU, f"There is no menu to answer: the game is {self.status}.")
        return self._play(dice, self.answer, choice.option, checked_args(menu, choice))

    def resign(self, seat: int, dice: Dice) -> list[Event]:
        player = self.table.players[seat]
        if self.status != "playing" or player.out:
            raise Refusal(ErrorCode.NOT_NOW, "Only a player who is still in a running game can resign.")
        return self._play(dice, self._resign, player)

    def view(self, kinds: Sequence[str], autopilot: Container[int] = ()) -> public.State:
        """The state as everyone sees it, given each seat's kind and the seats on autopilot."""
        players = [
            public.Player(
                seat,
                player.name,
                kinds[seat],
                player.cash,
                self.worth(player),
                player.position,
                player.jailed,
                player.out,
                seat in autopilot,
                self.notes(player),
            )
            for seat, player in self.table.players.items()
        ]
        table, menu = self.table, self.menu
        turn = table.turn if menu else None
        return public.State(self.status, table.round, turn, players, self.deeds(), self.panel(), menu, table.result)

    # What a ruleset is written with.

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.table.players[self.table.turn]

    def still_in(self) -> list[Player]:
        return [player for player in self.table.players.values() if not player.out]

    def tell(self, kind: str, player: Player, text: str) -> None:
        self._events.append({"kind": kind, "seat": player.seat, "text": text})

    def roll(self, player: Player, count: int = 1) -> list[int]:
        """Throws six-sided dice for all to see."""
        assert self._dice, "the dice are only lent during a move"
        dice = [self._dice.roll(6) for _ in range(count)]
        text = f"{player.name} rolls {' and '.join(map(str, dice))}."
        self._events.append({"kind": "roll", "seat": player.seat, "text": text, "sides": 6, "dice": dice})
        return dice

    def draw(self, kind: str, player: Player, sides: int, describe: Callable[[int], str]) -> int:
        """Draws from 1..sides for a card or the like, and tells it in the words of `describe`."""
        assert self._dice, "the dice are only lent during a move"
        value = self._dice.roll(sides)
        self._events.append(
            {"kind": kind, "seat": player.seat, "text": describe(value), "sides": sides, "dice": [value]}
        )
        return value

    def walk(self, player: Player, steps: int) -> None:
        """Moves a token along the board. Going forward past Go, or onto it, pays the salary."""
        laps, position = divmod(player.position + steps, self.square_count())
        self._place(player, position, steps)
        if laps > 0:
            self.pay(BANK, player, self.settings.salary, "salary")

    def jump(self, player: Player, position: int) -> None:
        """Moves a token without passing Go."""
        self._place(player, position, 0)

    def pay(self, payer: Player | None, payee: Player | None, amount: int, reason: str, what: str = "") -> None:
        """Moves cash, then applies any rule about cash. `what` follows "for", and is the reason unless given."""
        if amount:
            self.hand_over(payer, payee, amount, reason, what)
            self.after_payment()

    def hand_over(self, payer: Player | None, payee: Player | None, amount: int, reason: str, what: str = "") -> None:
        """Moves cash and nothing more, for when the outcome is already decided."""
        if not amount:
            return
        if payer:
            payer.cash -= amount
        if payee:
            payee.cash += amount
        whom = payee.name if payee else "the bank"
        who = f"{payer.name} pays {whom}" if payer else f"{whom} collects"
        self._events.append(
            {
                "kind": "payment",
                "text": f"{who} ${amount} for {what or reason}.",
                "payer": payer.seat if payer else None,
                "payee": payee.seat if payee else None,
                "amount": amount,
                "reason": reason,
            }
        )

    def end_turn(self) -> None:
        """Passes the turn to the next player still in, or ends the game at the round limit."""
        table = self.table
        later = [seat for seat, player in table.players.items() if seat > table.turn and not player.out]
        if not later:
            if table.round >= self.settings.round_limit:
                self._finish_on_worth()
            table.round += 1
        table.turn = later[0] if later else self.still_in()[0].seat
        self.begin_turn()

    def knock_out(self, player: Player, reason: str) -> None:
        """Marks a player as out, by `bankruptcy` or as `resigned`. The game ends if only one is left."""
        player.out = True
        player.jailed = False
        if reason == "bankruptcy":
            self.tell("bankrupt", player, f"{player.name} is bankrupt.")
        if len(left := self.still_in()) == 1:
            fate = "went bankrupt" if reason == "bankruptcy" else "resigned"
            self.finish(left, reason, f"{left[0].name} wins: {player.name} {fate}.")

    def finish(self, winners: Sequence[Player], reason: str, text: str) -> NoReturn:
        self.table.result = public.Result([player.seat for player in winners], reason, text)
        self._events.append({"kind": "result", "text": text})
        raise _GameOver

    def _play(self, dice: Dice, move: Callable[..., None], *args: object) -> list[Event]:
        self._dice, self._events = dice, []
        try:
            move(*args)
        except _GameOver:
            pass
        finally:
            self._dice = None
        self._menu = None
        return self._events

    def _start(self) -> None:
        self.table.round, self.table.turn = 1, min(self.table.players)
        self.tell("start", self.player, f"The game begins. {self.player.name} goes first.")
        self.deal()
        self.begin_turn()

    def _resign(self, player: Player) -> None:
        self.tell("resign", player, f"{player.name} resigns.")
        self.withdraw(player)

    def _place(self, player: Player, position: int, steps: int) -> None:
        player.position = position
        verb = "moves" if steps > 0 else "goes back" if steps else "is sent"
        text = f"{player.name} {verb} to {self.square_name(position)}."
        self._events.append({"kind": "move", "seat": player.seat, "text": text, "to": position, "steps": steps})

    def _finish_on_worth(self) -> NoReturn:
        best = max(self.worth(player) for player in self.still_in())
        winners = [player for player in self.still_in() if self.worth(player) == best]
        names = in_prose([player.name for player in winners])
        verb = "wins, with the highest worth" if len(winners) == 1 else "share the win, level on worth"
        self.finish(winners, "round_limit", f"{names} {verb} after round {self.table.round}: ${best}.")
