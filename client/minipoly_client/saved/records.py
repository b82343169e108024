"""A game's record: every update, from a server or a saved file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api
from minipoly_client.net.links import Link, bare_code
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.saved.files import read_text, write_whole
from minipoly_client.text import tr
from minipoly_shared.board import Board
from minipoly_shared.games import Game
from minipoly_shared.messages import Update

FORMAT = 1


@dataclass(slots=True)
class Record:
    """`document` is the JSON as it came, with whatever a later server adds: that is what gets saved.

    `link` is where it was fetched from.
    """

    game: Game
    board: Board
    updates: list[Update]
    document: dict[str, Any] = field(default_factory=dict, repr=False)
    link: Link | None = None


async def fetch(link: Link) -> Record:
    api = Api(link.server)
    updates: list[Update] = []
    as_sent: list[object] = []
    after = 0
    while True:
        page, raw = await api.record_page(link.code, after)
        updates += page.updates
        as_sent += raw["updates"]
        if page.next is None or page.next <= after:
            document = {"format": FORMAT, "game": raw["game"], "board": raw["board"], "updates": as_sent}
            return Record(page.game, page.board, updates, document, link)
        after = page.next


def save(record: Record, path: Path) -> None:
    write_whole(path, json.dumps(record.document, separators=(",", ":")) + "\n")


def file_named(typed: str) -> Path | None:
    """The file that the user means, or None if they typed a link or a code."""
    path = Path(typed.strip())
    try:
        return path if path.is_file() or not (bare_code(typed) or "/g/" in typed or "://" in typed) else None
    except OSError:  # Not every link is a valid file name.
        return None


def load(path: Path) -> Record:
    try:
        document = json.loads(read_text(path))
        if document["format"] > FORMAT:
            raise ClientError(tr("{path} was written by a newer minipoly: upgrade this one.", path=str(path)))
        record = read(Record, document)
    except (*UNREADABLE, KeyError, TypeError):
        raise ClientError(tr("{path} is not a saved minipoly game, or is damaged.", path=str(path))) from None
    record.document, record.link = document, None
    return record


def worth_history(record: Record) -> dict[int, list[int]]:
    """Each seat's worth at the start, and then at the end of each round."""
    rounds: dict[int, dict[int, int]] = {}
    for update in record.updates:
        if update.state.status != "waiting":
            worths = {player.seat: player.worth for player in update.state.players}
            rounds.setdefault(0, worths)
            rounds[update.state.round] = worths
    return {seat: [worths.get(seat, 0) for worths in rounds.values()] for seat in rounds.get(0, ())}
