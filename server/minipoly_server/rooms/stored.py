"""The JSON documents that a game is stored as, each with its format's version."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from minipoly_server.rules.registry import RULESETS
from minipoly_server.rules.setup import Setup
from minipoly_server.storage.store import StoredGame
from minipoly_shared.board import Board
from minipoly_shared.dice import commitment
from minipoly_shared.games import DiceProof, Game, Seat
from minipoly_shared.state import Status

TableT = TypeVar("TableT")


@dataclass(slots=True, kw_only=True)
class Terms:
    """What is settled when a game is made. The format also covers the board stored beside it."""

    format: Literal[1] = 1
    code: str
    created: float
    public: bool
    ruleset: str
    settings: dict[str, Any]
    board_toml: str | None
    kinds: list[str]
    turn_seconds: int | float
    computer_delay: float
    secret: str = field(repr=False)


@dataclass(slots=True)
class Occupant:
    name: str
    token_hash: str | None = None  # None for a computer.
    entropy: str = ""


@dataclass(slots=True, kw_only=True)
class Progress(Generic[TableT]):
    """The private state, overwritten by every update. The format also covers the ruleset's table."""

    format: Literal[1] = 1
    occupants: dict[int, Occupant]  # By seat.
    table: TableT | None = None  # None until the game starts.
    autopilot: list[int] = field(default_factory=list)
    entropy: str | None = None
    drawn: int = 0
    menu_id: str = ""
    deadline: float | None = None
    streak: tuple[int, int] = (0, 0)  # The seat that had the last menu, and how many it has had in a row.
    next_game: str | None = None


TERMS = TypeAdapter(Terms)
BOARD = TypeAdapter(Board)


@cache
def progress_adapter(table_type: Any = Any) -> TypeAdapter[Progress[Any]]:
    """Without a type, the table is left as plain JSON."""
    return TypeAdapter(Progress[table_type])


def read_terms(document: bytes) -> Terms:
    try:
        return TERMS.validate_json(document)
    except ValidationError as error:  # It would be logged, and it quotes the document, which holds the secret.
        raise ValueError(f"unreadable terms: {error.errors(include_input=False, include_url=False)}") from None


@lru_cache(maxsize=64)
def read_board(document: bytes) -> Board:
    """Games on the same board share one copy in memory."""
    return BOARD.validate_json(document)


@lru_cache(maxsize=64)
def read_setup(ruleset: str, settings: bytes, board_toml: str | None) -> Setup[Any]:
    """So do games with the same settings."""
    return Setup(RULESETS[ruleset].settings_type.model_validate_json(settings), board_toml)


def dice_proof(terms: Terms, progress: Progress[Any], status: Status) -> DiceProof:
    """The only way that the secret leaves the server."""
    secret = terms.secret if status == "finished" else None
    return DiceProof(commitment(bytes.fromhex(terms.secret)), progress.entropy, secret)


def describe(terms: Terms, progress: Progress[Any], status: Status, url: str) -> Game:
    names = {seat: occupant.name for seat, occupant in progress.occupants.items()}
    return Game(
        code=terms.code,
        url=url,
        ruleset=terms.ruleset,
        settings=terms.settings,
        status=status,
        created=terms.created,
        turn_seconds=terms.turn_seconds,
        seats=[Seat(kind, names.get(seat)) for seat, kind in enumerate(terms.kinds)],
        dice=dice_proof(terms, progress, status),
    )


def describe_stored(game: StoredGame, url: str) -> Game:
    """Describes a game without waking it or running any of its rules."""
    return describe(read_terms(game.config), progress_adapter().validate_json(game.state), game.status, url)
