"""One game with its seats, clock and dice, and the steps that every feature of the table builds on."""

import copy
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from minipoly_server.computers import remarks
from minipoly_server.matches import countdown, stored
from minipoly_server.matches.computer import default_after_failure
from minipoly_server.matches.hosting import NO_SEAT, Hosting, hashed
from minipoly_server.matches.stored import Occupant, Progress
from minipoly_server.matches.vote_menu import vote_menu
from minipoly_server.rules import frozen
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.frozen import FrozenUpdate
from minipoly_server.rules.registry import RULESETS, AnyGame
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.view import view_of
from minipoly_server.storage.clubs import ClubResult
from minipoly_server.storage.store import Change, Rewrite, StoredGame
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event, make_event
from minipoly_shared.games import Game
from minipoly_shared.i18n import Param, Text, msg
from minipoly_shared.menu import Choice, Menu
from minipoly_shared.state import Countdown, Player, State
from minipoly_shared.text import mention

FULL_TIME_MENUS = 10  # After this many in a row, a seat's menus get a quarter of the time.
RANDOM_DIGITS = 9  # At the end of a menu's id.
ALWAYS_FULL_TIME = ("draft", "offer")  # Kinds of menu that take thought, and that the rules allow only a few of.


class Match:
    """A step either raises a Refusal and changes nothing, or returns events to be passed to `make_change`."""

    def __init__(self, game: StoredGame) -> None:
        self.config = stored.read_config(game.config)
        self.board = stored.read_board(game.board)
        self.rules = RULESETS[self.config.ruleset]
        self.setup = stored.read_setup(self.config.ruleset, to_json(self.config.settings), self.config.board_toml)
        self.config.board_toml = self.setup.board_toml  # The same text, in the one copy that games share.
        self.advice: tuple[int, Text] | None = None  # A hint that was worked out ahead, after the update it is for.
        self._stored_config, self._stored_board = self.config, self.board
        self.rematch: StoredGame | None = None  # A game to create together with the next update.
        self.club_result: ClubResult | None = None  # Likewise.
        self._draws = Draws(bytes.fromhex(self.config.secret))
        self.resume_from(game)

    def resume_from(self, latest: StoredGame | Change) -> None:
        """Takes on a stored state of this game, whose config must still be the same."""
        self.progress = stored.read_progress(latest.state, self.rules.table_type)
        self.seq, self.stored_status, self.updated = latest.seq, latest.status, latest.updated
        self.dice = FairDice(self._draws, self.progress.entropy or "", self.progress.drawn)
        self.game = self.rules(self.setup, self.progress.table) if self.progress.table else self._unstarted_game()
        self.game.uses_controls = partial(_uses_controls, self.progress)

    # Reading.

    def seat_of(self, token: str) -> int | None:
        """NO_SEAT for the token of a creator who has no seat, and None for one that is void."""
        token_hash, hosting = hashed(token), self.progress.hosting
        if hosting and hosting.token_hash == token_hash:
            return hosting.creator
        for seat, occupant in self.progress.occupants.items():
            if token_hash == occupant.token_hash or token_hash in occupant.more_hashes:
                return seat
        return None

    @property
    def hosting(self) -> Hosting:
        """Of a game that is known to be hosted."""
        assert self.progress.hosting
        return self.progress.hosting

    def name(self, seat: int) -> Text:
        return mention(seat, self.progress.occupants[seat].name)

    def free_seats(self) -> list[int]:
        return [seat for seat in range(len(self.config.kinds)) if seat not in self.progress.occupants]

    def played_by(self, seat: int) -> str:
        """`human`, `computer` or `expert`. The host may have made it another than the seat's kind."""
        return self.progress.occupants[seat].played_by or self.config.kinds[seat]

    def people(self) -> list[int]:
        """The seats of the people who are still in, whether or not they are connected or on autopilot."""
        return [player.seat for player in self.game.still_in() if self.played_by(player.seat) == "human"]

    def clock_time(self, now: float) -> float:
        """The time to hold against a deadline. It stands still during a pause."""
        return self.progress.pause.began if self.progress.pause else now

    @property
    def deadline(self) -> float | None:
        """The standing menu's, unless the game is paused."""
        return None if self.progress.pause else self.progress.deadline

    @property
    def menu(self) -> Menu | None:
        """The standing menu: the rules' own, unless a vote has to be put to someone as a menu."""
        vote, players = self.progress.vote, self.game.table.players
        if vote and vote.asking is not None:
            return vote_menu(players[vote.asking], proposer=players[vote.agreed[0]])
        return self.game.menu

    def state(self) -> State:
        progress, hosting, menu = self.progress, self.progress.hosting, self.menu
        state: State = frozen.replace(
            view_of(self.game, self.config.kinds, progress.autopilot),
            menu=menu and frozen.replace(menu, id=progress.menu_id, deadline=self.deadline),
            next_game=progress.next_game,
            paused=progress.pause is not None,
            ends_at=None if progress.pause else progress.ends_at,
        )
        if (running := progress.countdown) and not progress.pause:
            state = frozen.replace(state, countdown=Countdown(running.kind, running.ends, running.seconds))
        if hosting:
            state = frozen.replace(
                state,
                players=[*map(self._as_played_now, state.players)],
                host=None if hosting.host == NO_SEAT else hosting.host,
                spectator_chat=hosting.spectator_chat,
            )
        return state

    def describe(self, url: str) -> Game:
        return stored.describe(self.config, self.progress, self.game.status, url)

    @property
    def menu_seq(self) -> int:
        """The number of the update that brought the standing menu. The first release's ids are that number alone."""
        return int(self.progress.menu_id[:-RANDOM_DIGITS] or self.progress.menu_id)

    def standing_menu(self, menu_id: str) -> Menu:
        """The menu that the game is waiting on. Raises a Refusal unless it has this id."""
        menu = self.menu
        if menu is None or menu_id != self.progress.menu_id:
            raise Refusal(ErrorCode.STALE_MENU, msg("That is not the menu that the game is waiting on."))
        return menu

    def computer_role(self, seat: int) -> str | None:
        """`computer`, `expert` or `autopilot`, or None if a person is playing the seat."""
        if (kind := self.played_by(seat)) != "human":
            return kind
        return "autopilot" if seat in self.progress.autopilot else None

    def computer_to_move(self) -> str | None:
        """The role of the computer that must answer the menu, if one must."""
        menu = self.menu
        return self.computer_role(menu.seat) if menu and not self.progress.pause else None

    def gives_a_moment(self, now: float) -> bool:
        """Whether the computer that has the menu must wait, so that a person can use what they have just bought."""
        running = self.progress.countdown
        return running is not None and running.kind == "moment" and now < running.ends

    def only_computers_play(self) -> bool:
        return self.game.status == "playing" and all(self.computer_role(each.seat) for each in self.game.still_in())

    def game_copy(self) -> AnyGame:
        """A game for another thread to think about, while this one goes on."""
        return self.rules(self.setup, copy.deepcopy(self.game.table))

    # Changing.

    def tell(self, kind: str, message_id: str, /, seat: int, **params: Param) -> Event:
        """An event about a seat, which the message calls `{player}`."""
        return make_event(kind, msg(message_id, player=self.name(seat), **params), {"seat": seat})

    def set_occupant(self, seat: int, occupant: Occupant | None) -> None:
        """Fills a seat, or before the start frees it. The tokens of whoever sat there are void."""
        occupants = self.progress.occupants
        if occupant:
            occupants[seat] = occupant
            occupant.since = self.seq + 1
            self.progress.people_seated += occupant.token_hash is not None
        else:
            del occupants[seat]
        self.progress.autopilot = [each for each in self.progress.autopilot if each != seat]
        if self.game.status == "waiting":
            self.game = self._unstarted_game()
        elif occupant:
            self.game.rename(seat, occupant.name)

    def reconfigure(self, **changes: object) -> None:
        """Changes fields of the config, before the start."""
        self.config = replace(self.config, format=stored.FORMAT, **changes)  # type: ignore[arg-type]

    def change_setup(self, setup: Setup[Settings]) -> None:
        """Changes the house rules, before the start."""
        self.reconfigure(settings=setup.settings.model_dump(mode="json"))
        self.setup, self.board = setup, self.rules.board(setup)
        self.game = self._unstarted_game()

    def start(self, now: float) -> list[Event]:
        config, progress = self.config, self.progress
        people = [seat for seat in sorted(progress.occupants) if config.kinds[seat] == "human"]
        progress.entropy = self.dice.entropy = ",".join(progress.occupants[seat].entropy for seat in people)
        progress.table, self.game.uses_controls = self.game.table, partial(_uses_controls, progress)
        progress.ends_at = round(now + 60 * config.minutes, 3) if config.minutes else None
        return self.game.start(self.dice, random_order=config.order == "random")

    def choose(self, seat: int, choice: Choice, by: str) -> list[Event]:
        """Answers the rules' menu, which must be that seat's. `by` is `player` or `computer`."""
        events = self.game.choose(choice, self.dice)
        return [self.note_choice(seat, choice, by), *events]

    def note_choice(self, seat: int, choice: Choice, by: str) -> Event:
        """Ends the standing menu, and returns the event that says how it was answered."""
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
        return chosen

    def answer_as_computer(self, menu_id: str, choice: Choice) -> list[Event]:
        """Refused if the menu was answered, the game paused or the seat taken back while the computer thought."""
        seat = self.standing_menu(menu_id).seat
        role = self.computer_to_move()
        if role is None:
            raise Refusal(ErrorCode.STALE_MENU, msg("The seat has been taken back, or the game paused."))
        try:
            return [*self.choose(seat, choice, by="computer"), *remarks.of(choice)]
        except Refusal:
            return self.choose(seat, default_after_failure(self.config.code, self.game, role), by="computer")

    def move_aside(self, move: Callable[[], list[Event]]) -> list[Event]:
        """Makes a move that does not answer the standing menu.

        The menu keeps its id while its options stay the same, and its deadline while it waits for the same thing.
        """
        before, stage = self.menu, self.game.stage()
        events = move()
        after = self.menu
        if not (before and after) or after.seat != before.seat or (after != before and self.game.stage() != stage):
            self.close_menu()
        elif after.options != before.options:
            self.progress.menu_id = _new_menu_id(self.seq + 1)
        return events

    def close_menu(self) -> None:
        """Ends the standing menu, so that the next one gets a new id and a new deadline."""
        self.progress.menu_id, self.progress.deadline = "", None

    def start_clock(self, now: float, share: float = 1) -> None:
        """Gives the standing menu that share of the time for one choice, if the game has a clock."""
        if self.config.turn_seconds:
            self.progress.deadline = round(self.clock_time(now) + share * self.config.turn_seconds, 3)

    def postpone(self, seconds: float) -> None:
        """Moves every deadline, for time that must count against nobody."""
        progress = self.progress
        progress.deadline = progress.deadline and round(progress.deadline + seconds, 3)
        progress.ends_at = progress.ends_at and round(progress.ends_at + seconds, 3)
        if progress.countdown:
            progress.countdown.ends = round(progress.countdown.ends + seconds, 3)

    def make_change(self, events: list[Event], now: float) -> Change:
        """Numbers the events as the next update, and serialises it and the private state for the store."""
        progress, status = self.progress, self.game.status
        self.seq += 1
        self.updated, progress.drawn = now, self.dice.drawn
        if not progress.menu_id and (menu := self.menu):
            self._open_menu(menu, now)
        if self.game.has_controls:
            self._follow_the_rules(now)
        was_being_set_up = progress.hosting and self.stored_status == "waiting"
        update = FrozenUpdate(
            type="update",
            seq=self.seq,
            events=events,
            state=self.state(),
            dice=None if status == self.stored_status else stored.dice_proof(self.config, progress, status),
            setup=to_jsonable_python(stored.describe_setup(self.config, progress)) if was_being_set_up else None,
            board=None if self.board is self._stored_board else to_jsonable_python(self.board),
        )
        rematch, self.rematch, self.stored_status = self.rematch, None, status
        club_result, self.club_result = self.club_result, None
        return Change(
            code=self.config.code,
            seq=self.seq,
            status=status,
            vacant=status == "waiting" and not any(each.token_hash for each in progress.occupants.values()),
            updated=now,
            state=stored.write_progress(progress),
            update=frozen.to_json(update),
            rematch=rematch,
            club_result=club_result,
            rewrite=None if self.config is self._stored_config else self._rewrite(),
        )

    def _rewrite(self) -> Rewrite:
        self._stored_config, self._stored_board = self.config, self.board
        return Rewrite(stored.write_config(self.config), stored.write_board(self.board))

    def _as_played_now(self, player: Player) -> Player:
        """To a client of the first release, a person's seat that a computer plays is on autopilot."""
        if not (played_by := self.progress.occupants[player.seat].played_by):
            return player
        shown: Player = frozen.replace(player, played_by=played_by, autopilot=player.autopilot or played_by != "human")
        return shown

    def _open_menu(self, menu: Menu, now: float) -> None:
        progress = self.progress
        last_seat, in_a_row = progress.streak
        in_a_row = in_a_row + 1 if menu.seat == last_seat else 1
        progress.menu_id, progress.streak = _new_menu_id(self.seq), (menu.seat, in_a_row)
        if self.played_by(menu.seat) == "human":
            self.start_clock(now, share=1 if in_a_row <= FULL_TIME_MENUS or menu.kind in ALWAYS_FULL_TIME else 1 / 4)

    def _follow_the_rules(self, now: float) -> None:
        """Notes when each subject of the ruleset's controls began, and times the wait that it asks for."""
        game, progress = self.game, self.progress
        progress.subjects = {name: progress.subjects.get(name, self.seq) for name in game.subjects()}
        wait = game.wait() if game.menu else None
        if wait and wait.kind != "auction" and not self.computer_role(game.table.turn):
            wait = None  # A person rolls when they like.
        progress.countdown = countdown.timed(wait, progress.countdown, self.config, self.clock_time(now))

    def _unstarted_game(self) -> AnyGame:
        return self.rules.seated(self.setup, {seat: each.name for seat, each in self.progress.occupants.items()})


def _uses_controls(progress: Progress[Any], seat: int) -> bool:
    """Whether a person with controls is playing the seat."""
    occupant = progress.occupants[seat]
    return occupant.uses_controls and occupant.played_by in (None, "human") and seat not in progress.autopilot


def _new_menu_id(seq: int) -> str:
    """With random digits, because after a backup is restored the updates' numbers are used again. It is public."""
    return f"{seq}{random.randrange(10**RANDOM_DIGITS):0{RANDOM_DIGITS}}"
