"""A square's title deed: all that the server says about it."""

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from minipoly_client.core.squares import name_of, ownership
from minipoly_client.fullscreen.art.styles import FADED_INK, INK, PAPER, clipped, solid, square_colour, wrapped
from minipoly_client.text import displayable, isolated, render, spans, texts
from minipoly_shared.board import Square
from minipoly_shared.rendering import Span
from minipoly_shared.state import State

_PRINT = Style(color=INK, bgcolor=PAPER)
_SMALL_PRINT = Style(color=FADED_INK, bgcolor=PAPER)


def deed_card(square: Square, state: State, width: int) -> list[Text]:
    """The card, as lines of exactly `width` cells."""
    band, room = solid(square_colour(square.colour)), width - 2
    name = clipped(isolated(name_of(square)), room)
    rows = [(" " * ((room - cell_len(name)) // 2) + name, band)]
    for label, value in ownership(square, state).items():
        rows += [(line, _PRINT + Style(bold=True)) for line in _row(f"{label}:", value, room)]
    rows += [(line, _SMALL_PRINT) for line in wrapped(render(square.text, square.text_i18n), room)]
    for detail in texts(square.details, square.details_i18n):
        rows += [(line, _PRINT) for line in _row(*_words_and_figure(spans(detail)), room)]
    return [Text.assemble((f" {set_cell_size(displayable(line), room)} ", style)) for line, style in rows]


def _words_and_figure(parts: list[Span]) -> tuple[str, str]:
    """Splits off the amount that ends a line, if it is the line's only one."""
    amounts = [part for part in parts if part.kind == "money"]
    figure = parts.pop().text if amounts and amounts == parts[-1:] else ""
    return "".join(part.text for part in parts).strip(), figure


def _row(label: str, figure: str, width: int) -> list[str]:
    """Sets the figure against the right edge, if both fit on one line."""
    gap = width - cell_len(label + figure)
    return [label + " " * gap + figure] if gap > 0 else wrapped(f"{label} {figure}", width)
