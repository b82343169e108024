"""Text from other people and from the server, made safe and made to fit.

Textual reads a plain `str` as markup, so all such text is handed to it as a `Text`, built here.
"""

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from minipoly_client.fullscreen.art.palette import seat_colour
from minipoly_client.shapes import token
from minipoly_shared.state import Player
from minipoly_shared.text import printable


def literal(text: str, style: str | Style = "") -> Text:
    """The text as it was typed, on one line."""
    return Text.assemble((printable(text), style))


def prose(text: str, style: str | Style = "") -> Text:
    """The text as it was typed, with its line breaks."""
    return Text("\n").join(literal(line, style) for line in text.splitlines())


def badge(player: Player, width: int = 48) -> Text:
    """A player's token and name, in their colour."""
    return literal(f"{token(player.seat)} {clipped(player.name, width - 2)}", f"bold {seat_colour(player.seat)}")


def dollars(amount: int) -> str:
    return f"-${-amount}" if amount < 0 else f"${amount}"


def clipped(text: str, width: int) -> str:
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


def first_that_fits(width: int, *wordings: str) -> str:
    return next((printable(each) for each in wordings if cell_len(printable(each)) <= width), "")


def wrapped(text: str, width: int) -> list[str]:
    """Breaks at spaces only, so a line may be one word that is too long."""
    lines: list[str] = []
    for word in printable(text).split():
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
    return [line if cell_len(line) <= width else _cut(line, width) for line in lines]


def _squeezed(words: list[str], width: int) -> str:
    """Several words in the room for one: the first, and what fits of the last."""
    first, last = words[0], words[-1]
    return first_that_fits(width, f"{first} {last}", f"{first} {last[:2]}.", f"{first} {last[0]}.") or first


def _cut(word: str, width: int) -> str:
    return clipped(word, width) if width > 7 else set_cell_size(word, width)
