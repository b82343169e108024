import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from minipoly_client.core.session import new_seat
from minipoly_client.errors import ClientError
from minipoly_client.launch import Hosting
from minipoly_client.saved import seats
from minipoly_shared.codes import new_token
from tests.support.paths import SAMPLES


def game(name="Ada"):
    return seats.SavedGame(server="local", code="ABC234", title="A game", commitment="00", seats=[new_seat(name)])


def test_a_saved_seat_comes_back_as_it_was():
    seats.keep(saved := game("李 🎲"))
    assert seats.load().games == [saved]


def test_a_seat_is_saved_although_the_file_was_in_use_for_a_moment(monkeypatch):
    def refuse_once(*_):
        Path.replace = replace
        raise PermissionError(13, "Access is denied")

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", refuse_once)
    seats.keep(saved := game())
    assert seats.load().games == [saved]


def test_two_people_in_one_game_keep_a_seat_each():
    ada, bo = game("Ada"), game("Bo")
    for saved in (ada, bo, ada):
        seats.keep(saved)
    assert seats.load().games == [ada, bo]
    seats.forget(ada)
    assert seats.load().games == [bo]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows protects the user's folder instead")
def test_only_its_owner_can_read_the_file(home):
    seats.keep(game())
    assert stat.S_IMODE((home / "seats.json").stat().st_mode) == 0o600


def test_clients_that_save_at_once_lose_no_seat():
    script = (
        "from minipoly_client.saved import seats; import secrets, sys; print(flush=True); sys.stdin.read()\n"
        "for _ in range(25): seats.keep(seats.SavedGame(server='local', code='A', title='', commitment='',"
        " seats=[seats.SavedSeat('Ada', secrets.token_hex(), '')]))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    clients = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for client in clients:
        client.stdout.readline()
    for client in clients:
        client.stdin.close()
    assert [client.wait() for client in clients] == [0, 0, 0]
    assert len(seats.load().games) == 75


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "newer"), ('{"form', "damaged"), ("[]", "damaged")])
def test_a_file_that_cannot_be_read_is_never_overwritten(home, text, cause):
    home.mkdir()
    (home / "seats.json").write_text(text)
    with pytest.raises(ClientError, match=cause):
        seats.keep(game())
    assert (home / "seats.json").read_text() == text


def test_the_sample_of_format_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "seats-1.json", home / "seats.json")
    [saved] = seats.load().games
    assert (saved.server, saved.hosting, saved.seats[0].name) == ("local", Hosting("127.0.0.1", 8123), "Ada")


def test_a_seat_key_is_read_forgivingly():
    token = new_token()
    assert [len(group) for group in seats.seat_key(token).split("-")] == [4] * 6
    assert seats.token_of(f" {seats.seat_key(token).lower().replace('-', ' ', 2)} ") == token


def test_another_programs_token_is_its_own_key():
    token = "aB-cD_eF0123456789-xyzXYZ"
    assert seats.token_of(seats.seat_key(token)) == token


@pytest.mark.parametrize(
    ("system", "refuses", "how"), [("linux", False, "fsync"), ("darwin", False, "full"), ("darwin", True, "fsync")]
)
def test_a_saved_seat_is_flushed_to_the_disk_itself_and_then_its_folder(monkeypatch, system, refuses, how):
    fcntl, flushed = pytest.importorskip("fcntl"), []

    def note(way, descriptor):
        flushed.append((way, "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"))

    def control(descriptor, command):
        if refuses:
            raise OSError("not supported")
        note(command, descriptor)

    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: note("fsync", descriptor))
    seats.keep(game())
    assert flushed == [(how, "file"), (how, "folder")]
