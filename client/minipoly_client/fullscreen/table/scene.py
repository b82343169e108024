"""All that a game's screen draws, at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass

from minipoly_shared.board import Board
from minipoly_shared.games import Game, Ruleset
from minipoly_shared.menu import Menu
from minipoly_shared.messages import Presence
from minipoly_shared.state import Player, State


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    """`seats` are those played at this keyboard, and `outage` says why the line is down, while it is."""

    game: Game
    ruleset: Ruleset | None
    board: Board
    state: State
    seats: Sequence[int] = ()
    presence: Presence | None = None
    outage: str = ""
    seconds_left: float | None = None
    free_seats: int = 0
    can_start: bool = False
    can_hurry: bool = False
    on_autopilot: bool = False

    @property
    def decider(self) -> Player | None:
        return self.state.player(self.state.menu.seat) if self.state.menu else None

    @property
    def own_menu(self) -> Menu | None:
        """The standing menu, if it is for someone here. It stays until the server has taken the answer."""
        decider = self.decider
        return self.state.menu if decider and decider.seat in self.seats and not decider.autopilot else None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a finished game's record shows. `dice_ok` is None if it could not be fetched."""

    worths: dict[int, list[int]]
    dice_ok: bool | None
    verdict: str
