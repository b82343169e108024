"""Games on one computer, and the mistakes that people make, with a real `minipoly` process on pipes."""

import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.support.waiting import eventually

AGAINST_THE_COMPUTER = (1, 1, 1, 1, 1, "Ada")


def test_a_game_against_the_computer_needs_no_server_and_ends_at_the_main_menu(minipoly):
    ada = minipoly().type(*AGAINST_THE_COMPUTER, "/rules", "/look rail", 1, 1, 1, 1, "/resign", 5)
    output = ada.ends_with(0)
    for shown in ("Two players take turns", "Round limit: 30", "Railroad (square 7)\n  Price: $100", "Computer rolls"):
        assert shown in output
    assert "main menu" in output.partition("Game over. Computer wins")[2]


def test_two_people_at_one_keyboard_leave_and_resume_together(minipoly):
    first = minipoly().type(1, 2, 2, 1, "Ada", "", "ADA", "Bo", 1).end_input().ends_with(0)
    for sentence in ("This cannot be blank", "The name ADA is taken", "Your seat is saved"):
        assert sentence in first
    second = minipoly("resume").type(1, 1, 1, 1, 1, 1).end_input().ends_with(0)
    assert "Mini Monopoly as Ada and Bo, on this computer" in second
    assert "Bo rolls" in second
    assert " s left" not in second


def test_a_refused_setting_can_be_mended(server, minipoly):
    ada = minipoly("--server", server.url).type(1, 1, 1, 4, 1)
    target = ada.expect(r"(\d+)\. Cash target: none")[1]
    ada.type(target, "lots", 5, 1, 1, "Ada").expect("Cash target must be a whole number")
    ada.expect("Cash target: The cash target must be above the starting cash")
    ada.type(target, "$900", 1, "/rules").expect("Cash target: 900")


def test_a_board_file_as_windows_saves_it_is_played_by_people_computers_and_experts(server, minipoly, tmp_path):
    toml = minipoly("board", "--server", server.url).ends_with(0)
    file = tmp_path / "board.toml"
    file.write_bytes(toml.replace("Acorn Row", "Café 東京").replace("\n", "\r\n").encode("utf-16"))
    output = minipoly("--board", file, "--server", server.url).type(1, 1, 1, 3, 1, "Ada").end_input().ends_with(0)
    for shown in ("Café 東京", "Computer 2", "Expert"):
        assert shown in output


def test_a_mistake_in_a_board_file_names_the_square(server, minipoly, tmp_path):
    file = tmp_path / "board.toml"
    file.write_text(
        server.http.get("/rulesets/classic/board").text.replace("price = 60", "price = -60", 1), encoding="utf-8"
    )
    host = minipoly("host", "--server", server.url, "--board", file).type(1, 2, 0, "Ada")
    assert "Acorn Row" in host.ends_with(1)


def test_a_board_file_that_is_too_large_is_called_that(server, minipoly, tmp_path):
    (file := tmp_path / "board.toml").write_text("#" * 84_000)
    output = minipoly("--server", server.url, "--board", file).type(1, 1, 1, 1, 1, "Ada", 5).ends_with(0)
    assert "A board file can have up to 64 kB." in output


def test_a_console_that_is_not_utf8_gets_a_board_in_ascii(server, minipoly):
    code, tokens = server.started(names=("李 🎲", "Zoë"))
    server.act(code, tokens[0], type="resign")
    output = minipoly("watch", code, "--server", server.url, PYTHONIOENCODING="ascii").ends_with(0)
    assert output.isascii()
    assert "+---" in output
    assert "# Zo?" in output


