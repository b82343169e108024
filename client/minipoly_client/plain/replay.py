"""Steps through a record, a turn at a time."""

from bisect import bisect_left

from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.core.settings import number_in
from minipoly_client.core.table import Table
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.plain.review import review
from minipoly_client.saved.records import Record
from minipoly_client.saved.updates import Updates
from minipoly_client.text import tr


async def replay(ui: Frontend, console: Console, record: Record, seq: int = 0) -> None:
    """From the turn of that update. A script gets the whole game at once, with the board as each round begins."""
    updates = record.updates
    at: int | None = updates.index_of(seq)
    shown_round = None
    while at is not None and 0 <= at < len(updates):
        turn = _turn_around(updates, at)
        is_last = turn.stop == len(updates)
        for update in (updates[each] for each in turn):
            table = Table(game=record.game, board=record.board, state=update.state)
            scene.show_events(console, update.events, table)
        if console.at_terminal or table.state.round != shown_round or is_last:
            scene.show_board(console, table)
            shown_round = table.state.round
        if is_last and not table.result:
            console.say("", tr("The record ends here: the game was not finished."))
        at = await _ask_step(ui, console, record, turn) if console.at_terminal else turn.stop


def _turn_around(updates: Updates, at: int) -> range:
    """The indexes of the updates in the same turn as that one."""
    first = next((each + 1 for each in reversed(range(at)) if _passes_turn(updates, each)), 0)
    last = next((each for each in range(at, len(updates)) if _passes_turn(updates, each)), len(updates) - 1)
    return range(first, last + 1)


def _passes_turn(updates: Updates, at: int) -> bool:
    """Chat after the end stays with the last turn."""
    now, before = updates[at].state, updates[at - 1].state if at else None
    return (now.round, now.turn) != ((before.round, before.turn) if before else (0, None)) and now.status != "finished"


async def _ask_step(ui: Frontend, console: Console, record: Record, turn: range) -> int | None:
    """The index of an update in the turn to show next."""
    updates = record.updates

    async def step(line: str) -> int | None:
        if line.lower() == "v":
            return turn.start if (seq := await review(ui, console, record)) is None else updates.index_of(seq)
        moves = {"": turn.stop, "b": max(turn.start - 1, 0), "q": None}
        if line.lower() in moves:
            return moves[line.lower()]
        last_round = updates[-1].state.round
        wanted = number_in(line, min(1, last_round), last_round)
        return bisect_left(updates, wanted, key=lambda update: update.state.round)

    keys = tr("Enter goes on, b back, a number to that round, v to the review, q quits")
    return await ui.ask_until(Question(keys), step)
