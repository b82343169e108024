"""From a record to its replay, its chart and the verdict on its dice."""

from contextlib import suppress

from minipoly_client import proof, records, seats
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.table.replay import ReplayTable
from minipoly_client.fullscreen.table.scene import Outcome, Scene
from minipoly_client.records import Record
from minipoly_client.trouble import Trouble


def outcome_of(record: Record) -> Outcome:
    saved = []
    with suppress(Trouble):  # The record can still be checked in itself.
        saved = seats.load().games
    verdict = proof.verify(record, saved)
    return Outcome(records.worth_history(record), verdict.ok, verdict.text)


async def replay(app: Minipoly, record: Record) -> None:
    if not record.updates:
        raise Trouble("Nothing has happened in that game yet.")
    scene = Scene(game=record.game, ruleset=None, board=record.board, state=record.updates[0].state)
    await app.push_screen(ReplayTable(scene, record.updates, outcome_of(record)))
    await app.next_wish()
