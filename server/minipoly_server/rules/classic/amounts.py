"""The size of a board's amounts."""

from collections.abc import Sequence
from statistics import median_high
from typing import Annotated

from pydantic import Field

# Times a roll of 12 and a card's 1000, it is still a number that JavaScript holds exactly.
LARGEST = 100_000_000_000
USUAL_DIGITS = 3

Amount = Annotated[int, Field(ge=0, le=LARGEST)]
Price = Annotated[int, Field(ge=1, le=LARGEST)]


def digits_of(prices: Sequence[int]) -> int:
    """How large a board's money is: the digits of its middle price."""
    return len(str(median_high(prices))) if prices else USUAL_DIGITS


def scaled(usual: int, digits: int) -> int:
    """An amount that suits the usual board, in proportion to one whose middle price has that many digits."""
    return max(1, int(usual * 10**digits // 10**USUAL_DIGITS))


def half(amount: int) -> int:
    """Rounded down, but never to nothing."""
    return amount // 2 or amount
