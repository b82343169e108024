"""The board, as a client draws it."""

from dataclasses import dataclass, field


@dataclass(slots=True, kw_only=True)
class Square:
    """One square. `text` says in a line what it does, and `details` is its full table of rents.

    `rent` is the bare rent in a few characters, and `colour` is `#rrggbb`.
    """

    position: int
    name: str
    kind: str
    row: int
    column: int
    price: int | None = None
    rent: str | None = None
    colour: str | None = None
    text: str = ""
    details: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Board:
    """Squares on a grid, in the order of play. Row 0 is the top."""

    rows: int
    columns: int
    squares: list[Square]
