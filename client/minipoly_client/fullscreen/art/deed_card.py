"""A square's title deed: all that the server says about it."""

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from minipoly_client.fullscreen.art.palette import FADED_INK, INK, PAPER, solid, square_colour
from minipoly_client.fullscreen.art.words import clipped, wrapped
from minipoly_client.shapes import flag
from minipoly_shared.board import Square
from minipoly_shared.state import State

_PRINT = Style(color=INK, bgcolor=PAPER)
_SMALL_PRINT = Style(color=FADED_INK, bgcolor=PAPER)


def deed_card(square: Square, state: State, width: int) -> list[Text]:
    """The card, as lines of exactly `width` cells."""
    band, room = solid(square_colour(square.colour)), width - 2
    name = clipped(square.name, room)
    rows = [(" " * ((room - cell_len(name)) // 2) + name, band)]
    sections = (
        (_standing(square, state), _PRINT + Style(bold=True)),
        ([square.text], _SMALL_PRINT),
        (square.details, _PRINT),
    )
    for facts, style in sections:
        rows += [(line, style) for fact in facts for line in _set_out(fact, room)]
    return [Text.assemble((f" {set_cell_size(line, room)} ", style)) for line, style in rows]


def _standing(square: Square, state: State) -> list[str]:
    facts = [] if square.price is None else [f"Price: ${square.price}"]
    deed = next((deed for deed in state.deeds if deed.position == square.position), None)
    if deed is None:
        return [*facts, "Owner: the bank"] if facts else []
    facts.append(f"Owner: {flag(deed.owner)} {state.player(deed.owner).name}")
    if deed.mortgaged:
        return [*facts, "Mortgaged"]
    return [*facts, f"Rent now, {deed.level_label}: {deed.rent}" if deed.level_label else f"Rent now: {deed.rent}"]


def _set_out(fact: str, width: int) -> list[str]:
    """A fact that reads `label: figure` is set as a row of a table, if it fits on one line."""
    lines = wrapped(fact, width)
    label, colon, figure = "".join(lines).partition(": ")
    if len(lines) == 1 and colon:
        return [label + " " * (width - cell_len(label + figure)) + figure]
    return lines
