"""A game's record: every update, from a server or a saved file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ijson

from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api
from minipoly_client.net.links import Link, bare_code
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.saved.files import read_pieces, write_pieces
from minipoly_client.saved.updates import Updates
from minipoly_client.text import tr
from minipoly_shared.board import Board
from minipoly_shared.games import Game
from minipoly_shared.messages import Update

FORMAT = 1
PARSED_AT_ONCE = 2048  # Bytes. The parser's memory grows with the square of how deeply they are nested.
UPDATE = "updates.item"  # The path to each, as ijson writes it.
LONGEST_PATH = 1000


@dataclass(slots=True)
class Record:
    """`head` is all the JSON but the updates, as it came, with whatever a later server adds: that is what gets saved.

    `link` is where it was fetched from.
    """

    game: Game
    board: Board
    updates: Updates
    head: dict[str, Any] = field(repr=False)
    link: Link | None = None


async def fetch(link: Link) -> Record:
    api, updates, after = Api(link.server), Updates(), 0
    while True:
        page, raw = await api.record_page(link.code, after)
        for update, as_sent in zip(page.updates, raw["updates"], strict=True):
            updates.append(update, as_sent)
        if page.next is None or page.next <= after:
            head = {"format": FORMAT, "game": raw["game"], "board": raw["board"]}
            return Record(page.game, page.board, updates, head, link)
        after = page.next


def save(record: Record, path: Path) -> None:
    write_pieces(path, _as_json(record))


def _as_json(record: Record) -> Iterator[str]:
    yield json.dumps(record.head, separators=(",", ":")).removesuffix("}") + ',"updates":['
    for at, update in enumerate(record.updates.as_sent()):
        yield f",{update}" if at else update
    yield "]}\n"


def file_named(typed: str) -> Path | None:
    """The file that the user means, or None if they typed a link or a code."""
    path = Path(typed.strip())
    try:
        return path if path.is_file() or not (bare_code(typed) or "/g/" in typed or "://" in typed) else None
    except OSError:  # Not every link is a valid file name.
        return None


def load(path: Path) -> Record:
    try:
        head, updates, are_readable = _parse(read_pieces(path, PARSED_AT_ONCE))
        if head["format"] > FORMAT:
            raise ClientError(tr("{path} was written by a newer minipoly: upgrade this one.", path=str(path)))
        if head.pop("updates") == [] and are_readable:
            return Record(read(Game, head["game"]), read(Board, head["board"]), updates, head)
    except (*UNREADABLE, ijson.JSONError, KeyError, TypeError):
        pass
    raise ClientError(tr("{path} is not a saved minipoly game, or is damaged.", path=str(path)))


def _parse(text: Iterable[str]) -> tuple[Any, Updates, bool]:
    """The JSON with its list of updates emptied, the updates, and whether all of those could be read."""
    head, updates, are_readable = ijson.ObjectBuilder(), Updates(), True
    events, items = ijson.sendable_list(), ijson.sendable_list()
    # Two parsers, because ijson builds an update from the text much faster than from the events.
    parsers = ijson.parse_coro(events, use_float=True), ijson.items_coro(items, UPDATE, use_float=True)
    for piece in text:
        for parser in parsers:
            parser.send(piece.encode())
        for where, event, value in events:
            if len(where) > LONGEST_PATH:
                raise RecursionError
            if not where.startswith(UPDATE):
                head.event(event, value)
        for as_sent in items:
            try:
                updates.append(read(Update, as_sent), as_sent)
            except UNREADABLE:  # The format, which may come last, tells whether they are damaged or newer.
                are_readable = False
        del events[:], items[:]
    for parser in parsers:
        parser.close()
    return getattr(head, "value", None), updates, are_readable


def worth_history(record: Record) -> dict[int, list[int]]:
    """Each seat's worth at the start, and then at the end of each round."""
    history: dict[int, list[int]] = {}
    latest_round = 0
    for state in (update.state for update in record.updates if update.state.status != "waiting"):
        worths = {player.seat: player.worth for player in state.players}
        history = history or {seat: [worth] for seat, worth in worths.items()}
        for seat, series in history.items():
            if state.round <= latest_round:
                series.pop()
            series.append(worths.get(seat, 0))
        latest_round = max(latest_round, state.round)
    return history
