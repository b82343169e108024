"""A result is stored exactly once, and stays."""

import asyncio
import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from minipoly_server.clubs import directory, tallies
from minipoly_server.clubs.ratings import Scores
from minipoly_server.storage.clubs import ClubResult, StoredClub, StoredTally
from minipoly_server.storage.copying import Outcome, copy_database
from minipoly_server.storage.sqlite.backup import back_up
from minipoly_server.storage.store import Conflict
from tests.storage.rows import change, game, purged
from tests.support.clubs import Club
from tests.support.servers import Server


@pytest.fixture
async def store(database, opened):
    store = await opened(database)
    await store.clubs.create(StoredClub(id="club", code="CODE", document=b"{}"))
    await store.create(game(club="club"))
    return store


def last_change(by):
    return change(by=by, status="finished", club_result=ClubResult("club", "AAAAAA", 100.0, by.encode()))


async def test_of_two_servers_that_end_one_game_only_one_stores_a_result(store, database, opened):
    other = await opened(database)
    assert [each.code for each in await store.clubs.open_games("club", 10)] == ["AAAAAA"]
    ends = store.append(last_change("one")), other.append(last_change("other"))
    outcomes = await asyncio.gather(*ends, return_exceptions=True)
    assert {type(each) for each in outcomes} == {type(None), Conflict}
    assert [each.document for each in await store.clubs.results("club", 0, 10)] == [b"other" if outcomes[0] else b"one"]
    assert (await store.clubs.with_id("club")).results == 1
    assert await store.clubs.open_games("club", 10) == []


async def test_readers_who_come_together_go_through_the_results_once(own_server, opened, monkeypatch):
    club = Club.made(own_server, "Ada", "Bo")
    club.play("Ada", "Bo")
    clubs, added = (await opened(own_server.database)).clubs, []
    add = Scores.add
    monkeypatch.setattr(Scores, "add", lambda scores, seats: (added.append(seats), add(scores, seats)))
    loaded = await directory.find(clubs, club.code)
    found = await asyncio.gather(*(tallies.up_to_date(clubs, loaded, 1, Scores) for _ in range(5)))
    assert [each.of(club.id("Ada")).wins for each in found] == [1] * 5
    assert len(added) == 1


async def test_a_result_outlives_its_game_and_is_not_taken_for_a_later_one_with_that_code(store):
    await store.append(last_change("one"))
    assert (await store.clubs.results("club", 0, 1))[0].game_is_kept
    assert await purged(store, 0, 1000) == ["AAAAAA"]
    await store.create(game(created=2000.0))
    assert await store.clubs.results("club", 0, 1) == [(1, "AAAAAA", 100.0, b"one", False)]


async def test_an_earlier_version_never_overwrites_a_later(store):
    club = await store.clubs.with_code("CODE")
    await store.clubs.save(club)
    with pytest.raises(Conflict):
        await store.clubs.save(club)
    for tally in (StoredTally(0, 9, b"first"), latest := StoredTally(1, 5, b"struck"), StoredTally(0, 10, b"slow")):
        await store.clubs.save_tally("club", 1, "scores", tally)
    assert await store.clubs.tally("club", 1, "scores") == latest


def test_games_that_end_on_two_servers_while_one_is_struck_all_count_once(database):
    with Server(database, "--no-rate-limits") as one, Server(database, "--no-rate-limits") as two:
        club = Club.made(one, "Ada", "Bo", "Cy")
        club.play("Cy", "Ada")
        games = [club.started(*names) for names in [("Ada", "Bo"), ("Bo", "Cy")] * 4]

        def end(number):
            (code, tokens), through = games[number // 2], club.through([one, two][number % 2])
            through.server.act(code, tokens[1], type="resign")
            through.organise("strike", game=1, struck=number % 3 > 0).raise_for_status()

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(end, range(2 * len(games))))
        club.organise("strike", game=1)
        standings = club.through(two).standings()
        assert {name: figures[:2] for name, figures in standings.items()} == {"Ada": (4, 4), "Bo": (8, 4), "Cy": (4, 0)}
        from_scratch = {
            row["name"]: row["rating"] for row in csv.DictReader(club.get("/results.csv").text.splitlines())
        }
        assert {name: str(figures[2]) for name, figures in standings.items()} == from_scratch


async def test_a_club_goes_along_in_a_backup_and_in_a_copy_that_is_repeated(own_server, tmp_path, postgres_url):
    async def copy(file):
        _, clubs = await copy_database(str(file), postgres_url)
        return [outcome for outcome, ids in clubs.items() if ids]

    club = Club.made(own_server, "Ada", "Bo")
    club.play("Ada", "Bo")
    code, tokens = club.started("Ada", "Bo")
    back_up(own_server.database, tmp_path / "backup.db")
    assert await copy(tmp_path / "backup.db") == [Outcome.COPIED]
    assert await copy(tmp_path / "backup.db") == [Outcome.ALREADY_THERE]
    club.play("Bo", "Ada")
    club.organise("rename", member=club.id("Bo"), name="Bob")
    assert await copy(own_server.database) == [Outcome.COPIED]
    with Server(postgres_url) as new:
        moved = club.through(new)
        assert (moved.standings(), moved.games()) == (club.standings(), club.games())
        assert [table["code"] for table in moved.page()["tables"]] == [code]
        new.act(code, tokens[0], type="resign")
        assert moved.standings()["Bob"][:2] == (3, 2)
    club.play("Ada", "Bo")
    assert await copy(own_server.database) == [Outcome.DIFFERENT]
