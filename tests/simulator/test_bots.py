"""What a bot sees, its refused choices, records and tournaments."""

import json

import pytest
from typer.testing import CliRunner

from minipoly_client.saved import records
from minipoly_server.simulator.cli import app
from tests.simulator import bots
from tests.simulator.plans import bot, played
from tests.support.paths import DOCS

EXAMPLES = DOCS / "examples"


def sim(arguments, *more):
    return CliRunner().invoke(app, [*arguments.split(), *map(str, more), "--cores", "1"])


def test_a_bot_sees_the_board_the_settings_and_every_event_once():
    bots.seen.clear()
    tally = played(bot("recording"), "computer", ruleset="classic", games=1, round_limit=5, salary=123)
    views = [view for view, _ in bots.seen]
    events = [event for view in views for event in view.events]
    assert (views[0].seat, views[0].ruleset, views[0].settings["salary"]) == (0, "classic", 123)
    assert views[0].board.squares[1].rents[0] > 0
    assert events[0]["kind"] == "start"
    cash = [event["amount"] * ((event["payee"] == 1) - (event["payer"] == 1)) for event in events if "payer" in event]
    assert views[-1].player(1).cash == 1500 + sum(cash) != 1500
    assert tally.games == 1


def test_a_live_bot_builds_through_its_controls():
    bots.seen.clear()
    played(bot("builder"), bot("passive"), ruleset="classic", games=1, live=True, round_limit=30, starting_cash=9000)
    assert any(deed.level for view, _ in bots.seen for deed in view.deeds)


def test_a_bot_that_uses_controls_at_random_cannot_stall_a_game_and_its_refusals_are_counted():
    seats = f"{bot('restless')},{bot('restless')}"
    run = sim(f"--ruleset classic --set live=true --set round_limit=15 --seats {seats} --games 2 --keep-going --json")
    assert all(each["count"] for each in json.loads(run.stdout)["refused"])


def test_with_keep_going_the_default_stands_in_for_a_refused_choice():
    wrong, passive = (f"--ruleset mini --games 5 --seats computer,{bot(name)}" for name in ("off_the_menu", "passive"))
    figures = json.loads(sim(wrong, "--keep-going", "--json").stdout)
    assert figures["rounds"] == json.loads(sim(passive, "--json").stdout)["rounds"]
    assert [each["count"] > 0 for each in figures["refused"]] == [False, True]
    assert 'first in game 1, round 1, at "Your turn"' in sim(wrong, "--keep-going").stdout
    assert "add --keep-going" in sim(wrong).stderr


def test_any_game_of_a_run_can_be_saved_as_a_record(tmp_path):
    lengths = []
    for number in (1, 2, 3):
        assert sim("--ruleset mini --seed 5 --game", number, "--record", tmp_path / "game.json").exit_code == 0
        lengths.append(records.load(tmp_path / "game.json").updates[-1].state.round)
    rounds = json.loads(sim("--ruleset mini --seed 5 --games 3 --json").stdout)["rounds"]
    assert sorted(lengths) == [rounds["min"], rounds["median"], rounds["max"]]


def test_the_game_in_which_a_bot_failed_is_saved_as_far_as_it_went(tmp_path):
    run = sim(f"--ruleset mini --seats computer,{bot('raising')} --record", tmp_path / "game.json")
    assert run.exit_code == 1
    assert records.load(tmp_path / "game.json").updates[-1].state.menu.seat == 1


def test_in_a_tournament_every_pair_plays_and_the_best_comes_first():
    arguments = f"--ruleset mini --seats {bot('passive')},computer,expert --tournament 2 --games 20"
    figures = json.loads(sim(arguments, "--json").stdout)
    standings = figures["standings"]
    assert (len(figures["tables"]), [each["games"] for each in standings]) == (3, [40] * 3)
    assert sum(each["share"] for each in standings) == pytest.approx(1.5)
    assert (standings[0]["share"] >= standings[1]["share"], standings[-1]["name"]) == (True, "computer")
    assert "Tournament of mini" in sim(arguments).stdout


def test_a_tournament_says_at_which_table_a_choice_was_refused():
    refused = bot("off_the_menu")
    report = sim(f"--ruleset mini --seats {refused},computer,expert --tournament 2 --games 1 --keep-going").stdout
    headings = [line for line in report.splitlines() if line.startswith("Refused")]
    assert headings == [f"Refused choices at {refused},{other}" for other in ("computer", "expert")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--tournament 3", "need that many in --seats"),
        ("--tournament 0", "is for 2 players, not 0"),
        ("--tournament 2 --record x", "leave out --tournament"),
        ("--game 2", "add --record"),
        ("--record no/such/folder/x", "cannot write"),
    ],
)
def test_options_that_do_not_fit_are_explained(arguments, cause):
    run = sim(f"--ruleset mini {arguments}")
    assert (run.exit_code, cause in run.stderr) == (1, True)


def test_the_example_trader_is_short_and_beats_the_computer(monkeypatch):
    assert len((EXAMPLES / "trader.py").read_text().splitlines()) < 80
    monkeypatch.syspath_prepend(EXAMPLES)
    assert played("trader:trader", "computer", ruleset="classic", games=20).share(0).share >= 0.6
