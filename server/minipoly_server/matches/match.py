"""One game with its seats, clock and dice, and the steps that every feature of the table builds on."""

import copy
from hashlib import sha256

from pydantic_core import to_json

from minipoly_server.matches import stored
from minipoly_server.matches.computer import default_after_failure
from minipoly_server.matches.stored import Occupant
from minipoly_server.rules import frozen
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.frozen import FrozenUpdate
from minipoly_server.rules.registry import RULESETS, AnyGame
from minipoly_server.storage.store import Change, StoredGame
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event, make_event
from minipoly_shared.games import Game
from minipoly_shared.i18n import Param, Text, msg
from minipoly_shared.menu import Choice, Menu
from minipoly_shared.state import State
from minipoly_shared.text import look_alike, mention

FULL_TIME_MENUS = 10  # After this many in a row, a seat's menus get a quarter of the time.


class Match:
    """A step either raises a Refusal and changes nothing, or returns events to be passed to `make_change`."""

    def __init__(self, game: StoredGame) -> None:
        self.config = stored.read_config(game.config)
        self.board = stored.read_board(game.board)
        self.rules = RULESETS[self.config.ruleset]
        self.setup = stored.read_setup(self.config.ruleset, to_json(self.config.settings), self.config.board_toml)
        self.config.board_toml = self.setup.board_toml  # The same text, in the one copy that games share.
        self.progress = stored.read_progress(game.state, self.rules.table_type)
        self.seq = game.seq
        self.stored_status = game.status
        self.rematch: StoredGame | None = None  # A game to create together with the next update.
        self._seats: dict[str, int] = {}  # By token, so that a right one is hashed only once.
        draws = Draws(bytes.fromhex(self.config.secret))
        self.dice = FairDice(draws, self.progress.entropy or "", self.progress.drawn)
        self.game = self.rules(self.setup, self.progress.table) if self.progress.table else self._unstarted_game()

    # Reading.

    def seat_of(self, token: str) -> int | None:
        if token not in self._seats:
            token_hash = _hashed(token)
            for seat, occupant in self.progress.occupants.items():
                if occupant.token_hash == token_hash:
                    self._seats[token] = seat
        return self._seats.get(token)

    def name(self, seat: int) -> Text:
        return mention(seat, self.progress.occupants[seat].name)

    def free_seats(self) -> list[int]:
        return [seat for seat in range(len(self.config.kinds)) if seat not in self.progress.occupants]

    def state(self) -> State:
        progress = self.progress
        state = self.game.view(self.config.kinds, progress.autopilot)
        menu = state.menu and frozen.replace(state.menu, id=progress.menu_id, deadline=progress.deadline)
        shown: State = frozen.replace(state, menu=menu, next_game=progress.next_game)
        return shown

    def describe(self, url: str) -> Game:
        return stored.describe(self.config, self.progress, self.game.status, url)

    def standing_menu(self, menu_id: str) -> Menu:
        """The menu that the game is waiting on. Raises a Refusal unless it has this id."""
        menu = self.game.menu
        if menu is None or menu_id != self.progress.menu_id:
            raise Refusal(ErrorCode.STALE_MENU, msg("That is not the menu that the game is waiting on."))
        return menu

    def computer_role(self, seat: int) -> str | None:
        """`computer`, `expert` or `autopilot`, or None if a person is playing the seat."""
        if (kind := self.config.kinds[seat]) != "human":
            return kind
        return "autopilot" if seat in self.progress.autopilot else None

    def computer_to_move(self) -> str | None:
        """The role of the computer that must answer the menu, if one must."""
        menu = self.game.menu
        return self.computer_role(menu.seat) if menu else None

    def only_computers_play(self) -> bool:
        return self.game.status == "playing" and all(self.computer_role(each.seat) for each in self.game.still_in())

    def game_copy(self) -> AnyGame:
        """A game for another thread to think about, while this one goes on."""
        return self.rules(self.setup, copy.deepcopy(self.game.table))

    # Changing.

    def tell(self, kind: str, message_id: str, /, seat: int, **params: Param) -> Event:
        """An event about a seat, which the message calls `{player}`."""
        return make_event(kind, msg(message_id, player=self.name(seat), **params), {"seat": seat})

    def join(self, name: str, token: str, entropy: str) -> list[Event]:
        """Takes the lowest free seat. Taking the last one starts the game."""
        occupants = self.progress.occupants
        if self.game.status == "finished":
            raise Refusal(ErrorCode.GAME_FULL, msg("This game is over, but you can watch its replay."))
        if self.game.status == "playing":
            raise Refusal(ErrorCode.GAME_FULL, msg("This game has already started, but you can watch it."))
        if any(look_alike(name, occupant.name) for occupant in occupants.values()):
            reason = msg("Someone at this table is already called {name}; choose another name.", name=name)
            raise Refusal(ErrorCode.NAME_TAKEN, reason, field="name")
        seat, *still_free = self.free_seats()
        occupants[seat] = Occupant(name, _hashed(token), entropy)
        self.game = self._unstarted_game()
        joined = self.tell("join", "{player} joins the game.", seat)
        return [joined] if still_free else [joined, *self.start()]

    def vacate(self, seat: int) -> None:
        """Frees a seat before the start, and voids its token."""
        del self.progress.occupants[seat]
        self._seats.clear()
        self.game = self._unstarted_game()

    def start(self) -> list[Event]:
        occupants, kinds = self.progress.occupants, self.config.kinds
        entropy = ",".join(occupants[seat].entropy for seat in sorted(occupants) if kinds[seat] == "human")
        self.progress.entropy = self.dice.entropy = entropy
        self.progress.table = self.game.table
        return self.game.start(self.dice)

    def choose(self, seat: int, choice: Choice, by: str) -> list[Event]:
        """Answers the standing menu, which must be that seat's. `by` is `player` or `computer`."""
        events = self.game.choose(choice, self.dice)
        chosen: Event = {
            "kind": "choice",
            "seat": seat,
            "menu": self.progress.menu_id,
            "option": choice.option,
            "by": by,
        }
        if choice.args:
            chosen["args"] = dict(choice.args)
        self.close_menu()
        return [chosen, *events]

    def answer_as_computer(self, menu_id: str, choice: Choice) -> list[Event]:
        """Refused if, while the computer was thinking, the menu was answered or the person took the seat back."""
        seat = self.standing_menu(menu_id).seat
        role = self.computer_role(seat)
        if role is None:
            raise Refusal(ErrorCode.STALE_MENU, msg("The seat has been taken back."))
        try:
            return self.choose(seat, choice, by="computer")
        except Refusal:
            return self.choose(seat, default_after_failure(self.config.code, self.game, role), by="computer")

    def close_menu(self) -> None:
        """Ends the standing menu, so that the next one gets a new id and a new deadline."""
        self.progress.menu_id, self.progress.deadline = "", None

    def make_change(self, events: list[Event], now: float) -> Change:
        """Numbers the events as the next update, and serialises it and the private state for the store."""
        progress, status = self.progress, self.game.status
        self.seq += 1
        progress.drawn = self.dice.drawn
        if not progress.menu_id and (menu := self.game.menu):
            self._open_menu(menu, now)
        dice = None if status == self.stored_status else stored.dice_proof(self.config, progress, status)
        rematch, self.rematch, self.stored_status = self.rematch, None, status
        return Change(
            code=self.config.code,
            seq=self.seq,
            status=status,
            vacant=status == "waiting" and not any(each.token_hash for each in progress.occupants.values()),
            updated=now,
            state=stored.write_progress(progress),
            update=frozen.to_json(
                FrozenUpdate(type="update", seq=self.seq, events=events, state=self.state(), dice=dice)
            ),
            rematch=rematch,
        )

    def _open_menu(self, menu: Menu, now: float) -> None:
        progress = self.progress
        last_seat, in_a_row = progress.streak
        in_a_row = in_a_row + 1 if menu.seat == last_seat else 1
        progress.menu_id, progress.streak = str(self.seq), (menu.seat, in_a_row)
        if self.config.turn_seconds and self.config.kinds[menu.seat] == "human":
            progress.deadline = round(now + self.config.turn_seconds / (1 if in_a_row <= FULL_TIME_MENUS else 4), 3)

    def _unstarted_game(self) -> AnyGame:
        return self.rules.seated(self.setup, {seat: each.name for seat, each in self.progress.occupants.items()})


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
