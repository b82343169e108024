"""A wrong `--database` gets one clear line, which never shows the password."""

import socket
import subprocess
import sys

import pytest

from minipoly_server.storage.opening import is_file_name, open_store
from minipoly_server.storage.postgres import schema
from minipoly_server.storage.store import CannotOpen


async def refusal(database):
    with pytest.raises(CannotOpen) as raised:
        await open_store(database)
    sentence = str(raised.value)
    assert "\n" not in sentence
    assert "hunter" not in sentence
    return sentence


@pytest.mark.parametrize(
    "database",
    [
        "mysql://ada:hunter@PLACE/games",
        "sqlite:///games.db",
        "postgresql+asyncpg://ada:hunter@PLACE/games",
        "jdbc:postgresql://PLACE/games?password=hunter",
        "postgresql:/ada:hunter@PLACE/games",
        "postgresql//ada:hunter@PLACE/games",
        "'postgresql://ada:hunter@PLACE/games'",
        "ada:hunter@PLACE/games",
        "host=PLACE password=hunter",
    ],
)
async def test_another_kind_of_address_is_refused_and_makes_no_file(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "a SQLite file, or a URL like postgresql://" in await refusal(database)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "path", ["games.db", "postgres.db", "/srv/me@home/a:b.db", r"C:\Users\a@b\games.db", "C://games.db", "~/games"]
)
def test_a_path_is_a_file_name(path):
    assert is_file_name(path)


@pytest.mark.parametrize(
    "rest",
    [
        "ada:hunter@hunter@PLACE/games",
        "ada:hunter/hunter@PLACE/games",
        "ada:hunter?hunter=1@PLACE/games",
        "ada:hunter#hunter@PLACE/games",
        "ada:[hunter@PLACE/games",
        "PLACE:hunter/games",
        "PLACE/games?password=hunter&hunter",
        "PLACE/games&password=hunter",
        "PLACE/games?user=ada;password=hunter",
        "PLACE/games%20Password=hunter",
        "ada:hunter@127.0.0.1:99999999/games",
    ],
)
async def test_a_malformed_url_is_not_quoted(rest, postgres):
    url = "postgresql://" + rest.replace("PLACE", f"127.0.0.1:{postgres.port}")
    assert "The database URL is malformed" in await refusal(url)


@pytest.mark.parametrize(
    "url", ["postgresql://minipoly:hunter@PLACE", "postgres://PLACE?user=minipoly&password=hunter"]
)
async def test_a_wrong_password_is_named_but_not_shown(url, postgres):
    place = f"127.0.0.1:{postgres.port}/postgres"
    sentence = f'Cannot use PostgreSQL at {place}: password authentication failed for user "minipoly".'
    assert await refusal(url.replace("PLACE", place)) == sentence


async def test_a_password_with_odd_characters_works_when_it_is_encoded(postgres, postgres_url, opened):
    postgres.sql(postgres_url, "CREATE USER odd PASSWORD 'a@b/c?d#e'; CREATE SCHEMA minipoly AUTHORIZATION odd")
    store = await opened(f"postgresql://odd:a%40b%2Fc%3Fd%23e@127.0.0.1:{postgres.port}/postgres")
    assert await store.load("AAAAAA") is None


async def test_a_wrong_setting_in_the_url_is_named(postgres):
    assert "sslmode" in await refusal(f"{postgres.url()}?sslmode=perhaps")


async def test_a_port_that_refuses_and_one_that_is_silent_are_told_apart(monkeypatch):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"postgresql://ada:hunter@127.0.0.1:{port.getsockname()[1]}/games"
        assert "refused" in await refusal(url)
        port.listen()
        monkeypatch.setattr(schema, "CONNECT_SECONDS", 0.1)
        assert "it does not answer" in await refusal(url)


async def test_without_the_extra_it_says_what_to_install(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "install minipoly with its `postgres` extra" in await refusal(postgres.url())


async def test_a_database_that_cannot_be_written_is_one_sentence(tmp_path):
    (tmp_path / "file").write_text("not a database, and not a folder either")
    for path in (tmp_path, tmp_path / "file", tmp_path / "file" / "games.db"):
        assert (await refusal(str(path))).startswith(f"Cannot use the database {path}: ")


@pytest.mark.parametrize("database", [":memory:", ""])
async def test_a_database_that_is_no_file_is_one_sentence(database):
    assert "must be a file" in await refusal(database)


def test_the_server_exits_with_that_one_line(postgres):
    command = [sys.executable, "-m", "minipoly_server", "--port", "0", "--database", postgres.url("nothing")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    line = f'Cannot use PostgreSQL at 127.0.0.1:{postgres.port}/nothing: database "nothing" does not exist.\n'
    assert (done.returncode, done.stdout, done.stderr) == (1, "", line)
