"""Who owns what, as one 9-digit integer: the game keeps no other record.

The nth digit from the right is position n: 0 for the bank, 1 or 2 for seat 0 or 1, and 3 or 4 for the same
seats once the house is renovated.
"""

DIGITS = 9
RENOVATED = 2  # What a renovation adds to a digit.

_PLACE_VALUE: dict[int, int] = {position: 10 ** (position - 1) for position in range(1, DIGITS + 1)}


def owner(ownership: int, position: int) -> int | None:
    digit = _digit(ownership, position)
    return (digit - 1) % 2 if digit else None


def is_renovated(ownership: int, position: int) -> bool:
    return _digit(ownership, position) > RENOVATED


def held_by(ownership: int, seat: int) -> list[int]:
    return [position for position in range(1, DIGITS + 1) if owner(ownership, position) == seat]


def after_buying(ownership: int, position: int, seat: int) -> int:
    return ownership + (seat + 1) * _PLACE_VALUE[position]


def after_renovating(ownership: int, position: int) -> int:
    return ownership + RENOVATED * _PLACE_VALUE[position]


def after_selling(ownership: int, position: int) -> int:
    return ownership - _digit(ownership, position) * _PLACE_VALUE[position]


def _digit(ownership: int, position: int) -> int:
    return ownership // _PLACE_VALUE[position] % 10
