"""Saved seats: what it takes to come back to a game, and to check its dice afterwards."""

import time
from dataclasses import dataclass, field

from minipoly_client.errors import ClientError
from minipoly_client.launch import Hosting
from minipoly_client.saved.shared_file import Contents, SharedFile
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
class Saved(Contents):
    """The whole file. The latest game comes first."""

    format: int = FORMAT
    last_server: str | None = None
    last_name: str | None = None
    games: list[SavedGame] = field(default_factory=list)


_FILE = SharedFile(
    "seats.json",
    Saved,
    lambda path: tr("The saved seats in {path} are damaged: fix the file, or move it away.", path=path),
)


def load() -> Saved:
    return _FILE.load()


def keep(game: SavedGame) -> None:
    game.played = time.time()
    with _FILE.editing() as saved:
        saved.games = [game, *_others(saved, game)]


def forget(game: SavedGame, token: str | None = None) -> None:
    """Drops the seat that has this token, or else every seat. The game goes with its last seat."""
    with _FILE.editing() as saved:
        others = _others(saved, game)
        game.seats = [seat for seat in game.seats if token not in (None, seat.token)]
        saved.games = [game, *others] if game.seats else others


def remember_server(server: str) -> None:
    with _FILE.editing() as saved:
        saved.last_server = server


def remember_name(name: str) -> None:
    with _FILE.editing() as saved:
        saved.last_name = name


def _others(saved: Saved, game: SavedGame) -> list[SavedGame]:
    tokens = {seat.token for seat in game.seats}
    return [each for each in saved.games if each.code != game.code or not tokens & {one.token for one in each.seats}]
