"""Small pictures, drawn two pixels to a character cell: the logo, the squares' emblems and QR codes."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from minipoly_client.fullscreen.art.styles import CHALK, GOLD

_MINI = (
    "#...# # #..# #",
    "##.## # ##.# #",
    "#.#.# # #.## #",
    "#...# # #..# #",
    "#...# # #..# #",
)
_POLY = (
    " ###. .##. #... #...#",
    " #..# #..# #... .#.#.",
    " ###. #..# #... ..#..",
    " #... #..# #... ..#..",
    " #... .##. #### ..#..",
)
LOGO_WIDTH, LOGO_HEIGHT = len(_MINI[0] + _POLY[0]), 3

# By a square's kind: one character, and a picture for when there is room. Other kinds go without.
_EMBLEMS = {
    "go": ("»", "##..##... .##..##.. ..##..##. ..##..##. .##..##.. ##..##..."),
    "street": ("", "....#.... ..#####.. ######### .#######. .###.#.#. .###.###."),
    "railroad": ("", ".#...#### .#...#..# ######### ######### #########  .##...##."),
    "utility": ("", "....###.. ...###... ..######. ....###.. ...##.... ..#......"),
    "chance": ("?", "..#####.. .##...##. .....##.. ....##... ......... ....##..."),
    "chest": ("▣", ".#######. ######### ....#.... ####.#### ######### #########"),
    "jail": ("╫╫╫", "######### #.#.#.#.# #.#.#.#.# #.#.#.#.# #.#.#.#.# #########"),
    "go_to_jail": ("→╫╫", "....##### .#..#.#.# ###.#.#.# .#..#.#.# ....#.#.# ....#####"),
    "free_parking": ("P", "..#####.. ..##..##. ..##..##. ..#####.. ..##..... ..##....."),
    "bonus": ("+", "...###... ...###... ######### ######### ...###... ...###..."),
    "tax": ("%", "...#.#... ...###... ..#####.. .#######. .#######. ..#####.."),
}
EMBLEM_WIDTH, EMBLEM_HEIGHT = 9, 3


def blocks(rows: Sequence[str]) -> list[str]:
    """Half-block characters for a bitmap in which `#` is ink."""
    return [
        "".join(" ▄▀█"[2 * (top == "#") + (bottom == "#")] for top, bottom in zip_longest(upper, lower))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def logo(*, large: bool = False) -> Text:
    draw = _doubled if large else blocks
    rows = zip(draw(_MINI), draw(_POLY), strict=True)
    return Text("\n").join(Text.assemble((mini, CHALK), (poly, GOLD)) for mini, poly in rows)


def _doubled(rows: Sequence[str]) -> list[str]:
    return ["".join("██" if pixel == "#" else "  " for pixel in row) for row in rows]


def sign(kind: str) -> str:
    return _EMBLEMS.get(kind, ("", ""))[0]


def emblem(kind: str) -> list[str]:
    return blocks(_EMBLEMS.get(kind, ("", ""))[1].split())


def qr_code(link: str) -> Text | None:
    """The link as a QR code, or None if it is too long for one.

    The ink is the light modules, so that the code also scans on a dark terminal under NO_COLOR.
    """
    import segno  # Only a waiting room needs it.

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return None
    rows = ["".join("." if dark else "#" for dark in row) for row in code.matrix_iter(border=2)]
    return Text.assemble(("\n".join(blocks(rows)), "#ffffff on #000000"))
