"""Small games and changes to store. A store does not look inside their bytes."""

from minipoly_server.storage.store import Change, StoredGame


def game(code="AAAAAA", **differences):
    usual = {"created": 100.0, "public": False, "seq": 0, "status": "waiting", "vacant": True, "updated": 100.0}
    return StoredGame(code=code, config=b'{"terms"}', board=b'{"board"}', state=b'{"state"}', **usual | differences)


def change(code="AAAAAA", seq=1, by="anyone", **differences):
    usual = {"status": "playing", "vacant": False, "updated": 200.0 + seq, "update": update(seq, by)}
    return Change(code=code, seq=seq, state=f'{{"state {seq} by {by}"}}'.encode(), **usual | differences)


def update(seq, by="anyone"):
    return f'{{"update {seq} by {by}"}}'.encode()


async def purged(store, vacant_before, any_before):
    return [code async for code in store.administration.purge(vacant_before, any_before)]
