"""The state of a game as everyone sees it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from minipoly_shared.menu import Menu

Status: TypeAlias = Literal["waiting", "playing", "finished"]


@dataclass(slots=True)
class Player:
    """A taken seat. `kind` is `human`, `computer` or `expert`; `notes` are text for any client to show."""

    seat: int
    name: str
    kind: str
    cash: int
    worth: int
    position: int
    jailed: bool
    out: bool
    autopilot: bool
    notes: list[str]


@dataclass(slots=True)
class Deed:
    """An owned square. `level` is 1 for a renovation, 1 to 4 for houses and 5 for a hotel."""

    position: int
    owner: int
    level: int
    level_label: str
    mortgaged: bool
    rent: str


@dataclass(slots=True)
class Result:
    """How it ended. `reason` is `bankruptcy`, `cash_target`, `round_limit` or `resigned`."""

    winners: list[int]
    reason: str
    text: str


@dataclass(slots=True)
class State:
    """Everything that changes. Seats may have gaps, so find a player by seat, not by index."""

    status: Status
    round: int
    turn: int | None
    players: list[Player]
    deeds: list[Deed]
    panel: dict[str, str]
    menu: Menu | None
    result: Result | None
    next_game: str | None = None

    def player(self, seat: int) -> Player:
        """The player in that seat. Raises KeyError if it is empty."""
        for player in self.players:
            if player.seat == seat:
                return player
        raise KeyError(seat)
