"""The part of a game's stored state that every ruleset has."""

from dataclasses import dataclass

from minipoly_shared.state import Result


@dataclass(slots=True)
class Player:
    seat: int
    name: str
    cash: int
    position: int = 0
    jailed: bool = False
    out: bool = False


@dataclass(slots=True, kw_only=True)
class Table:
    """Plain data that pydantic stores as JSON. A ruleset adds its own fields, each with a default."""

    players: dict[int, Player]  # By seat, in seat order. Seats may have gaps.
    round: int = 0  # 0 until the game starts.
    turn: int = 0
    result: Result | None = None
