import json

from minipoly_server.rooms.recent import Recent
from minipoly_server.storage.sqlite import SqliteStore
from tests.storage.rows import game


def chat(text):
    return {"kind": "chat", "seat": 0, "text": text}


async def test_events_that_the_database_has_lost_are_forgotten(tmp_path):
    store = SqliteStore(tmp_path / "games.db")
    try:
        await store.create(game(seq=3), [json.dumps({"events": [chat(text)]}).encode() for text in "abc"])
        recent = Recent("AAAAAA", store)
        assert await recent.up_to(3) == [chat("a"), chat("b"), chat("c")]
        assert await recent.up_to(1) == [chat("a")]
    finally:
        await store.close()
