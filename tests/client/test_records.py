import asyncio
import json
import os
import shutil
from pathlib import Path

import pytest

from minipoly_client import records, seats
from minipoly_client.links import Link
from minipoly_client.proof import verify
from minipoly_client.trouble import Trouble
from minipoly_shared import dice

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def document():
    return json.loads((SAMPLES / "record-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def saved(home):
    """The seat from which the sample was played."""
    home.mkdir()
    shutil.copy(SAMPLES / "seats-1.json", home / "seats.json")
    return seats.load().games


@pytest.fixture
def verdict(tmp_path):
    def check(document, saved=()):
        (tmp_path / "game.json").write_text(json.dumps(document))
        return verify(records.load(tmp_path / "game.json"), saved)

    return check


def throws(document):
    return [(update["seq"], event) for update in document["updates"] for event in update["events"] if "dice" in event]


def forge(document, **proof):
    """Changes the proof as a cheating server would: everywhere, and with draws to match."""
    for each in (document["game"], *document["updates"]):
        if "dice" in each:
            each["dice"] |= {part: value for part, value in proof.items() if each["dice"][part] is not None}
    secret, entropy = bytes.fromhex(document["game"]["dice"]["secret"]), document["game"]["dice"]["entropy"]
    for number, (_, event) in enumerate(throws(document)):
        event["dice"] = [dice.Draws(secret).draw(entropy, number, event["sides"])]


def test_the_sample_of_format_1_opens_and_checks_out(saved):
    result = verify(records.load(SAMPLES / "record-1.json"), saved)
    assert result.ok
    assert "commitment and entropy saved with your seat matched" in result.text


def test_a_changed_draw_fails_and_says_where(document, verdict):
    seq, event = throws(document)[2]
    event["dice"] = [event["dice"][0] % event["sides"] + 1]
    assert not verdict(document).ok
    assert f"draw 2, in update {seq}" in verdict(document).text


@pytest.mark.parametrize("part", ["secret", "commitment"])
def test_a_changed_secret_or_commitment_fails(document, verdict, part):
    document["game"]["dice"][part] = "ab" * 32
    assert not verdict(document).ok
    assert "the secret does not fit the commitment" in verdict(document).text


@pytest.mark.parametrize(("index", "cause"), [(0, "update 1 is missing"), (3, "update 4 is missing"), (-1, "stops at")])
def test_a_missing_update_fails(document, verdict, index, cause):
    del document["updates"][index]
    assert not verdict(document).ok
    assert cause in verdict(document).text


def test_a_swapped_secret_is_caught_by_the_saved_commitment(document, verdict, saved):
    forge(document, secret="ab" * 32, commitment=dice.commitment(b"\xab" * 32))
    assert verdict(document).ok
    assert "commitment is not the one that you saved" in verdict(document, saved).text


def test_dropped_entropy_is_caught_by_the_saved_seat(document, verdict, saved):
    forge(document, entropy="chosen,later")
    assert verdict(document).ok
    assert "entropy of Ada's seat" in verdict(document, saved).text


async def test_an_unfinished_game_does_not_check_out(server):
    code, _ = server.started()
    result = verify(await records.fetch(Link(server.url, code)))
    assert not result.ok
    assert "not finished" in result.text


async def test_a_saved_record_holds_every_page_exactly_as_it_was_sent(server, tmp_path):
    code, tokens = server.started()
    with server.socket(code, tokens[0]) as socket:
        while server.http.get(f"/games/{code}/record").json()["next"] is None:
            for _ in range(100):
                socket.send(type="chat", text="Your move")
                socket.receive()
    records.save(await records.fetch(Link(server.url, code)), tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["updates"] == server.record(code)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
async def test_saving_to_a_pipe_writes_into_it(document, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    record = records.load(SAMPLES / "record-1.json")
    _, text = await asyncio.gather(asyncio.to_thread(records.save, record, pipe), asyncio.to_thread(pipe.read_text))
    assert json.loads(text) == document
    assert pipe.is_fifo()


def test_worth_is_charted_from_the_start_to_the_end_of_each_round():
    record = records.load(SAMPLES / "record-1.json")
    history, end = records.worth_history(record), record.updates[-1].state
    assert [(worths[0], worths[-1]) for worths in history.values()] == [(200, player.worth) for player in end.players]
    assert len(history[0]) == end.round + 1


def test_text_from_a_file_cannot_reach_the_screen_raw(document, tmp_path):
    document["board"]["squares"][0]["name"] = "Go\x1b[2J\n\u202e"
    (tmp_path / "game.json").write_text(json.dumps(document), encoding="utf-16")
    assert records.load(tmp_path / "game.json").board.squares[0].name == "Go\ufffd[2J\ufffd\ufffd"


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 2}', "newer"), ('{"format": 1}', "damaged"), ("hello", "not a saved"), ("[" * 9999, "not a saved")],
    ids=["newer", "empty", "prose", "deep"],
)
def test_a_file_that_is_no_record_gets_a_sentence(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(Trouble, match=cause):
        records.load(tmp_path / "game.json")
