"""Saved seats: what it takes to come back to a game, and to check its dice afterwards."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from minipoly_client.errors import ClientError
from minipoly_client.launch import Hosting
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.saved.files import data_folder, read_text, write_whole
from minipoly_client.text import tr
from minipoly_shared.codes import ALPHABET, TOKEN_LENGTH, normal_code

FORMAT = 1
LOCAL = "local"  # Names this computer's own server, whose port changes.
KEY_GROUP = 4


def seat_key(token: str) -> str:
    """A token as people copy it. One that another program made is shown as it is."""
    if not _is_ours(token):
        return token
    return "-".join(token[start : start + KEY_GROUP] for start in range(0, TOKEN_LENGTH, KEY_GROUP))


def token_of(key: str) -> str:
    """Reads a typed seat key. In one of ours, case, spaces and dashes don't matter."""
    token = normal_code(key) if _is_ours(normal_code(key)) else key.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise ClientError(tr("That is not a seat key: one looks like ABCD-EFGH-JKMN-PQRS-TUVW-XYZ2."))
    return token


def _is_ours(token: str) -> bool:
    return len(token) == TOKEN_LENGTH and set(token) <= set(ALPHABET)


@dataclass(slots=True)
class SavedSeat:
    """`seat` is None until the server has confirmed the join, and `entropy` if the seat came by its key."""

    name: str
    token: str = field(repr=False)
    entropy: str | None
    seat: int | None = None


@dataclass(slots=True, kw_only=True)
class SavedGame:
    """The seats of one game that are played at one keyboard. `server` is a URL, or LOCAL."""

    server: str
    code: str
    title: str
    commitment: str
    seats: list[SavedSeat]
    hosting: Hosting | None = None
    finished: bool = False
    played: float = 0


@dataclass(slots=True)
class Saved:
    """The whole file. The latest game comes first."""

    format: int = FORMAT
    last_server: str | None = None
    last_name: str | None = None
    games: list[SavedGame] = field(default_factory=list)


def load() -> Saved:
    path = data_folder() / "seats.json"
    if not path.exists():
        return Saved()
    try:
        data = json.loads(read_text(path))
        if data["format"] > FORMAT:
            raise ClientError(tr("{path} was written by a newer minipoly: upgrade this one.", path=str(path)))
        return read(Saved, data)
    except (*UNREADABLE, KeyError, TypeError):
        problem = tr("The saved seats in {path} are damaged: fix the file, or move it away.", path=str(path))
        raise ClientError(problem) from None


def keep(game: SavedGame) -> None:
    game.played = time.time()
    with _editing() as saved:
        saved.games = [game, *_others(saved, game)]


def forget(game: SavedGame, token: str | None = None) -> None:
    """Drops the seat that has this token, or else every seat. The game goes with its last seat."""
    with _editing() as saved:
        others = _others(saved, game)
        game.seats = [seat for seat in game.seats if token not in (None, seat.token)]
        saved.games = [game, *others] if game.seats else others


def remember_server(server: str) -> None:
    with _editing() as saved:
        saved.last_server = server


def remember_name(name: str) -> None:
    with _editing() as saved:
        saved.last_name = name


def _others(saved: Saved, game: SavedGame) -> list[SavedGame]:
    tokens = {seat.token for seat in game.seats}
    return [each for each in saved.games if each.code != game.code or not tokens & {one.token for one in each.seats}]


@contextmanager
def _editing() -> Iterator[Saved]:
    """Yields the file's contents, and writes them back. Other clients wait meanwhile."""
    with locked_folder() as folder:
        saved = load()
        yield saved
        write_whole(folder / "seats.json", json.dumps(asdict(saved), indent=1, ensure_ascii=False))


@contextmanager
def locked_folder() -> Iterator[Path]:
    """The data folder, while no other client writes to it."""
    folder = data_folder()
    try:
        # SQLite's lock works on every system, and a client that is killed leaves none behind.
        with closing(sqlite3.connect(folder / "seats.lock", timeout=20)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield folder
    except sqlite3.Error as error:
        raise ClientError(tr("Cannot save your seat in {path}: {cause}.", path=str(folder), cause=str(error))) from None
