import asyncio
import json
import os
import shutil

import pytest

from minipoly_client.core.proof import verify
from minipoly_client.errors import ClientError
from minipoly_client.net.links import Link
from minipoly_client.saved import records, seats
from tests.support.paths import SAMPLES

DICE = json.loads((SAMPLES.parent / "vectors" / "dice.json").read_text(encoding="utf-8"))["cases"]


@pytest.fixture
def document():
    return json.loads((SAMPLES / "record-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def saved(home):
    """The seat from which the sample was played."""
    home.mkdir()
    shutil.copy(SAMPLES / "seats-1.json", home / "seats.json")
    return seats.load().games


def test_the_sample_of_format_1_opens_and_checks_out(saved):
    result = verify(records.load(SAMPLES / "record-1.json"), saved)
    assert result.ok
    assert "commitment and entropy saved with your seat matched" in result.text


@pytest.mark.parametrize("case", DICE, ids=[case["name"] for case in DICE])
def test_each_shared_dice_vector_gets_its_verdict(case, document, tmp_path):
    """The vectors hold only what the check reads, so the sample supplies the rest of a record."""
    state = document["updates"][-1]["state"]
    document["game"] |= case["record"]["game"]
    document["updates"] = []
    for update in case["record"]["updates"]:
        players = [state["players"][0] | player for player in update["state"]["players"]]
        document["updates"].append(update | {"state": state | update["state"] | {"players": players}})
    (tmp_path / "game.json").write_text(json.dumps(document))
    saved = []
    if own := case["saved"]:
        seat = seats.SavedSeat(own["name"], "token", own["entropy"], own["seat"])
        saved = [seats.SavedGame(server="local", code="ABC234", title="", commitment=own["commitment"], seats=[seat])]
    verdict = verify(records.load(tmp_path / "game.json"), saved)
    assert (verdict.ok, verdict.text) == (case["ok"], case["text"])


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
    with pytest.raises(ClientError, match=cause):
        records.load(tmp_path / "game.json")
