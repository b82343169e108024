import asyncio
import json
import sqlite3
from contextlib import aclosing, closing

import pytest
from websockets.asyncio.server import serve

from minipoly_client.core.table import drawable
from minipoly_client.net.connection import LONGEST_RETRY, PATIENCE, Connection, Offline
from minipoly_client.net.links import Link
from minipoly_shared.actions import Chat, Choose, UseControl
from minipoly_shared.errors import Refusal
from minipoly_shared.messages import Done, Snapshot, Update


async def next_of(frames, kind):
    while not isinstance(frame := await anext(frames), kind):
        pass
    return frame


def choices(server, code):
    return [event["menu"] for update in server.record(code) for event in update["events"] if event["kind"] == "choice"]


@pytest.mark.parametrize("lost", ["to_server", "to_client"])
async def test_a_choice_is_made_exactly_once_whether_it_or_its_answer_is_lost(server, relay, lost):
    code, tokens = server.started()
    connection = Connection(Link(relay.url, code), tokens[0])
    async with aclosing(connection.frames()) as frames:
        menu = (await next_of(frames, Snapshot)).state.menu
        await anext(frames)  # Presence, so that nothing else is on its way.
        setattr(relay, lost, False)
        connection.send(Choose(menu=menu.id, option="roll"))
        await asyncio.to_thread(relay.swallowed.wait)
        relay.cut()
        await next_of(frames, Offline)
        await next_of(frames, Snapshot)
        connection.send(Chat(text="Still here"))
        while (await next_of(frames, Update)).events[0]["kind"] != "chat":
            pass
    assert choices(server, code) == [menu.id]


@pytest.mark.parametrize("lost", ["to_server", "to_client"])
@pytest.mark.parametrize(
    "action", [Chat(text="Hello", key="k"), UseControl(id="autopilot", key="k")], ids=["chat", "control"]
)
async def test_chat_and_controls_take_effect_once_whether_they_or_their_answers_are_lost(server, relay, action, lost):
    code, tokens = server.started()
    connection = Connection(Link(relay.url, code), tokens[1])
    async with aclosing(connection.frames()) as frames:
        before = (await next_of(frames, Snapshot)).seq
        await anext(frames)  # Presence.
        setattr(relay, lost, False)
        connection.send(action)
        await asyncio.to_thread(relay.swallowed.wait)
        relay.cut()
        assert (await next_of(frames, Done)).seq == before + 1
    assert server.snapshot(code)["seq"] == before + 1


async def test_a_silent_line_is_noticed_and_replaced(server, relay):
    code, _ = server.started()
    async with aclosing(Connection(Link(relay.url, code), patience=1).frames()) as frames:
        await next_of(frames, Snapshot)
        relay.to_server = relay.to_client = False
        assert (await next_of(frames, Offline)).reason == "The connection was lost."
        relay.to_server = relay.to_client = True
        assert (await next_of(frames, Snapshot)).game.code == code
    assert 2 * PATIENCE + 1 < 30


async def test_the_wait_between_attempts_grows(relay, monkeypatch):
    monkeypatch.setattr("minipoly_client.net.connection.FIRST_RETRY", 0.01)
    relay.accepting = False
    async with aclosing(Connection(Link(relay.url, "ABC234")).frames()) as frames:
        waits = [(await anext(frames)).retry_in for _ in range(4)]
    assert waits[0] < waits[1] < waits[2] < waits[3] <= LONGEST_RETRY


async def test_a_choice_that_meets_a_locked_database_is_made_once_it_clears(own_server):
    code, tokens = own_server.started()
    connection = Connection(Link(own_server.url, code), tokens[0])
    async with aclosing(connection.frames()) as frames:
        menu = (await next_of(frames, Snapshot)).state.menu
        with closing(sqlite3.connect(own_server.database)) as database:
            database.execute("BEGIN EXCLUSIVE")
            connection.send(Choose(menu=menu.id, option="roll"))
            assert "database" in (await next_of(frames, Offline)).reason
        await next_of(frames, Update)
    assert choices(own_server, code) == [menu.id]


async def test_a_wrong_token_is_not_retried(server):
    code, _ = server.started()
    with pytest.raises(Refusal) as refusal:
        await anext(Connection(Link(server.url, code), "X" * 24).frames())
    assert refusal.value.code == "bad_token"


async def test_what_a_later_server_adds_is_ignored_and_its_text_is_made_safe(server):
    snapshot = server.snapshot(server.started()[0]) | {"weather": "fine"}
    snapshot["state"]["players"][0]["name"] = "Ada\x1b[2J"
    snapshot["state"]["menu"]["options"].append({"id": "paint", "label": "Paint", "fields": [{"type": "colour"}]})

    async def later_server(socket):
        await socket.recv()
        await socket.send(json.dumps({"type": "fireworks"}))
        await socket.send(json.dumps(snapshot))
        await socket.wait_closed()

    async with serve(later_server, "127.0.0.1", 0) as later:
        link = Link(f"http://127.0.0.1:{later.sockets[0].getsockname()[1]}", "ABC234")
        async with aclosing(Connection(link).frames()) as frames:
            state = (await anext(frames)).state
    assert state.players[0].name == "Ada\ufffd[2J"
    assert [option.id for option in drawable(state.menu.options)] == ["roll"]
