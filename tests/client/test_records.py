import asyncio
import json
import os
import shutil
import tracemalloc

import pytest

from minipoly_client.core.proof import verdict_on, verify
from minipoly_client.errors import ClientError
from minipoly_client.net.links import Link
from minipoly_client.saved import records, seats
from tests.support.paths import SAMPLES

DICE = json.loads((SAMPLES.parent / "vectors" / "dice.json").read_text(encoding="utf-8"))["cases"]
SAMPLE = (SAMPLES / "record-1.json").read_text(encoding="utf-8")
NO_RECORDS = {
    "newer": ('{"format": 2}', "newer"),
    "newer, with its format last": ('{"updates": [{"other": 1}], "format": 2}', "newer"),
    "no parts": ('{"format": 1}', "damaged"),
    "empty": ("", "not a saved"),
    "prose": ("hello", "not a saved"),
    "a list": ("[1]", "not a saved"),
    "deep": ("[" * 999_999, "not a saved"),
    "cut short": (SAMPLE[:-100], "damaged"),
    "twice over": (SAMPLE * 2, "damaged"),
    "a bad update": (SAMPLE.replace('"seq":3', '"seq":"third"'), "damaged"),
    "no list of updates": (json.dumps(json.loads(SAMPLE) | {"updates": {}}), "damaged"),
}


@pytest.fixture
def document():
    return json.loads(SAMPLE)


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_that_an_editor_has_saved_opens_and_is_saved_again_whole(document, tmp_path, encoding):
    document["updates"][-1]["events"].append({"kind": "chat", "seat": 0, "text": "Très bien joué, 5 € pour toi"})
    document["written_by"] = {"a later release": [1.5, None]}
    text = json.dumps(document, indent=4, sort_keys=True, ensure_ascii=False)
    (tmp_path / "game.json").write_text(text, encoding=encoding, newline="\r\n")
    record = records.load(tmp_path / "game.json")
    assert verify(record).ok
    records.save(record, tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text()) == document


def test_checking_and_saving_a_longer_game_takes_no_more_memory(document, tmp_path):
    def peak_bytes(count):
        updates = document["updates"]
        updates += [updates[-1] | {"seq": seq, "events": []} for seq in range(len(updates) + 1, count + 1)]
        (tmp_path / "game.json").write_text(json.dumps(document))
        tracemalloc.start()
        try:
            record = records.load(tmp_path / "game.json")
            assert (verdict_on(record).ok, len(record.updates)) == (True, count)
            records.save(record, tmp_path / "copy.json")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_bytes(100)  # What is built on first use does not count.
    short = peak_bytes(100)
    assert peak_bytes(500) < 1.5 * short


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
    NO_RECORDS.values(),
    ids=NO_RECORDS,
)
def test_a_file_that_is_no_record_gets_a_sentence(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(ClientError, match=cause):
        records.load(tmp_path / "game.json")