def test_each_mistake_on_the_way_in_gets_a_sentence_and_another_try(server, minipoly):
    full, waiting = server.started()[0], server.create()["code"]
    server.join(waiting, "Ada")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        bo = minipoly()
        for line, sentence in [
            (9, "Please type a number from 1 to 5"),
            ("", "Please type a number from 1 to 5"),
            (4, "no unfinished games"),
            (2, "Link or code"),
            ("", "Please type a link or a code"),
            ("what is this?", "is not a game's code"),
            (f"127.0.0.1:{unused.getsockname()[1]}/g/{full}", "Cannot reach"),
            (f"{server.url}/g/222222", "no game with that code"),
            (full, "The server's address"),
            (server.url, "has already started"),
            (2, "Link or code"),
            (waiting, "Your name"),
            (" ", "cannot be blank"),
            ("B\x1bo", "hidden characters"),
            ("ada", "already called"),
            ("Bo", "You play . Bo"),
        ]:
            bo.type(line).expect(sentence)


def test_a_port_in_use_gets_a_sentence(server, minipoly):
    assert "already in use" in minipoly("host", "--host", "127.0.0.1", "--port", server.port).ends_with(1)


@pytest.mark.parametrize("fault", ["newer", "Cannot use the database"])
def test_a_database_that_cannot_be_used_gets_a_sentence(server, minipoly, tmp_path, fault):
    database = tmp_path / "home" / "games.db"
    database.parent.mkdir()
    if fault == "newer":
        with closing(sqlite3.connect(server.database)) as source, closing(sqlite3.connect(database)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA user_version = 999")
    else:
        database.mkdir()
    assert "main menu" in minipoly().type(1, 1, 5).ends_with(0).partition(fault)[2]


@pytest.mark.parametrize("arguments", [("replay", "no.json"), ("--board", "no.toml"), ("--server", "http://")])
def test_a_wrong_argument_gets_one_sentence(minipoly, arguments):
    assert len(minipoly(*arguments).ends_with(1).splitlines()) == 1


def test_a_missing_record_is_called_a_missing_file_whatever_its_name(minipoly):
    assert "Cannot read game.txt" in minipoly("verify", "game.txt").ends_with(1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="writes to /dev/full")
@pytest.mark.parametrize(("redirection", "sentence"), [(">/dev/full", "No space left"), (">&-", "output is closed")])
def test_output_that_cannot_be_written_gets_one_sentence(server, redirection, sentence):
    command = [sys.executable, "-m", "minipoly_client", "board", "--server", server.url]
    ended = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], capture_output=True, text=True)
    [line] = ended.stderr.splitlines()
    assert sentence in line
    assert ended.returncode == 1


def test_help_and_leave_are_never_taken_for_a_name(server, minipoly):
    code = server.create()["code"]
    output = minipoly("join", code, "--server", server.url).type("/help", "/quit").ends_with(1)
    assert "/back to go back" in output
    assert server.snapshot(code)["state"]["players"] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_leaves_with_the_game_saved(server, minipoly):
    ada = minipoly("--server", server.url).type(*AGAINST_THE_COMPUTER)
    ada.expect("1. Roll the die\nChoose")
    ada.process.send_signal(signal.SIGINT)
    assert "Your seat is saved" in ada.ends_with(130)
    minipoly("resume").type(1, 1).expect("Ada rolls")


@pytest.mark.usefixtures("no_forks")
def test_the_server_ends_with_a_client_that_is_killed(minipoly):
    ada = minipoly().type(*AGAINST_THE_COMPUTER)
    ada.expect("1. Roll")
    children = psutil.Process(ada.process.pid).children(recursive=True)
    assert children
    ada.process.kill()

    def has_ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(has_ended, children)), "the server to end")


def test_two_terminals_play_at_once_and_either_game_can_be_forgotten(minipoly):
    for each in [minipoly().type(*AGAINST_THE_COMPUTER, *[1] * 8).end_input() for _ in range(2)]:
        assert "Round 2" in each.ends_with(0) or "Round 3" in each.output
    before, _, after = minipoly("resume").type(3, 1).end_input().ends_with(0).rpartition("Continue which game?")
    assert "2. Text-Based Monopoly as Ada, on this computer" in before
    assert after.count("as Ada, on this computer") == 1
