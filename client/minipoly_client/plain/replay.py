"""Steps through a record, a turn at a time."""

from minipoly_client.plain import scene
from minipoly_client.plain.console import Console, number_in
from minipoly_client.records import Record
from minipoly_client.trouble import Trouble
from minipoly_shared.messages import Update

PROMPT = "Enter goes on, b goes back, a number jumps to that round, q quits:"


async def replay(console: Console, record: Record) -> None:
    """A script gets the whole game at once, with the board at the start of each round."""
    turns = _turns(record.updates)
    if not turns:
        raise Trouble("Nothing has happened in this game yet.")
    index: int | None = 0
    shown_round = None
    while index is not None and index < len(turns):
        state = turns[index][-1].state
        for update in turns[index]:
            scene.show_events(console, update.events, update.state)
        if console.at_terminal or state.round != shown_round or index == len(turns) - 1:
            scene.show_board(console, record.board, state)
            shown_round = state.round
        if index == len(turns) - 1:
            scene.show_result(console, state)
            if not state.result:
                console.say("", "The record ends here: the game was not finished.")
        index = await _ask_step(console, turns, index) if console.at_terminal else index + 1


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


async def _ask_step(console: Console, turns: list[list[Update]], index: int) -> int | None:
    def step(line: str) -> int | None:
        moves = {"": index + 1, "b": max(index - 1, 0), "q": None}
        if line.lower() in moves:
            return moves[line.lower()]
        rounds = [turn[-1].state.round for turn in turns]
        wanted = number_in(line, min(1, rounds[-1]), rounds[-1])
        return next(each for each, number in enumerate(rounds) if number >= wanted)

    return await console.ask(PROMPT, step)
