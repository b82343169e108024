"""Saved clubs: where each is, and the key that makes this computer's user a member of it."""

from dataclasses import dataclass, field

from minipoly_client.saved.shared_file import Contents, SharedFile
from minipoly_client.text import tr
from minipoly_shared.games import Game
from minipoly_shared.text import look_alike

FORMAT = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedClub:
    """`server` is a URL, or LOCAL. `member` is the user's name there, and None until the club knows the token.

    `served_at` is the address at which this computer last served the club.
    """

    id: str
    server: str
    code: str = field(repr=False)
    name: str
    token: str = field(repr=False)
    member: str | None = None
    served_at: str | None = None


@dataclass(slots=True)
class _Clubs(Contents):
    clubs: list[SavedClub]


_FILE = SharedFile(
    "clubs.json",
    lambda: _Clubs(FORMAT, []),
    lambda path: tr("The saved clubs in {path} are damaged: fix the file, or move it away.", path=path),
)


def load() -> list[SavedClub]:
    """The latest comes first."""
    return _FILE.load().clubs


def keep(club: SavedClub) -> None:
    _replace(club, [club])


def forget(club: SavedClub) -> None:
    _replace(club, [])


def of_game(server: str, game: Game) -> SavedClub | None:
    """A club's id is no secret, so it counts only on the server that the club was saved at."""
    return next((it for it in load() if (it.server, it.id) == (server, game.club_id)), None) if game.club_id else None


def member_token(server: str, game: Game, name: str) -> str | None:
    """Someone who plays here under another name than the member's is a guest."""
    club = of_game(server, game)
    return club.token if club and club.member and look_alike(club.member, name) else None


def _replace(old: SavedClub, new: list[SavedClub]) -> None:
    with _FILE.editing() as saved:
        saved.clubs = [*new, *(each for each in saved.clubs if (each.server, each.id) != (old.server, old.id))]
