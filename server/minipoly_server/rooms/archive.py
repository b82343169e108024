"""Stored games, listed and read without loading them into rooms."""

import logging
import math
from collections.abc import Callable

from pydantic_core import to_json

from minipoly_server.costs.account import current_account
from minipoly_server.matches.stored import describe_stored
from minipoly_server.rooms import refusals
from minipoly_server.storage.store import UPDATES_PER_PAGE, Store, StoredGame, Unavailable
from minipoly_shared.codes import is_code
from minipoly_shared.errors import Refusal, invalid_field
from minipoly_shared.games import Game, GamePage
from minipoly_shared.i18n import msg
from minipoly_shared.state import Status

log = logging.getLogger(__name__)


async def public_games(
    store: Store, status: Status | None, cursor: str | None, limit: int, url_of: Callable[[str], str]
) -> GamePage:
    found = await store.public_games(status, _read_cursor(cursor) if cursor else (math.inf, ""), limit + 1)
    games = await current_account().in_thread(_describe, found[:limit], url_of)
    last = found[limit - 1] if len(found) > limit else None
    return GamePage(games, f"{last.created!r}_{last.code}" if last else None)


def _describe(stored: list[StoredGame], url_of: Callable[[str], str]) -> list[Game]:
    games = []
    for game in stored:
        try:
            games.append(describe_stored(game, url_of(game.code)))
        except ValueError:
            log.warning("game %s: unreadable, so left out of the list", game.code)
    return games


def _read_cursor(cursor: str) -> tuple[float, str]:
    created, _, code = cursor.partition("_")
    try:
        if is_code(code) and math.isfinite(float(created)):
            return float(created), code
    except ValueError:
        pass
    raise invalid_field("cursor", msg("This must be the `next` of an earlier page."))


async def record_page(store: Store, code: str, after: int, url: str) -> bytes:
    """A RecordPage as JSON. The updates are spliced in as stored, so they are exactly those that were sent."""
    try:
        game = await store.load(code) if is_code(code) else None
        if game is None:
            raise refusals.unknown_game()
        if game.is_damaged:
            raise ValueError("its config or its board is damaged")
        count = min(game.seq - after, UPDATES_PER_PAGE)
        updates = await store.updates(code, after, count) if count > 0 else []
        described = to_json(describe_stored(game, url))
    except (Refusal, Unavailable):
        raise
    except Exception:
        raise refusals.fault(code) from None
    if count > 0 and not updates:  # The game was deleted between the two reads.
        raise refusals.unknown_game()
    last = after + len(updates)
    following = to_json(last if last < game.seq else None)
    return b'{"game":%b,"board":%b,"updates":[%b],"next":%b}' % (described, game.board, b",".join(updates), following)
