"""The backup and restore of docs/host/hosting.md, and the stored format that later versions must open."""

from tests.support.paths import SAMPLES
from tests.support.records import with_counted_menus
from tests.support.servers import Server

SAMPLE = SAMPLES / "postgres-1.sql"
SAMPLE_TOKENS = ["the-sample-token-of-ada", "the-sample-token-of-bo-"]


def back_up(postgres, database):
    without_addresses = "--exclude-table-data=minipoly.(creators|blocks)"
    return postgres.run("pg_dump", "--format=custom", "--schema=minipoly", without_addresses, database)


def restore(postgres, database, backup):
    options = ["--clean", "--if-exists", "--no-owner", "--single-transaction"]
    postgres.run("pg_restore", *options, f"--dbname={database}", stdin=backup)


def test_a_backup_taken_during_play_restores_over_the_database_or_into_an_empty_one(postgres, postgres_url):
    with Server(postgres_url) as server:
        code, tokens = server.started(settings={"round_limit": 4}, turn_seconds=0)
        server.move(code, tokens).raise_for_status()
        with server.socket(code):
            backup = back_up(postgres, postgres_url)
        server.finish(code, tokens)
        whole_game, later = server.record(code), server.create()["code"]
    for database in (postgres_url, postgres.new_database()):
        restore(postgres, database, backup)
        with Server(database) as server:
            assert server.record(code) == whole_game[:3]
            assert server.http.get(f"/games/{later}").status_code == 404
            server.finish(code, tokens)
            assert with_counted_menus(server.record(code)) == with_counted_menus(whole_game)


def test_an_upgrade_is_undone_by_dropping_the_schema_and_restoring(postgres, postgres_url):
    postgres.sql(postgres_url, SAMPLE.read_text(encoding="utf-8"))
    backup = back_up(postgres, postgres_url)
    upgrade = (
        "CREATE TABLE minipoly.later (code text REFERENCES minipoly.games); UPDATE minipoly.format SET version = 99"
    )
    postgres.sql(postgres_url, upgrade)
    postgres.sql(postgres_url, "DROP SCHEMA minipoly CASCADE")  # A restore alone cannot clear what it does not know.
    restore(postgres, postgres_url, backup)
    with Server(postgres_url) as server:
        assert len(server.http.get("/games").json()["games"]) == 1


def test_a_database_of_format_1_opens_and_its_game_goes_on(postgres, postgres_url):
    postgres.sql(postgres_url, SAMPLE.read_text(encoding="utf-8"))
    with Server(postgres_url) as server:
        [game] = server.http.get("/games").json()["games"]
        assert (game["status"], [seat["name"] for seat in game["seats"]]) == ("playing", ["Ada", "Bo"])
        server.finish(game["code"], SAMPLE_TOKENS)
        record = server.record(game["code"])
    assert [update["seq"] for update in record] == list(range(1, len(record) + 1))
    assert record[-1]["state"]["result"]
