"""The middle of the board: the dice, the ruleset's panel and, given room, the logo and a title deed."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.deed_card import deed_card
from minipoly_client.fullscreen.art.styles import CHALK, GOLD, INK, MUTED, literal, seat_colour, solid
from minipoly_shared.board import Square

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
CARD_WIDTH = 34
GAP = 4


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


def stage(table: Table, thrown: Throw | None, landed_on: Square | None, width: int, height: int) -> Text:
    card = deed_card(landed_on, table.state, CARD_WIDTH) if landed_on else []
    if len(card) > height or width < CARD_WIDTH + GAP + pixels.LOGO_WIDTH + 2:
        card = []
    left = pixels.LOGO_WIDTH + GAP if card else width
    lines = _centred(_centrepiece(table, thrown, left, height), left, height)
    if card:
        beside = _centred(card, CARD_WIDTH + GAP, height)
        lines = _centred([one + other for one, other in zip(lines, beside, strict=True)], width, height)
    return Text("\n", no_wrap=True).join(lines)


def _centrepiece(table: Table, throw: Throw | None, width: int, height: int) -> list[Text]:
    panel = [literal(f"{name} ", MUTED) + literal(value, "bold") for name, value in table.panel.items()]
    if len(panel) > 1 and height - len(panel) < 3 and sum(line.cell_len + 2 for line in panel) <= width + 2:
        panel = [Text("  ").join(panel)]
    room = height - len(panel)
    if throw and room < 3:
        room = min(height, 3)
    thrown = dice(throw, room) if throw else []
    spare = room - len(thrown)
    title = []
    if spare > pixels.LOGO_HEIGHT and width >= pixels.LOGO_WIDTH + GAP:
        title = [*pixels.logo().split(), Text()]
    elif spare >= 2 or not thrown:
        title = [Text.assemble(("M I N I ", f"bold {CHALK}"), ("P O L Y", f"bold {GOLD}"))]
    return [*title, *thrown, *panel]


def _centred(lines: list[Text], width: int, height: int) -> list[Text]:
    above = max(height - len(lines), 0) // 2
    padded = [Text() for _ in range(above)] + lines + [Text() for _ in range(height)]
    for line in padded[:height]:
        line.align("center", width)
    return padded[:height]
