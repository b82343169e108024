"""Each player's worth or chance through the game, as lines that carry the players' tokens."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from minipoly_client.core.shapes import token
from minipoly_client.fullscreen.art.styles import FELT_LINE, MUTED, literal, seat_colour
from minipoly_client.text import amount, tr

MARKER_EVERY = 12
Plot = dict[tuple[int, int], tuple[str, str]]  # By (column, level above the axis): a character and its colour.


class Scale(NamedTuple):
    low: int
    high: int
    label: Callable[[int], str]


def chart(worths: Mapping[int, Sequence[int]], width: int, height: int) -> Text:
    """Fills `width` by `height` cells. `worths` has each seat's values at the start and after each round."""
    values = [value for series in worths.values() for value in series]
    if not values:
        return Text()
    low = min(values)
    scale = Scale(low, max(*values, low + 1), amount)
    return _chart(worths, scale, max(map(len, worths.values())) - 1, width, height)


def chance_chart(chances: Mapping[int, Sequence[int]], rounds: int, width: int, height: int) -> Text:
    """The same for each seat's chances in per cent, under a title."""
    scale = Scale(0, 100, lambda percent: tr("{percent}%", percent=percent))
    return literal(tr("Chance of winning"), "bold") + Text("\n") + _chart(chances, scale, rounds, width, height - 1)


def _chart(values: Mapping[int, Sequence[int]], scale: Scale, rounds: int, width: int, height: int) -> Text:
    if width < 24 or height < 4:
        return Text()
    low, high, top = scale.low, scale.high, height - 3
    labels = {level: scale.label(low + (high - low) * level // top) for level in (top // 2, top, 0)}
    margin = max(map(len, labels.values()))
    columns = width - margin - 2
    plot: Plot = {}
    lines = {seat: _levels(series, columns, low, high, top) for seat, series in values.items() if series}
    for seat, levels in lines.items():
        _trace(plot, levels, seat_colour(seat))
    for seat, levels in lines.items():
        for column in range(columns - 1 - seat % MARKER_EVERY, 0, -MARKER_EVERY):
            plot[column, levels[column]] = token(seat), seat_colour(seat)

    rows = []
    for level in range(top, -1, -1):
        axis = (" ┤" if level in labels else " │", FELT_LINE)
        cells = (plot.get((column, level), " ") for column in range(columns))
        rows.append(Text.assemble((labels.get(level, "").rjust(margin), MUTED), axis, *cells))
    rows.append(Text.assemble((" " * margin + " └" + "─" * columns, FELT_LINE)))
    first, last = tr("start"), tr("round {round}", round=rounds)
    rows.append(Text.assemble((" " * (margin + 2) + first + last.rjust(columns - len(first)), MUTED)))
    return Text("\n").join(rows)


def _levels(series: Sequence[int], columns: int, low: int, high: int, top: int) -> list[int]:
    sampled = (series[round(column * (len(series) - 1) / (columns - 1))] for column in range(columns))
    return [round((value - low) * top / (high - low)) for value in sampled]


def _trace(plot: Plot, levels: Sequence[int], colour: str) -> None:
    for column, level in enumerate(levels):
        before = levels[max(column - 1, 0)]
        for between in range(min(before, level), max(before, level)):
            plot[column, between] = "│", colour
        if level == before:
            plot[column, level] = "─", colour
        else:
            plot[column, before] = "╯" if level > before else "╮", colour
            plot[column, level] = "╭" if level > before else "╰", colour
