"""Prints a game's review, and lets a person pick the moment at which to open the replay."""

from rich.cells import cell_len

from minipoly_client.core import review as reviews
from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.plain.console import Console, menu_index
from minipoly_client.plain.ring import fitted
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.review import Review
from minipoly_shared.state import State

REPORT_EVERY = 0.25
NAME_CELLS = 14
BARS, ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"


async def review(ui: Frontend, console: Console, record: Record) -> int | None:
    """Returns the number of the update to see in the replay, if the person asks for one."""
    reported = -1.0

    def report(progress: float) -> None:
        nonlocal reported
        if console.at_terminal and progress >= reported + REPORT_EVERY:
            console.say(reviews.progress_text(reported := progress))

    found, state = await reviews.fetch_review(record, report), record.updates[-1].state
    highlights = reviews.highlights(found, state)
    _show_chances(console, found, state)
    _show_figures(console, found, state)
    console.say("")
    for number, each in enumerate(highlights, start=1):
        console.explain(f"  {number}. {each.title} {each.text} {each.effect}".rstrip())
    if not (console.at_terminal and highlights):
        return None
    console.begin_menu()
    question = Question(tr("A number opens the replay there, and Enter goes on"))
    return await ui.ask_until(
        question, lambda line: highlights[menu_index(line, len(highlights))].seq if line else None
    )


def _show_chances(console: Console, review: Review, state: State) -> None:
    """A line of bars for each player, from the first chance to the last."""
    if not review.chances:
        return
    bars, columns = ASCII_BARS if console.ascii_only else BARS, max(10, min(console.width, 100) - NAME_CELLS - 13)
    console.explain("", tr("Chance of winning, from the start to round {round}", round=state.round))
    for seat, chances in reviews.chances_by_seat(review).items():
        sampled = (chances[round(column * (len(chances) - 1) / (columns - 1))] for column in range(columns))
        line = "".join(bars[min(chance, 99) * len(bars) // 100] if chance else " " for chance in sampled)
        console.say(f"{_name(console, state, seat)} {chances[0]:3}% {line} {chances[-1]:3}%")


def _show_figures(console: Console, review: Review, state: State) -> None:
    headings, rows = reviews.figures(review)
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows.values(), strict=True)]
    named = [(" " * NAME_CELLS, headings), *((_name(console, state, seat), row) for seat, row in rows.items())]
    console.say("")
    for name, cells in named:
        aligned = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True))
        console.say("  ".join([name, *aligned]))
    console.explain(reviews.legend(review))


def _name(console: Console, state: State, seat: int) -> str:
    return fitted(console.showable(console.badge(state.player(seat))), NAME_CELLS)
