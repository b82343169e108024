"""A program that reads what the simulator wrote in format 1 can read what it writes now, and old records open."""

import json

from typer.testing import CliRunner

from minipoly_server.simulator.cli import app
from tests.support.paths import SAMPLES
from tests.support.terminals import Process


def shape_of(value, path=""):
    """The path and the type of everything in a JSON document."""
    yield path, type(value)
    if isinstance(value, dict):
        for key, each in value.items():
            yield from shape_of(each, f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            yield from shape_of(each, f"{path}[]")


def test_a_tournament_and_its_reports_keep_every_field():
    arguments = "--ruleset ten --set round_limit=3 --seats expert,computer --tournament 2 --games 5 --cores 1 --json"
    written = json.loads(CliRunner().invoke(app, arguments.split()).stdout)
    sample = json.loads((SAMPLES / "tournament-1.json").read_text(encoding="utf-8"))
    assert set(shape_of(sample)) - set(shape_of(written)) == set()
    assert (written["format"], written["tables"][0]["format"]) == (1, 1)


def test_a_simulated_record_is_replayed_and_reviewed_on_its_own_board(tmp_path):
    record = SAMPLES / "record-1-simulated.json"
    with Process(tmp_path, "replay", record) as replay, Process(tmp_path, "review", record) as review:
        assert "Dock Lane" in replay.ends_with(0)
        assert "Chance of winning, from the start to round 2" in review.ends_with(0)
