"""`minipoly-sim`, run as a real command."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from typer.testing import CliRunner

from minipoly_server.rules.registry import find_rules
from minipoly_server.simulator.cli import app
from tests.support.paths import ROOT
from tests.support.waiting import eventually

COMMAND = str(Path(sysconfig.get_path("scripts"), "minipoly-sim"))


def sim(arguments, *more, cwd=ROOT, **environment):
    command = [COMMAND, *arguments.split(), *more]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, check=False)


def test_json_has_the_games_each_entrys_sole_wins_and_the_ties():
    run = sim("--ruleset ten --preset quick --set round_limit=1 --set luck_gain=[1,2] --games 50 --seed 4 --json")
    figures = json.loads(run.stdout)
    assert (run.returncode, run.stderr) == (0, "")
    assert figures["games"] == sum(figures["wins"]) + figures["ties"] == 50
    assert (figures["settings"]["luck_gain"], figures["endings"]) == ([1, 2], {"round_limit": 50})


def test_the_text_has_wins_lengths_endings_and_squares_within_80_columns():
    text = sim("--ruleset mini --seats expert,computer --games 30 --cores 1").stdout
    for expected in ("95% interval", "expert", "Length in rounds", "cash target", "13 Sydney", "###"):
        assert expected in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_progress_bar_goes_to_a_terminals_stderr_and_leaves_the_json_alone():
    run = sim("--ruleset mini --games 7 --cores 1 --json", TTY_COMPATIBLE="1", TERM="xterm")
    assert "7/7" in run.stderr
    assert json.loads(run.stdout)["games"] == 7


def test_a_bot_is_found_in_the_current_folder_by_every_core_and_may_print(tmp_path):
    (tmp_path / "mine.py").write_text("print('hello')\ndef play(state, menu):\n print('hm')\n return menu.default\n")
    run = sim("--ruleset mini --seats mine:play,computer --games 4 --cores 2 --json", cwd=tmp_path)
    assert json.loads(run.stdout)["seats"] == ["mine:play", "computer"]
    assert "hm" in run.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_is_read_as_windows_saves_it(tmp_path, encoding):
    board = find_rules("classic").board_toml.replace('"Free Parking"', '"Café"')
    (tmp_path / "board.toml").write_text(board, encoding, errors="replace", newline="\r\n")
    arguments = ["--ruleset", "classic", "--set", "round_limit=1", "--games", "1", "--json", "--board"]
    run = CliRunner().invoke(app, [*arguments, str(tmp_path / "board.toml")])
    assert json.loads(run.stdout)["squares"][20]["name"] == "Café"


def test_a_name_that_the_console_cannot_show_is_no_error(tmp_path):
    (tmp_path / "board.toml").write_text(find_rules("classic").board_toml.replace('"Free Parking"', '"東京"'), "utf-8")
    run = sim("--ruleset classic --preset quick --games 1 --board board.toml", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert "20 ??" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--ruleset chess", "ruleset: This must be one of ten, mini"),
        ("--ruleset ten --preset slow", "preset: This must be one of quick"),
        ("--ruleset ten --seats computer", "is for 2 players, not 1"),
        ("--ruleset ten --set salary", "must be NAME=JSON"),
        ("--ruleset ten --set salary=lots", "'lots' is not JSON"),
        ("--ruleset ten --set salary=NaN", "settings.salary"),
        ('--ruleset ten --set salary="\\ud800"', "salary"),
        ("--ruleset ten --set wages=1", "settings.wages: There is no such field"),
        ("--ruleset ten --board pyproject.toml", "does not take a board"),
        ("--ruleset classic --board nonesuch.toml", "cannot read nonesuch.toml"),
        ("--ruleset classic --board tests", "cannot read tests"),
        ("--ruleset classic --board Makefile", "board_toml"),
        ("--ruleset ten --seats computer,tests.simulator.bots:raising", "ZeroDivisionError"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(arguments, cause, monkeypatch):
    monkeypatch.chdir(ROOT)
    run = CliRunner().invoke(app, [*arguments.split(), "--cores", "1"])
    assert (run.exit_code, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)
    assert cause in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_however_the_command_is_stopped_its_workers_end_without_a_traceback(tmp_path, ending):
    command = [COMMAND, "--ruleset", "mini", "--seats", "computer,tests.simulator.bots:stuck", "--cores", "2"]
    environment = os.environ | {"STUCK_FOLDER": str(tmp_path)}

    def allow_ctrl_c():  # A test run that was started in the background inherits it as ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, preexec_fn=allow_ctrl_c) as run:
        try:
            eventually(lambda: len(list(tmp_path.iterdir())) == 2 or run.poll() is not None)
            workers = list(tmp_path.iterdir())
        finally:
            run.send_signal(signal.Signals[ending])
        stderr = run.stderr.read()  # The workers hold the pipe too, so it closes only when all have ended.
    assert (len(workers), b"Traceback" in stderr) == (2, False)
