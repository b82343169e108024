"""Reviews a saved record, for a client that has no server to ask.

It reads lines of JSON from standard input: a `SavedRecord`, and then each update.
It writes lines of JSON: some `Reviewing`, and then the `Review`.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter
from pydantic_core import to_json

from minipoly_server.review.reviewing import figures_alone, review
from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_server.rules.setup import Settings, Setup
from minipoly_shared.board import Board
from minipoly_shared.errors import Refusal
from minipoly_shared.games import Game
from minipoly_shared.i18n import Text, money, msg, square_name
from minipoly_shared.messages import Update
from minipoly_shared.review import Review, Reviewing

UPDATES_PER_REPORT = 25

_OTHER_RULES = msg("This file does not hold the game's board or rules in full, so here are the figures alone.")


@dataclass(slots=True)
class SavedRecord:
    """`count` is that of its updates. Only the simulator saves the board's own file."""

    game: Game
    board: Board
    count: int
    board_toml: str | None = None

    def square(self, position: int) -> Text:
        return square_name(position, self.board.squares[position].name)

    def money(self, amount: int) -> Text:
        return money(amount, self.board.money_unit())


def review_of(record: SavedRecord, updates: Iterator[Update]) -> Review:
    if setup := _setup_of(record):
        return review(RULESETS[record.game.ruleset], setup, updates, record.count)
    return figures_alone(record, updates, _OTHER_RULES)


def _setup_of(record: SavedRecord) -> Setup[Settings] | None:
    """None unless it draws the board that the record has. The first release recorded no rents."""
    try:
        rules = RULESETS[record.game.ruleset]
        setup = set_up(rules, None, record.game.settings, record.board_toml)
    except (KeyError, Refusal):
        return None
    ours, theirs = rules.board(setup).squares, record.board.squares
    is_same = len(ours) == len(theirs) and all(
        (one.name, one.kind, one.price) == (other.name, other.kind, other.price) and other.rents in ([], one.rents)
        for one, other in zip(ours, theirs, strict=True)
    )
    return setup if is_same else None


def _with_progress(lines: Iterable[bytes], count: int) -> Iterator[Update]:
    adapter = TypeAdapter(Update)
    for number, line in enumerate(lines):
        if number % UPDATES_PER_REPORT == 0:
            _write(to_json(Reviewing(number / count)))
        yield adapter.validate_json(line)


def _write(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    saved = TypeAdapter(SavedRecord).validate_json(sys.stdin.buffer.readline())
    _write(TypeAdapter(Review).dump_json(review_of(saved, _with_progress(sys.stdin.buffer, saved.count))))
