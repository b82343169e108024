"""Dice, with their pips."""

from collections.abc import Sequence

from rich.text import Text

from minipoly_client.fullscreen.art.palette import PAPER, solid

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(values: Sequence[int], height: int) -> list[Text]:
    """The dice side by side, as large as `height` lines allow."""
    faces = [_face(value, height) for value in values]
    return [Text("  ").join(row) for row in zip(*faces, strict=True)]


def _face(value: int, height: int) -> list[Text]:
    if height < 3:
        return [Text.assemble((f" {value} ", solid(PAPER)))]
    rows = _PIPS.get(value, ("     ", f"{value:^5}", "     "))
    if height < 5:
        return [Text.assemble((f" {row} ", solid(PAPER))) for row in rows]
    middle = [Text.assemble((f"  {row}  ", solid(PAPER))) for row in rows]
    return [Text.assemble(("▗▄▄▄▄▄▄▄▖", PAPER)), *middle, Text.assemble(("▝▀▀▀▀▀▀▀▘", PAPER))]
