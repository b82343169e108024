"""The JSON documents that a game is stored as, each with its format's version.

A server drops any stored field that it does not know, so a format's version must rise when it gains one: an older
server then refuses the document. Format 2 only adds fields with defaults, so format 1 is read as it is.
"""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Final, Generic, Literal, TypeAlias, TypeVar

import msgspec
from pydantic import TypeAdapter, ValidationError

from minipoly_server.matches import house_rules
from minipoly_server.matches.hosting import Hosting
from minipoly_server.rules.registry import RULESETS
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.sharing import shared
from minipoly_server.storage.store import StoredGame
from minipoly_shared.board import Board
from minipoly_shared.clubs import Exit
from minipoly_shared.dice import commitment
from minipoly_shared.games import DiceProof, Game, GameSetup, Seat, Series
from minipoly_shared.i18n import I18n
from minipoly_shared.state import Status
from minipoly_shared.wire import fields_of

TableT = TypeVar("TableT")

FORMAT: Final = 2
Format: TypeAlias = Literal[1, 2]


@dataclass(slots=True, kw_only=True)
class GameConfig:
    """What is fixed once a game has started. Its format also covers the board that is stored beside it."""

    format: Format = FORMAT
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
    order: str = "seats"
    minutes: float | None = None
    series: Series | None = None
    club: str | None = None  # The id, never the code, of the club whose ratings this game counts towards.


@dataclass(slots=True)
class Occupant:
    name: str
    token_hash: str | None = None  # None for a computer.
    entropy: str = ""
    uses_controls: bool = False  # Whether they have ever fetched or used any. A client of the first release has not.
    keys: dict[str, int] = field(default_factory=dict)  # Of their latest actions, each with the update that it made.
    since: int = 0  # The update that seated them.
    played_by: str | None = None  # If the host has given the seat to another kind of player than it began with.
    muted: bool = False
    more_hashes: list[str] = field(default_factory=list)  # Of other devices that followed them to a rematch.
    member: int | None = None  # Their id in the game's club.

    @property
    def token_hashes(self) -> list[str]:
        return [self.token_hash, *self.more_hashes] if self.token_hash else []


DepartureCause: TypeAlias = Literal["autopilot", "replaced", "abandoned"]


@dataclass(slots=True)
class Departure:
    """When a player stopped playing their seat: in which round and update, and with how many players out before it.

    The host `replaced` them, or did so because they had `abandoned` the game.
    """

    round: int
    already_out: int
    seq: int
    cause: DepartureCause = "autopilot"


@dataclass(slots=True)
class Entrant:
    """Whoever had a seat of a club's game at its start, and what has become of them."""

    member: int | None
    name: str
    left: Departure | None = None
    exit: Exit | None = None


@dataclass(slots=True)
class Pause:
    seat: int
    began: float
    since: int  # Its update.


@dataclass(slots=True)
class Vote:
    """A proposal to finish now. `asking` is the seat that is being asked by a standing menu."""

    agreed: list[int]  # The proposer first.
    round: int
    since: int  # Its update.
    asking: int | None = None


@dataclass(slots=True)
class TimedWait:
    """A wait that the rules asked for, as a countdown."""

    kind: str
    key: int
    seconds: float
    ends: float


@dataclass(slots=True)
class GivenHint:
    """It is shown until the update after `seq`."""

    seq: int
    text: str
    text_i18n: I18n


