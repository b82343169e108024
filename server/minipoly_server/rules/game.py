"""The interface of a ruleset, with what all of them share: turns, movement, payments and the end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NoReturn, Self, TypeVar

from minipoly_server.rules.answers import checked_args, checked_choice
from minipoly_server.rules.controls import Move, Play, RuleEntry, Wait
from minipoly_server.rules.dice import Dice
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.table import Ending, Player, Table
from minipoly_shared import state as public
from minipoly_shared.board import Board
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event, Facts, make_event
from minipoly_shared.games import Preset
from minipoly_shared.i18n import DOLLARS, Currency, Param, Text, cached_msg, joined, listed, money, msg, plural
from minipoly_shared.menu import Args, Choice, Menu

SettingsT = TypeVar("SettingsT", bound=Settings)
TableT = TypeVar("TableT", bound=Table)

BANK = None
FOR_SALARY, FOR_RESIGNING = msg("salary"), msg("resigning")


class _GameOver(Exception):
    """Unwinds a move at the moment that the game ends, so that no rule has to ask whether it has."""


class Game(ABC, Generic[SettingsT, TableT]):
    """One game under one ruleset: synchronous, with no I/O, clock or randomness of its own.

    `start`, `choose`, `use` and `resign` change `table` in place and return what happened. They raise a Refusal
    before they change anything. Dice are passed in for each move, so whoever holds a game cannot look ahead.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[Text]
    presets: ClassVar[Sequence[Preset]]
    default_preset: ClassVar[str] = "original"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    board_toml: ClassVar[str | None] = None  # The usual board, for a ruleset that takes a board file.
    has_controls: ClassVar[bool] = False
    settings_type: type[SettingsT]
    table_type: type[TableT]
    currency: Currency = DOLLARS
    least_id = 0  # For the next thing that needs an id, such as an offer. It is not stored.

    def __init__(self, setup: Setup[SettingsT], table: TableT) -> None:
        self.setup = setup
        self.settings = setup.settings
        self.table = table
        self.uses_controls: Callable[[int], bool] = lambda seat: False  # If not, the seat is asked through the menu.
        self.events: list[Event] = []  # Of the move in progress.
        self._dice: Dice | None = None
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

    @classmethod
    def settings_in(cls, board_toml: str) -> dict[str, int]:
        """The settings that a board file brings with it."""
        return {}

    @abstractmethod
    def ask(self) -> Menu:
        """Builds the menu that the game is waiting on."""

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
    def square(self, position: int) -> Text:
        """The square's name, for a sentence."""

    @abstractmethod
    def square_count(self) -> int: ...

    def deal(self) -> None:
        """Runs once, before the first turn."""

    def after_payment(self) -> None:
        """Runs after each change of cash."""

    def panel(self) -> dict[str, Text]:
        """Figures about the whole table, by title."""
        return {}

    def notes(self, player: Player) -> list[Text]:
        """Short remarks to show beside a player's name."""
        return []

    # What a ruleset that `has_controls` provides too.

    def controls(self, player: Player) -> Iterable[RuleEntry]:
        """What a player who is still in may do apart from answering the menu. The one list offers and validates."""
        return ()

    def make_move(self, play: Play, player: Player, args: Args) -> None:
        """Plays a control, and all that follows up to the next menu."""
        play(self, player, args)

    def subjects(self) -> Iterable[str]:
        """Names what controls are about just now. A subject's name changes whenever the subject does."""
        return ()

    def stage(self) -> object:
        """Stays equal for as long as the game waits for the same thing, whatever is done on the side."""
        return self.table.round, self.table.turn

    def wait(self) -> Wait | None:
        return None

    def offers(self) -> list[public.Offer]:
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

    @property
    def last_round(self) -> int:
        return self.table.round if self.table.time_is_up else self.settings.round_limit

    def start(self, dice: Dice, *, random_order: bool = False) -> list[Event]:
        return self._play(dice, self._start, random_order)

    def choose(self, choice: Choice, dice: Dice) -> list[Event]:
        menu = self.menu
        if menu is None:
            raise Refusal(ErrorCode.STALE_MENU, msg("There is no menu to answer."))
        return self._play(dice, self.answer, choice.option, checked_choice(menu, choice))

    def use(self, seat: int, choice: Choice, dice: Dice) -> list[Event]:
        """Uses one of the seat's controls, whose id is the choice's option."""
        player = self.table.players[seat]
        for move in self.controls(player) if self.status == "playing" and not player.out else ():
            if isinstance(move, Move) and move.control.id == choice.option:
                args = checked_args(move.control.fields, choice.args or {})
                return self._play(dice, self.make_move, move.play, player, args)
        raise Refusal(ErrorCode.NOT_NOW, msg("That is not something that you can do just now."))

    def resign(self, seat: int, dice: Dice) -> list[Event]:
        player = self.table.players[seat]
        if self.status != "playing" or player.out:
            raise Refusal(ErrorCode.NOT_NOW, msg("Only a player who is still in a running game can resign."))
        return self._play(dice, self._resign, player)

    def finish_now(self, dice: Dice, reason: str, *why: Text) -> list[Event]:
        """Ends a running game now. The richest player wins, and the result's text begins with any sentences `why`."""
        return self._play(dice, self._finish_on_worth, reason, *why)

    def rename(self, seat: int, name: str) -> None:
        self.table.players[seat].name, self._menu = name, None

    # What a ruleset is written with.

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.table.players[self.table.turn]

    def still_in(self) -> list[Player]:
        return [player for player in self.table.players.values() if not player.out]

    def place_in_round(self, seat: int) -> tuple[bool, int]:
        """Sorts seats into the order of their turns."""
        return seat < self.table.first, seat

    def tell(self, kind: str, message_id: str, /, player: Player, facts: Facts | None = None, **params: Param) -> None:
        """Adds an event about a player. The message and its parameters are as for `msg`."""
        self.announce(kind, msg(message_id, player=player, **params), {"seat": player.seat, **(facts or {})})

    def announce(self, kind: str, text: Text, facts: Facts) -> None:
        self.events.append(make_event(kind, text, facts))

    def roll(self, player: Player, count: int = 1) -> list[int]:
        """Throws six-sided dice for all to see."""
        dice = [self.draw(6) for _ in range(count)]
        text = cached_msg("{player} rolls {dice}.", player=player.mention, dice=listed(dice) if count > 1 else dice[0])
        self.announce("roll", text, {"seat": player.seat, "sides": 6, "dice": dice})
        return dice

    def draw(self, sides: int) -> int:
        """Draws from 1..sides. The next event must have its `sides` and `dice`, so that players can check it."""
        assert self._dice, "there are dice only during a move"
        return self._dice.roll(sides)

    def walk(self, player: Player, steps: int) -> None:
        """Moves a token along the board. Going forward past Go, or onto it, pays the salary."""
        laps, position = divmod(player.position + steps, self.square_count())
        self._place(player, position, steps)
        if laps > 0:
            self.pay(BANK, player, self.settings.salary, "salary", FOR_SALARY)

    def jump(self, player: Player, position: int) -> None:
        """Moves a token without passing Go."""
        self._place(player, position, 0)

    def pay(
        self,
        payer: Player | None,
        payee: Player | None,
        amount: int,
        reason: str,
        what: Text,
        facts: Facts | None = None,
    ) -> None:
        """Moves cash, then applies any rule about cash. `reason` is for programs; `what` follows "for" in the log."""
        if amount:
            self.hand_over(payer, payee, amount, reason, what, facts)
            self.after_payment()

    def hand_over(
        self,
        payer: Player | None,
        payee: Player | None,
        amount: int,
        reason: str,
        what: Text,
        facts: Facts | None = None,
    ) -> None:
        """Like `pay`, without the rules about cash: for when the outcome is already decided."""
        if not amount:
            return
        if payer:
            payer.cash -= amount
        if payee:
            payee.cash += amount
        payment: Facts = {
            "payer": payer.seat if payer else None,
            "payee": payee.seat if payee else None,
            "amount": amount,
            "reason": reason,
        }
        text = _payment_text(
            payer.mention if payer else None, payee.mention if payee else None, self.money(amount), what
        )
        self.announce("payment", text, payment | (facts or {}))

    def money(self, amount: int) -> Text:
        return money(amount, self.currency)

    def cannot_afford(self, player: Player, price: int) -> None:
        """Says that the player has too little cash for the square that they stand on."""
        facts: Facts = {"position": player.position, "amount": price}
        square = self.square(player.position)
        self.tell(
            "cannot_afford",
            "{player} cannot afford {price} to buy {square}.",
            player,
            facts,
            price=self.money(price),
            square=square,
        )

    def end_turn(self) -> None:
        """Passes the turn to the next player still in, or ends the game after its last round."""
        table, seats = self.table, [player.seat for player in self.still_in()]
        following = next((seat for seat in seats if seat > table.turn), seats[0])
        if self.place_in_round(following) <= self.place_in_round(table.turn):
            if table.round >= self.last_round:
                self._finish_on_worth("time_limit" if table.time_is_up else "round_limit")
            table.round += 1
        table.turn = following
        self.begin_turn()

    def knock_out(self, player: Player, reason: str) -> None:
        """Marks a player as out, by `bankruptcy` or as `resigned`. The game ends if only one is left."""
        player.out = True
        player.jailed = False
        self.table.went_out.append(player.seat)
        if reason == "bankruptcy":
            self.tell("bankrupt", "{player} is bankrupt.", player)
        if len(left := self.still_in()) > 1:
            return
        if reason == "bankruptcy":
            self.finish(left, reason, msg("{winner} wins: {player} went bankrupt.", winner=left[0], player=player))
        self.finish(left, reason, msg("{winner} wins: {player} resigned.", winner=left[0], player=player))

    def finish(self, winners: Sequence[Player], reason: str, text: Text) -> NoReturn:
        self.table.result = Ending([player.seat for player in winners], reason, text.english, text.i18n)
        self.announce("result", text, {})
        raise _GameOver

    def _play(self, dice: Dice, move: Callable[..., None], *args: object) -> list[Event]:
        self._dice, self.events = dice, []
        try:
            move(*args)
        except _GameOver:
            pass
        finally:
            self._dice = None
        self._menu = None
        return self.events

    def _start(self, random_order: bool) -> None:
        table, players = self.table, self.still_in()
        table.round, table.turn = 1, players[0].seat
        if random_order:
            drawn = self.draw(len(players))
            table.first = table.turn = players[drawn - 1].seat
            self.tell("order", "The dice pick {player}.", self.player, {"sides": len(players), "dice": [drawn]})
        self.tell("start", "The game begins. {player} goes first.", self.player)
        self.deal()
        self.begin_turn()

    def _resign(self, player: Player) -> None:
        self.tell("resign", "{player} resigns.", player)
        self.withdraw(player)

    def _place(self, player: Player, position: int, steps: int) -> None:
        player.position = position
        name, square = player.mention, self.square(position)
        if steps > 0:
            text = cached_msg("{player} moves to {square}.", player=name, square=square)
        elif steps < 0:
            text = msg("{player} goes back to {square}.", player=name, square=square)
        else:
            text = msg("{player} is sent to {square}.", player=name, square=square)
        self.announce("move", text, {"seat": player.seat, "to": position, "steps": steps})

    def _finish_on_worth(self, reason: str, *why: Text) -> NoReturn:
        best = max(self.worth(player) for player in self.still_in())
        winners = [player for player in self.still_in() if self.worth(player) == best]
        text = plural(
            "{winners} wins, with the highest worth after round {round}: {worth}.",
            "{winners} share the win, level on worth after round {round}: {worth}.",
            count=len(winners),
            winners=listed(winners),
            round=self.table.round,
            worth=self.money(best),
        )
        self.finish(winners, reason, joined([*why, text], "sentences") if why else text)


def _payment_text(payer: Text | None, payee: Text | None, amount: Text, what: Text) -> Text:
    if payer and payee:
        return cached_msg(
            "{payer} pays {payee} {amount} for {what}.", payer=payer, payee=payee, amount=amount, what=what
        )
    if payer:
        return cached_msg("{payer} pays the bank {amount} for {what}.", payer=payer, amount=amount, what=what)
    assert payee
    return cached_msg("{payee} collects {amount} for {what}.", payee=payee, amount=amount, what=what)
