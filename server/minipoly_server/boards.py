"""Board files outside a game: on the operator's disk, and on their way to and from the editor."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from pydantic_core import from_json

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.board_file import parsed, read_board
from minipoly_server.rules.registry import set_up
from minipoly_shared.board import Board
from minipoly_shared.errors import Problem, Refusal, invalid_field
from minipoly_shared.files import UNREADABLE, decode
from minipoly_shared.i18n import msg
from minipoly_shared.wire import MAX_MESSAGE_BYTES

log = logging.getLogger(__name__)

LARGEST_FILE = 4 * MAX_MESSAGE_BYTES  # In bytes. A board is limited in characters, which can take four each.


class NamedBoard(NamedTuple):
    title: str
    toml: str


@dataclass(slots=True, kw_only=True)
class CheckedBoard:
    """A file as text and as JSON, with its `board` if it can be played, and else its `problem`.

    `settings` are those that the board brings with it. `note` says how it was read, if it was not Unicode.
    """

    toml: str
    document: dict[str, Any]
    board: Board | None = None
    settings: dict[str, int] = field(default_factory=dict)
    problem: Problem | None = None
    note: str | None = None


def read_file(path: Path) -> str:
    """For a command line. Raises ValueError, with the path and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise ValueError(f"{path} is too large to be a board")
        text, note = decode(data)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError as error:
        raise ValueError(f"{path}: {error}") from None
    if note:
        log.warning("%s: %s", path, note.english)
    return text


def offered(paths: Iterable[Path]) -> dict[str, NamedBoard]:
    """The boards by their files' names, without `.toml`. Raises ValueError, with the path, for one that is wrong."""
    boards = {}
    for path in paths:
        if path.stem in boards:
            raise ValueError(f"{path}: another board is already called {path.stem!r}")
        text = read_file(path)
        try:
            boards[path.stem] = NamedBoard(read_board(text).title or path.stem, text)
        except Refusal as refusal:
            raise ValueError(f"{path}: {refusal}") from None
    return boards


def check_file(data: bytes) -> CheckedBoard:
    """Raises a Refusal if it is not TOML."""
    try:
        text, note = decode(data)
    except UnicodeError:
        raise invalid_field("board_toml", UNREADABLE) from None
    checked = _checked(text)
    checked.note = note.english if note else None
    return checked


def check_document(json: str) -> CheckedBoard:
    try:
        document = from_json(json, allow_inf_nan=False)
        return _checked(tomli_w.dumps(dict(document), indent=2))
    except (ValueError, TypeError):
        raise invalid_field("document", msg("This must be a JSON object without nulls.")) from None


def _checked(text: str) -> CheckedBoard:
    checked = CheckedBoard(toml=text, document=parsed(text))
    try:
        checked.board = Classic.board(set_up(Classic, board_toml=text))  # type: ignore[arg-type]
        checked.settings = Classic.settings_in(text)
    except Refusal as refusal:
        checked.problem = refusal.problem()
    return checked