@dataclass(slots=True, kw_only=True)
class Progress(Generic[TableT]):
    """The private state, which every update overwrites. Its format also covers the ruleset's table."""

    format: Format = FORMAT
    occupants: dict[int, Occupant]  # By seat.
    table: TableT | None = None  # None until the game starts.
    autopilot: list[int] = field(default_factory=list)
    entropy: str | None = None
    drawn: int = 0
    menu_id: str = ""
    deadline: float | None = None
    streak: tuple[int, int] = (0, 0)  # The seat that had the last menu, and how many it has had in a row.
    next_game: str | None = None
    idle_updates: int = 0  # Chat lines, and updates before the start or after the end. A server limits them.
    people_seated: int = 0  # Ever. Format 1 did not count them.
    hint: GivenHint | None = None
    hosting: Hosting | None = None
    pause: Pause | None = None
    vote: Vote | None = None
    ends_at: float | None = None  # When the time limit runs out. None again once the table has been warned.
    uses: dict[str, tuple[int, int]] = field(default_factory=dict)  # Of a rationed control: the round, and how many.
    countdown: TimedWait | None = None
    subjects: dict[str, int] = field(
        default_factory=dict
    )  # Of the ruleset's controls, with the update that began each.
    entrants: dict[int, Entrant] = field(default_factory=dict)  # By seat, in a club's game.


_CONFIG = TypeAdapter(GameConfig)
_BOARD = TypeAdapter(Board)

write_config = _CONFIG.dump_json
write_board = _BOARD.dump_json
write_progress = msgspec.json.Encoder().encode  # Every move writes it, and msgspec is faster than pydantic.


def read_config(document: bytes) -> GameConfig:
    try:
        return _CONFIG.validate_json(document)
    except ValidationError as error:  # Never log pydantic's error: it quotes the document, which holds the secret.
        raise ValueError(f"unreadable config: {error.errors(include_input=False, include_url=False)}") from None


def read_progress(document: bytes, table_type: Any = Any) -> Progress[Any]:
    """Without a type, the table is left as plain JSON. It will be written back in today's format."""
    progress = _progress_adapter(table_type).validate_json(document)
    progress.format = FORMAT
    return progress


@shared
def read_board(document: bytes) -> Board:
    """Cached, so that games on the same board share one Board."""
    return _BOARD.validate_json(document)


@lru_cache(maxsize=64)
def read_setup(ruleset: str, settings: bytes, board_toml: str | None) -> Setup[Any]:
    """Cached, so that games with the same settings share one Setup."""
    return Setup(RULESETS[ruleset].settings_type.model_validate_json(settings), board_toml)


def dice_proof(config: GameConfig, progress: Progress[Any], status: Status) -> DiceProof:
    """The only way that the secret leaves the server, and only once the game is over."""
    secret = config.secret if status == "finished" else None
    return DiceProof(commitment(bytes.fromhex(config.secret)), progress.entropy, secret)


def describe_setup(config: GameConfig, progress: Progress[Any]) -> GameSetup:
    names = {seat: occupant.name for seat, occupant in progress.occupants.items()}
    kept = {seat: each.name for seat, each in progress.hosting.kept.items()} if progress.hosting else {}
    seats = [
        Seat(kind, names.get(seat), None if seat in names else kept.get(seat)) for seat, kind in enumerate(config.kinds)
    ]
    summary = house_rules.summary(
        RULESETS[config.ruleset], config.settings, config.board_toml, config.turn_seconds, config.minutes
    )
    return GameSetup(
        config.settings, seats, config.turn_seconds, config.order, config.minutes, summary.english, summary.i18n
    )


def describe(config: GameConfig, progress: Progress[Any], status: Status, url: str) -> Game:
    return Game(
        code=config.code,
        url=url,
        ruleset=config.ruleset,
        status=status,
        created=config.created,
        dice=dice_proof(config, progress, status),
        hosted=progress.hosting is not None,
        series=config.series,
        club_id=config.club,
        **fields_of(describe_setup(config, progress)),
    )


def describe_stored(game: StoredGame, url: str) -> Game:
    """Describes a game without loading it into a room or running any of its rules."""
    return describe(read_config(game.config), read_progress(game.state), game.status, url)


@cache
def _progress_adapter(table_type: Any) -> TypeAdapter[Progress[Any]]:
    return TypeAdapter(Progress[table_type])
