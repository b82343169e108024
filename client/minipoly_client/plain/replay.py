"""Steps through a record, a turn at a time."""

from dataclasses import replace

from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.core.settings import number_in
from minipoly_client.core.table import Table
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.messages import Update


async def replay(ui: Frontend, console: Console, record: Record) -> None:
    """A script gets the whole game at once, with the board at the start of each round."""
    turns = _turns(record.updates)
    index: int | None = 0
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
        index = await _ask_step(ui, turns, index) if console.at_terminal else index + 1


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


async def _ask_step(ui: Frontend, turns: list[list[Update]], index: int) -> int | None:
    def step(line: str) -> int | None:
        moves = {"": index + 1, "b": max(index - 1, 0), "q": None}
        if line.lower() in moves:
            return moves[line.lower()]
        rounds = [turn[-1].state.round for turn in turns]
        wanted = number_in(line, min(1, rounds[-1]), rounds[-1])
        return next(each for each, number in enumerate(rounds) if number >= wanted)

    return await ui.ask_until(Question(tr("Enter goes on, b goes back, a number jumps to that round, q quits")), step)
