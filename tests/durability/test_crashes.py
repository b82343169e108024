"""The server is killed, again and again, under live games."""

import asyncio
import json
import random
import shutil

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.effort import examples
from tests.support.records import with_counted_menus
from tests.support.servers import Server, error_of

GAMES, KILLS = examples(20), examples(10)


class Witness:
    """Plays one seat through every outage, and remembers all that it was told."""

    def __init__(self, server, code, token, pace):
        self.url = f"ws://127.0.0.1:{server.port}/api/v1/games/{code}/ws"
        self.code, self.token, self.pace = code, token, pace
        self.seen = []

    async def play(self):
        while not self.finished:
            try:
                async with connect(self.url, proxy=None) as socket:
                    await self._play_on(socket)
            except (OSError, EOFError, WebSocketException):
                await asyncio.sleep(0.1)

    @property
    def finished(self):
        return bool(self.seen and self.seen[-1]["state"]["result"])

    async def _play_on(self, socket):
        await socket.send(json.dumps({"type": "hello", "token": self.token}))
        async for text in socket:
            frame = json.loads(text)
            assert frame["type"] != "error", frame
            if frame["type"] == "presence":
                continue
            if frame["type"] == "snapshot":
                seat = frame["seat"]
                assert not self.seen or frame["seq"] >= self.seen[-1]["seq"], "an acknowledged move was lost"
            self.seen.append(frame)
            if self.finished:
                return
            if (menu := frame["state"]["menu"])["seat"] == seat:
                self.pace.put_nowait(None)
                await socket.send(
                    json.dumps({"type": "choose", "menu": menu["id"], "option": menu["options"][0]["id"]})
                )


async def test_nothing_that_a_client_saw_is_lost_or_changed_by_kill_9(own_server):
    chance, moves, witnesses = random.Random(9), asyncio.Queue(), []
    for number in range(GAMES):
        seats, names = (["human"] * 2, ["Ada", "Bo"]) if number % 2 else (["human", "computer"], ["Ada"])
        long_enough = {"round_limit": 150, "starting_cash": 5000}
        code, tokens = own_server.started("ten", names, seats=seats, settings=long_enough, computer_delay=0)
        witnesses += [Witness(own_server, code, token, moves) for token in tokens]

    async with asyncio.TaskGroup() as group:
        for witness in witnesses:
            group.create_task(witness.play())
        for _ in range(KILLS):
            for _ in range(chance.randint(20, 120)):
                await moves.get()
            own_server.kill()
            assert not any(witness.finished for witness in witnesses)
            await asyncio.to_thread(own_server.start)
            while not moves.empty():
                moves.get_nowait()

    for witness in witnesses:
        record = own_server.record(witness.code)
        assert [update["seq"] for update in record] == list(range(1, len(record) + 1))
        assert record[-1]["state"]["status"] == "finished"
        for frame in witness.seen:
            stored = record[frame["seq"] - 1]
            if frame["type"] == "update":
                assert frame == stored
            else:
                assert_same_with_time_given_back(stored["state"], frame["state"])


def assert_same_with_time_given_back(before, after):
    """The time that a server was off counts against nobody, so a deadline may be later."""
    if before["menu"] and before["menu"]["deadline"]:
        assert after["menu"]["deadline"] >= before["menu"]["deadline"]
        after = after | {"menu": after["menu"] | {"deadline": before["menu"]["deadline"]}}
    assert after == before


def test_a_restart_keeps_the_menu_its_time_and_the_answer_to_a_double_click(own_server):
    code, tokens = own_server.started()
    menu = own_server.snapshot(code)["state"]["menu"]
    own_server.move(code, tokens, menu).raise_for_status()
    before = own_server.snapshot(code)
    own_server.kill()
    own_server.start()
    after = own_server.snapshot(code)
    assert_same_with_time_given_back(before.pop("state"), after.pop("state"))
    assert after | {"now": 0} == before | {"now": 0}
    assert error_of(own_server.move(code, tokens, menu)) == (409, "stale_menu")


def test_the_dice_to_come_are_the_same_after_a_crash_as_without_one(own_server, tmp_path):
    code, tokens = own_server.started(preset="quick", turn_seconds=0)
    for _ in range(5):
        own_server.move(code, tokens)
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    for name in ("games.db", "games.db-wal"):  # What kill -9 would leave at this moment.
        shutil.copy(tmp_path / name, crashed)
    own_server.finish(code, tokens)
    with Server(crashed / "games.db") as revived:
        revived.finish(code, tokens)
        assert with_counted_menus(revived.record(code)) == with_counted_menus(own_server.record(code))
