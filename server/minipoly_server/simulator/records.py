"""One simulated game as a saved record, which `minipoly replay` opens."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from pydantic_core import to_json

from minipoly_server.simulator.games import Plan, SimulatedGame
from minipoly_server.simulator.seats import SimulationError, seen_state
from minipoly_server.simulator.tally import Tally
from minipoly_shared.games import DiceProof, Game, Seat
from minipoly_shared.messages import Update
from minipoly_shared.text import MAX_NAME

FORMAT = 1


def record(plan: Plan, number: int, path: Path) -> Tally:
    """Plays that game and saves it. If a bot fails, the game is saved as far as it went."""
    tally, updates = Tally(), list[Update]()
    simulated = SimulatedGame(plan, plan.load_bots(), number, tally)
    for seat, entry in enumerate(simulated.seated):
        simulated.game.rename(seat, f"{entry.rpartition(':')[2][: MAX_NAME - 2]} {seat + 1}")
    try:
        with contextlib.redirect_stdout(sys.stderr):
            updates.extend(updates_of(simulated))
    finally:
        _save(plan, simulated, updates, path)
    return tally


def updates_of(simulated: SimulatedGame) -> Iterator[Update]:
    """Plays the game, and yields what a server would have sent."""
    for seq, events in enumerate(simulated.updates(), start=1):
        yield Update(seq=seq, events=events, state=seen_state(simulated.game, simulated.kinds, str(simulated.menus)))


def _save(plan: Plan, simulated: SimulatedGame, updates: list[Update], path: Path) -> None:
    """With the board's file, which a review needs. Its dice come from the seed, and have no proof."""
    played = simulated.game
    game = Game(
        code="SIM",
        url="",
        ruleset=played.id,
        settings=played.settings.model_dump(mode="json"),
        status=played.status,
        created=0,
        turn_seconds=0,
        seats=[Seat(kind, played.table.players[seat].name) for seat, kind in enumerate(simulated.kinds)],
        dice=DiceProof("", None, None),
    )
    document = {
        "format": FORMAT,
        "simulated": True,
        "game": game,
        "board": plan.rules.board(plan.setup),
        "updates": updates,
        "board_toml": plan.setup.board_toml,
    }
    try:
        path.write_bytes(to_json(document) + b"\n")
    except OSError as error:
        raise SimulationError(f"--record: cannot write {path}: {error.strerror}") from None
