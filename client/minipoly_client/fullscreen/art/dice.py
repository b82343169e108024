"""Dice, with their pips."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from minipoly_client.fullscreen.art.styles import INK, seat_colour, solid

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


class Throw(NamedTuple):
    seat: int
    values: Sequence[int]


def dice(throw: Throw, height: int) -> list[Text]:
    """The dice side by side, in their thrower's colour, as large as `height` lines allow."""
    faces = [_face(value, seat_colour(throw.seat), height) for value in throw.values]
    return [Text("  ").join(row) for row in zip(*faces, strict=True)]


def _face(value: int, colour: str, height: int) -> list[Text]:
    if height < 3:
        return [Text.assemble((f" {value} ", solid(colour, INK)))]
    rows = _PIPS.get(value, ("     ", f"{value:^5}", "     "))
    if height < 5:
        return [Text.assemble((f" {row} ", solid(colour, INK))) for row in rows]
    middle = [Text.assemble((f"  {row}  ", solid(colour, INK))) for row in rows]
    return [Text.assemble(("▗▄▄▄▄▄▄▄▖", colour)), *middle, Text.assemble(("▝▀▀▀▀▀▀▀▘", colour))]
