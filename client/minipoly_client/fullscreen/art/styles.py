"""The colours of the table, and text in them.

Textual reads a plain `str` as markup, so text from elsewhere is handed to it as a `Text`, built here.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text
from textual.color import Color, ColorParseError
from textual.theme import Theme

from minipoly_client.core.shapes import token
from minipoly_client.text import displayable, isolated

if TYPE_CHECKING:
    from minipoly_shared.state import Player

NIGHT, PANEL, FELT, FELT_LINE = "#0f1d1a", "#162925", "#17493b", "#3f7d69"
PAPER, PLAIN_BAND, INK, FADED_INK = "#f5eedb", "#cbbd94", "#22201b", "#6b6350"
CHALK, MUTED, GOLD, GAIN, LOSS = "#ece7d8", "#93aaa1", "#f2c14e", "#7ddc9a", "#ff8a7a"

THEME = Theme(
    name="minipoly",
    primary=GOLD,
    secondary=FELT_LINE,
    accent=GOLD,
    foreground=CHALK,
    background=NIGHT,
    surface=PANEL,
    panel=FELT,
    success=GAIN,
    warning=GOLD,
    error=LOSS,
    variables={
        "block-cursor-foreground": INK,
        "block-cursor-background": GOLD,
        "footer-background": NIGHT,
        "footer-description-foreground": MUTED,
        "scrollbar": FELT_LINE,
        "scrollbar-background": NIGHT,
        "text-muted": MUTED,
    },
)

_SEAT_COLOURS = ("#ff7a6b", "#62b6ff", "#ffd84d", "#66e094", "#cf9bff", "#ff94cc", "#55e0d8", "#ffab52")


def seat_colour(seat: int) -> str:
    return _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]


def square_colour(colour: str | None) -> str:
    """A square's own colour, or the plain one if it has none that can be read."""
    try:
        return Color.parse(colour or PLAIN_BAND).hex6
    except ColorParseError:
        return PLAIN_BAND


def blend(colour: str, other: str, amount: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), amount).hex6


def on_dark(colour: str) -> str:
    """The colour, lightened if it would be lost on a panel."""
    return colour if Color.parse(colour).brightness > 0.3 else blend(colour, PAPER, 0.35)


@lru_cache(maxsize=256)
def solid(background: str, ink: str | None = None) -> Style:
    """Bold text on a block of colour. It is written as reverse video, so it is still a block under NO_COLOR."""
    ink = ink or (INK if Color.parse(background).brightness > 0.56 else "#ffffff")
    return Style(color=background, bgcolor=ink, reverse=True, bold=True)


def literal(text: str, style: str | Style = "") -> Text:
    """The text as it was typed, on one line."""
    return Text.assemble((displayable(text), style))


def prose(text: str, style: str | Style = "") -> Text:
    """The text as it was typed, with its line breaks."""
    return Text("\n").join(literal(line, style) for line in text.splitlines())


def badge(player: "Player", width: int = 48) -> Text:
    """A player's token and name, in their colour."""
    name = clipped(isolated(player.name), width - 2)
    return literal(f"{token(player.seat)} {name}", f"bold {seat_colour(player.seat)}")


def swatch(colour: str | None) -> Text:
    """Two cells of a square's colour, which stay so in a highlighted row."""
    return literal("  ", f"not reverse on {square_colour(colour)}")


def key_hint(key: str, does: str, action: str) -> Text:
    """A key and what it does. A click on the key runs the screen's action too."""
    style = Style.parse(f"bold underline {GOLD}") + Style.on(click=f"screen.{action}")
    return literal(key, style) + literal(f" {does}")


def clipped(text: str, width: int) -> str:
    text = displayable(text)
    return text if cell_len(text) <= width else displayable(set_cell_size(text, max(width - 1, 0)).rstrip()) + "…"


def first_that_fits(width: int, *wordings: str) -> str:
    return next((displayable(each) for each in wordings if cell_len(displayable(each)) <= width), "")


def wrapped(text: str, width: int) -> list[str]:
    """Breaks at spaces only, so a line may be one word that is too long."""
    lines: list[str] = []
    for word in displayable(text).split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def abridged(name: str, width: int, height: int) -> list[str]:
    """A square's name in at most `height` lines of `width` cells, keeping what best tells it from others."""
    lines = wrapped(name, width)
    if len(lines) > height:
        lines = [*lines[: height - 1], _squeezed(" ".join(lines[height - 1 :]).split(), width)]
    return [isolated(line if cell_len(line) <= width else _cut(line, width)) for line in lines]


def _squeezed(words: list[str], width: int) -> str:
    """Several words in the room for one: the first, and what fits of the last."""
    first, last = words[0], words[-1]
    return first_that_fits(width, f"{first} {last}", f"{first} {last[:2]}.", f"{first} {last[0]}.") or first


def _cut(word: str, width: int) -> str:
    return clipped(word, width) if width > 7 else set_cell_size(word, width)
