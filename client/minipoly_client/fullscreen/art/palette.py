"""The colours of the table."""

from functools import lru_cache

from rich.style import Style
from textual.color import Color, ColorParseError
from textual.theme import Theme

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
