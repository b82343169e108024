"""Rooms on a real SQLite file, with faults put in their way."""

import asyncio
import gc
import json
import time
import weakref

import pytest

from minipoly_server.matches import computer
from minipoly_server.matches.controls import registry
from minipoly_server.matches.controls.feature import FollowsMoves
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.rules.mini import Mini
from minipoly_server.storage.sqlite.store import SqliteStore
from minipoly_server.storage.store import Unavailable
from minipoly_shared.actions import Chat, Choose, Hurry, Rematch, Resign
from minipoly_shared.errors import Refusal
from minipoly_shared.games import Join, NewGame
from minipoly_shared.i18n import msg
from minipoly_shared.menu import Choice
from tests.storage.rows import purged


class Spectator:
    seat = token = None
    wants_controls = False

    def __init__(self):
        self.frames = asyncio.Queue()

    def send(self, frame):
        self.frames.put_nowait(json.loads(frame))

    async def next_update(self):
        while (frame := await self.frames.get())["type"] != "update":
            pass
        return frame


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "games.db")
    yield store
    await store.close()


@pytest.fixture
async def lobby(store):
    return Lobby(store)


async def started(lobby, ruleset="mini", names=("Ada", "Bo"), **request):
    game = await lobby.create(NewGame(ruleset=ruleset, **request))
    with lobby.acquire(game.code) as room:
        return game.code, [(await room.join(Join(name=name))).token for name in names]


async def menu_id(room):
    return (await room.refresh()).progress.menu_id


async def watching(room):
    spectator = Spectator()
    await room.connect(spectator, "", make_space=lambda *_: None)
    return spectator


async def test_nobody_hears_of_an_update_until_it_is_stored(lobby, store, monkeypatch):
    code, tokens = await started(lobby)
    writing, go_on, append = asyncio.Event(), asyncio.Event(), store.append

    async def slow_append(change):
        writing.set()
        await go_on.wait()
        await append(change)

    monkeypatch.setattr(store, "append", slow_append)
    with lobby.acquire(code) as room:
        spectator = await watching(room)
        heard = spectator.frames.qsize()
        move = asyncio.create_task(room.act(tokens[0], Chat(text="hello")))
        await writing.wait()
        look = asyncio.create_task(room.snapshot(None, ""))
        await store.load(code)  # A whole trip to the database, in which the snapshot could have finished.
        assert (spectator.frames.qsize(), look.done()) == (heard, False)
        go_on.set()
        assert (await move).seq == (await look).seq == (await spectator.next_update())["seq"] == 3


async def test_a_write_that_failed_but_landed_is_announced_once(lobby, store, monkeypatch):
    code, tokens = await started(lobby)
    append = store.append

    async def lose_the_answer(change):
        await append(change)
        raise Unavailable("the line dropped")

    with lobby.acquire(code) as room:
        spectator = await watching(room)
        roll = Choose(menu=await menu_id(room), option="roll")
        with monkeypatch.context() as patch:
            patch.setattr(store, "append", lose_the_answer)
            with pytest.raises(Refusal, match="database"):
                await room.act(tokens[0], roll)
        assert (await spectator.next_update())["seq"] == 3
        with pytest.raises(Refusal) as again:
            await room.act(tokens[0], roll)
        assert again.value.code == "stale_menu"
        await room.act(tokens[0], Chat(text="hello"))
        assert (await spectator.next_update())["seq"] == 4


async def test_a_fault_in_one_game_is_logged_with_its_code_and_harms_nothing(lobby, monkeypatch, caplog):
    broken, broken_tokens = await started(lobby, "mini")
    sound, sound_tokens = await started(lobby, "ten")

    def half_a_move(game, option, args):
        game.player.cash = 1
        raise ZeroDivisionError

    monkeypatch.setattr(Mini, "answer", half_a_move)
    with lobby.acquire(broken) as room, lobby.acquire(sound) as other:
        with pytest.raises(Refusal, match="fault"):
            await room.act(broken_tokens[0], Choose(menu=await menu_id(room), option="roll"))
        assert (await room.snapshot(None, "")).state.players[0].cash == 500
        assert (await other.act(sound_tokens[0], Choose(menu=await menu_id(other), option="roll"))).seq == 3
    assert f"game {broken}: fault" in caplog.text


