"""One game with its seats, clock and dice: what each action does. Synchronous, with time passed in."""

import copy
from hashlib import sha256

import msgspec
from pydantic import TypeAdapter
from pydantic_core import to_json

from minipoly_server.rooms import founding, stored
from minipoly_server.rooms.deciding import decide, stand_in
from minipoly_server.rooms.stored import Occupant
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.registry import RULESETS, AnyGame
from minipoly_server.storage.store import Change, StoredGame
from minipoly_shared.actions import Action, Autopilot, Chat, Choose, Hurry, Rematch, Resign, Start
from minipoly_shared.codes import new_code
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Game
from minipoly_shared.menu import Choice, Menu
from minipoly_shared.messages import Update
from minipoly_shared.state import State
from minipoly_shared.text import look_alike

UPDATE = TypeAdapter(Update)
FULL_TIME_MENUS = 10  # After this many in a row, a seat's menus get a quarter of the time.


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Match:
    """An action either raises a Refusal and changes nothing, or returns events that `seal` makes an update of."""

    def __init__(self, game: StoredGame) -> None:
        self.terms = stored.read_terms(game.config)
        self.board = stored.read_board(game.board)
        self.seq = game.seq
        self.sealed_status = game.status
        self._sequel: StoredGame | None = None
        self._seats: dict[str, int] = {}  # By token, so that a right one is hashed only once.

        self._rules = RULESETS[self.terms.ruleset]
        self._setup = stored.read_setup(self.terms.ruleset, to_json(self.terms.settings), self.terms.board_toml)
        self.terms.board_toml = self._setup.board_toml  # The shared copy.
        table_type: type = self._rules.table_type
        self._progress = stored.progress_adapter(table_type).validate_json(game.state)
        draws = Draws(bytes.fromhex(self.terms.secret))
        self._dice = FairDice(draws, self._progress.entropy or "", self._progress.drawn)
        self.game = self._rules(self._setup, self._progress.table) if self._progress.table else self._seated()

    # What can be seen.

    def seat_of(self, token: str) -> int | None:
        if token not in self._seats:
            token_hash = hashed(token)
            for seat, occupant in self._progress.occupants.items():
                if occupant.token_hash == token_hash:
                    self._seats[token] = seat
        return self._seats.get(token)

    def state(self) -> State:
        progress = self._progress
        state = self.game.view(self.terms.kinds, progress.autopilot)
        state.next_game = progress.next_game
        if menu := state.menu:
            menu.id, menu.deadline = progress.menu_id, progress.deadline
        return state

    def describe(self, url: str) -> Game:
        return stored.describe(self.terms, self._progress, self.game.status, url)

    @property
    def menu_id(self) -> str:
        return self._progress.menu_id

    @property
    def next_game(self) -> str | None:
        return self._progress.next_game

    def computer_to_move(self) -> str | None:
        """The role of the computer that must answer the menu, if one must."""
        menu = self.game.menu
        return self._role(menu.seat) if menu else None

    def only_computers_play(self) -> bool:
        return self.game.status == "playing" and all(self._role(player.seat) for player in self.game.still_in())

    def game_copy(self) -> AnyGame:
        """A game for another thread to think about, while this one goes on."""
        return self._rules(self._setup, copy.deepcopy(self.game.table))

    # What can be done.

    def join(self, name: str, token: str, entropy: str) -> list[Event]:
        occupants = self._progress.occupants
        free = [seat for seat in range(len(self.terms.kinds)) if seat not in occupants]
        if self.game.status != "waiting":
            raise Refusal(ErrorCode.GAME_FULL, "This game has no free seat, but you can watch it.")
        if any(look_alike(name, occupant.name) for occupant in occupants.values()):
            raise Refusal(ErrorCode.NAME_TAKEN, f"Someone at this table is already called {name}; choose another name.")
        occupants[free[0]] = Occupant(name, hashed(token), entropy)
        self.game = self._seated()
        joined = self._news("join", free[0], "joins the game")
        return [joined] if free[1:] else [joined, *self.start()]

    def start(self) -> list[Event]:
        occupants, kinds = self._progress.occupants, self.terms.kinds
        _require(self.game.status == "waiting", "The game has already started.")
        _require(len(occupants) >= self._rules.min_players, f"It takes {self._rules.min_players} players to start.")
        entropy = ",".join(occupants[seat].entropy for seat in sorted(occupants) if kinds[seat] == "human")
        self._progress.entropy = self._dice.entropy = entropy
        self._progress.table = self.game.table
        return self.game.start(self._dice)

    def act(self, seat: int, action: Action, now: float) -> list[Event]:
        match action:
            case Choose():
                if self._standing(action.menu).seat != seat:
                    raise Refusal(ErrorCode.NOT_YOUR_MENU, "That menu is for another player.")
                return self._choose(seat, Choice(action.option, action.args), by="player")
            case Chat():
                return [{"kind": "chat", "seat": seat, "text": action.text}]
            case Start():
                return self.start()
            case Resign():
                return self._leave(seat) if self.game.status == "waiting" else self._resign(seat)
            case Autopilot():
                return self._set_autopilot(seat, action.on)
            case Hurry():
                return self._hurry(seat, action.menu, now)
            case Rematch():
                _require(self.game.status == "finished", "A rematch has to wait until the game is over.")
                if self.next_game is None:
                    self.make_sequel(new_code(), now)
                return [self._news("rematch", seat, "wants a rematch")]
        raise Refusal(ErrorCode.NOT_NOW, "That control is not on offer.")

    def answer_as_computer(self, menu_id: str, choice: Choice) -> list[Event]:
        """Void if, while the computer thought, the menu was answered or the person took the seat back."""
        seat = self._standing(menu_id).seat
        role = self.computer_to_move()
        if role is None:
            raise Refusal(ErrorCode.STALE_MENU, "The seat has been taken back.")
        try:
            return self._choose(seat, choice, by="computer")
        except Refusal:
            return self._choose(seat, stand_in(self.terms.code, self.game, role), by="computer")

    def make_sequel(self, code: str, now: float) -> None:
        """The rematch is stored together with the next update."""
        self._sequel = founding.sequel(self.terms, self.board, sorted(self._progress.occupants), code, now)
        self._progress.next_game = code

    def seal(self, events: list[Event], now: float) -> Change:
        """Numbers the events as the next update, and serialises it and the state."""
        progress, status = self._progress, self.game.status
        self.seq += 1
        progress.drawn = self._dice.drawn
        if not progress.menu_id and (menu := self.game.menu):
            self._open(menu, now)
        dice = None if status == self.sealed_status else stored.dice_proof(self.terms, progress, status)
        sequel, self._sequel, self.sealed_status = self._sequel, None, status
        vacant = status == "waiting" and not any(each.token_hash for each in progress.occupants.values())
        update = UPDATE.dump_json(Update(seq=self.seq, events=events, state=self.state(), dice=dice))
        return Change(self.terms.code, self.seq, status, vacant, now, msgspec.json.encode(progress), update, sequel)

    def _open(self, menu: Menu, now: float) -> None:
        """Gives a new menu its id, which is the number of the update that brought it, and its deadline."""
        progress = self._progress
        last_seat, in_a_row = progress.streak
        in_a_row = in_a_row + 1 if menu.seat == last_seat else 1
        progress.menu_id, progress.streak, progress.deadline = str(self.seq), (menu.seat, in_a_row), None
        if self.terms.turn_seconds and self.terms.kinds[menu.seat] == "human":
            progress.deadline = round(now + self.terms.turn_seconds / (1 if in_a_row <= FULL_TIME_MENUS else 4), 3)

    def _standing(self, menu_id: str) -> Menu:
        menu = self.game.menu
        if menu is None or menu_id != self._progress.menu_id:
            raise Refusal(ErrorCode.STALE_MENU, "That is not the menu that the game is waiting on.")
        return menu

    def _choose(self, seat: int, choice: Choice, by: str) -> list[Event]:
        events = self.game.choose(choice, self._dice)
        chosen: Event = {
            "kind": "choice",
            "seat": seat,
            "menu": self._progress.menu_id,
            "option": choice.option,
            "by": by,
        }
        if choice.args:
            chosen["args"] = dict(choice.args)
        self._progress.menu_id = ""
        return [chosen, *events]

    def _leave(self, seat: int) -> list[Event]:
        left = self._news("leave", seat, "leaves the table")
        del self._progress.occupants[seat]
        self._seats.clear()
        self.game = self._seated()
        return [left]

    def _resign(self, seat: int) -> list[Event]:
        before = self.game.ask() if self.game.menu else None  # Afresh: `state` has put an id on the game's own.
        events = self.game.resign(seat, self._dice)
        self._progress.autopilot = [each for each in self._progress.autopilot if each != seat]
        if self.game.menu != before:  # Another player's menu keeps its id and its deadline.
            self._progress.menu_id = ""
        return events

    def _set_autopilot(self, seat: int, on: bool) -> list[Event]:
        still_in = self.game.status == "playing" and not self.game.table.players[seat].out
        _require(still_in, "Autopilot is for a player who is still in a running game.")
        others = [each for each in self._progress.autopilot if each != seat]
        self._progress.autopilot = [*others, seat] if on else others
        return [self._news("autopilot", seat, "is on autopilot" if on else "takes the seat back")]

    def _hurry(self, seat: int, menu_id: str, now: float) -> list[Event]:
        menu, deadline = self._standing(menu_id), self._progress.deadline
        _require(menu.seat != seat, "That menu is your own to answer.")
        if deadline is None:
            raise Refusal(ErrorCode.NOT_NOW, "That menu has no deadline.")
        _require(now >= deadline, f"That menu has {deadline - now:.1f} s left.")
        hurried = self._news("hurry", seat, f"hurries {self._progress.occupants[menu.seat].name}")
        on_autopilot = self._set_autopilot(menu.seat, on=True)
        chosen, *events = self.answer_as_computer(menu_id, decide(self.terms.code, self.game, "autopilot"))
        return [chosen, hurried, *on_autopilot, *events]

    def _role(self, seat: int) -> str | None:
        if (kind := self.terms.kinds[seat]) != "human":
            return kind
        return "autopilot" if seat in self._progress.autopilot else None

    def _seated(self) -> AnyGame:
        return self._rules.seated(self._setup, {seat: each.name for seat, each in self._progress.occupants.items()})

    def _news(self, kind: str, seat: int, what: str) -> Event:
        return {"kind": kind, "seat": seat, "text": f"{self._progress.occupants[seat].name} {what}."}


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Refusal(ErrorCode.NOT_NOW, otherwise)
