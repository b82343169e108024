"""Measures how minipoly's costs grow with the job. The method is in docs/develop/performance.md."""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks.peers import workfolder
from tests.benchmarks.peers.processes import allow_open_files
from tests.benchmarks.scale import club, live, records, stored, waiting

SCENARIOS = {
    "rooms": live.rooms,
    "pauses": live.pauses,
    "classic": live.classic,
    "spectators": live.spectators,
    "postgres": live.postgres,
    "stored": stored.many_games,
    "long": stored.long_game,
    "disk": stored.disk,
    "records": records.peak_memory,
    "club": club.opening,
    "start": waiting.first_roll,
    "stop": waiting.sigterm,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    names = parser.parse_args().only
    allow_open_files(12_000)
    workfolder.prepare(workfolder.DEFAULT, with_floor=False)
    for name in names:
        with tempfile.TemporaryDirectory(dir=workfolder.DEFAULT) as folder:
            for case, figures in SCENARIOS[name](Path(folder)):
                print(f"{case}:", *(f"{label}={value:,.2f}" for label, value in figures.items()), flush=True)


main()
