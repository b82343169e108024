"""Steps through a record, a turn at a time."""

from dataclasses import replace

from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.core.settings import number_in
from minipoly_client.core.table import Table
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.plain.review import review
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.messages import Update


async def replay(ui: Frontend, console: Console, record: Record, seq: int = 0) -> None:
    """From the turn of that update. A script gets the whole game at once, with the board as each round begins."""
    turns = _turns(record.updates)
    index: int | None = _turn_of(turns, seq)
    shown_round = None
    while index is not None and index < len(turns):
        table = Table(game=record.game, board=record.board, state=turns[index][-1].state)
        is_last = index == len(turns) - 1
        for update in turns[index]:
            scene.show_events(console, update.events, replace(table, state=update.state))
        if console.at_terminal or table.state.round != shown_round or is_last:
            scene.show_board(console, table)
            shown_round = table.state.round
        if is_last and not table.result:
            console.say("", tr("The record ends here: the game was not finished."))
        index = await _ask_step(ui, console, record, turns, index) if console.at_terminal else index + 1


def _turns(updates: list[Update]) -> list[list[Update]]:
    """Splits after each update that passes the turn on. Chat after the end stays with the last turn."""
    turns: list[list[Update]] = []
    before: tuple[int, int | None] = (0, None)
    passed = True
    for update in updates:
        if passed:
            turns.append([])
        turns[-1].append(update)
        now = (update.state.round, update.state.turn)
        passed = now != before and update.state.status != "finished"
        before = now
    return turns


def _turn_of(turns: list[list[Update]], seq: int) -> int:
    return next((index for index, turn in enumerate(turns) if turn[-1].seq >= seq), 0)


async def _ask_step(
    ui: Frontend, console: Console, record: Record, turns: list[list[Update]], index: int
) -> int | None:
    async def step(line: str) -> int | None:
        if line.lower() == "v":
            return index if (seq := await review(ui, console, record)) is None else _turn_of(turns, seq)
        moves = {"": index + 1, "b": max(index - 1, 0), "q": None}
        if line.lower() in moves:
            return moves[line.lower()]
        rounds = [turn[-1].state.round for turn in turns]
        wanted = number_in(line, min(1, rounds[-1]), rounds[-1])
        return next(each for each, number in enumerate(rounds) if number >= wanted)

    keys = tr("Enter goes on, b back, a number to that round, v to the review, q quits")
    return await ui.ask_until(Question(keys), step)