@pytest.fixture(params=["raises", "picks what is refused"])
def broken_computer(request, monkeypatch):
    def choose(game, menu):
        return 1 / 0 if request.param == "raises" else Choice("fly")

    monkeypatch.setattr(computer, "strategy", lambda *_: choose)


async def test_hurry_works_even_if_the_computer_fails(lobby, broken_computer):
    code, tokens = await started(lobby, turn_seconds=0.0001)
    with lobby.acquire(code) as room:
        while time.time() < (await room.snapshot(None, "")).state.menu.deadline:
            pass
        assert (await room.act(tokens[1], Hurry(menu=await menu_id(room)))).seq == 3


async def test_a_computer_that_fails_takes_the_default(lobby, broken_computer, caplog):
    game = await lobby.create(NewGame(ruleset="mini", seats=["computer", "expert"], computer_delay=0))
    with lobby.acquire(game.code) as room:
        spectator = await watching(room)
        while not (update := await spectator.next_update())["state"]["result"]:
            pass
    assert update["state"]["deeds"] == []
    assert f"game {game.code}: the expert failed" in caplog.text


async def test_a_room_is_freed_when_its_last_visitor_leaves(lobby):
    code, _ = await started(lobby, names=["Ada"], seats=["computer", "human"], computer_delay=5)
    with lobby.acquire(code) as room:
        match = weakref.ref(await room.refresh())
        await asyncio.sleep(0)  # The computer begins its pause.
    del room
    await asyncio.sleep(0)
    gc.collect()
    assert match() is None


async def test_opening_a_long_game_reads_only_its_last_updates(lobby, store, monkeypatch):
    code, tokens = await started(lobby)
    with lobby.acquire(code) as room:
        for number in range(300):
            await room.act(tokens[0], Chat(text=str(number)))
    read, updates = [], store.updates

    async def counted(*args):
        read.extend(found := await updates(*args))
        return found

    monkeypatch.setattr(store, "updates", counted)
    with lobby.acquire(code) as room:
        snapshot = await room.snapshot(None, "")
    assert (len(read), len(snapshot.events), snapshot.events[-1]["text"]) == (40, 40, "299")


async def test_asking_again_brings_back_a_rematch_that_expired(lobby, store):
    code, tokens = await started(lobby)
    with lobby.acquire(code) as room:
        await room.act(tokens[0], Resign())
        await room.act(tokens[0], Rematch())
        rematch = room.match.progress.next_game
        assert await purged(store, vacant_before=time.time() + 1, any_before=None) == [rematch]
        await room.act(tokens[1], Rematch())
        assert room.match.progress.next_game == rematch
    assert (await store.load(rematch)).status == "waiting"


async def test_a_feature_that_follows_moves_is_listed_again_after_each(lobby, monkeypatch):
    def feature(match, viewer):
        yield FollowsMoves()
        yield msg("Menu {id}", id=match.menu_seq)

    monkeypatch.setattr(registry, "FEATURES", [feature])
    monkeypatch.setattr(Spectator, "wants_controls", True)
    code, tokens = await started(lobby)
    with lobby.acquire(code) as room:
        frames = (await watching(room)).frames
        await room.act(tokens[0], Choose(menu=await menu_id(room), option="roll"))
    received = [frames.get_nowait() for _ in range(frames.qsize())]
    assert [frame["notice"] for frame in received if frame["type"] == "controls"] == ["Menu 2", "Menu 3"]


async def test_a_fault_while_following_another_server_is_logged_and_repeats_no_update(
    lobby, store, monkeypatch, caplog
):
    monkeypatch.setattr(Spectator, "wants_controls", True)
    code, tokens = await started(lobby)
    with lobby.acquire(code) as room, Lobby(store).acquire(code) as elsewhere:
        spectator = await watching(room)
        await elsewhere.act(tokens[0], Chat(text="hello"))
        summaries, changes = await store.summaries([code]), await store.latest_changes([code])
        with monkeypatch.context() as patch:
            patch.setattr(registry, "FEATURES", [lambda *_: 1 / 0])
            with pytest.raises(Refusal, match="fault"):
                await room.catch_up(summaries[code], changes[code])
        await room.act(tokens[0], Chat(text="again"))
        assert [(await spectator.next_update())["seq"] for _ in range(2)] == [3, 4]
    assert f"game {code}: fault" in caplog.text
