"""The state of a game as everyone sees it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from minipoly_shared.events import Side
from minipoly_shared.i18n import I18n, Text
from minipoly_shared.menu import Menu
from minipoly_shared.text import mention
from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, I18nField, I18nList

Status: TypeAlias = Literal["waiting", "playing", "finished"]


@dataclass(slots=True)
class Player:
    """A taken seat. `kind` is `human`, `computer` or `expert`; `notes` are text for any client to show.

    `kind` is fixed at the start. Once the host has given the seat to another kind of player, `played_by` says which.
    """

    seat: int
    name: str
    kind: str
    cash: int
    worth: int
    position: int
    jailed: bool
    out: bool
    autopilot: bool
    notes: list[str]
    notes_i18n: I18nList = field(default_factory=list)
    played_by: Annotated[str | None, OMITTED_IF_EMPTY] = None

    @property
    def is_person(self) -> bool:
        return (self.played_by or self.kind) == "human"

    @property
    def mention(self) -> Text:
        return mention(self.seat, self.name)


@dataclass(slots=True)
class Deed:
    """An owned square. `level` is 1 for a renovation, 1 to 4 for houses and 5 for a hotel."""

    position: int
    owner: int
    level: int
    level_label: str
    mortgaged: bool
    rent: str
    rent_i18n: I18nField = None


@dataclass(slots=True)
class Offer:
    """An offer that stands in a live game. Its sides are as the proposer sees them.

    A counter-offer has `instead_of`: the `give` and `take` that the proposer was asked for.
    """

    id: int
    proposer: int
    partner: int
    give: Side
    take: Side
    instead_of: dict[str, Side] | None = None


@dataclass(slots=True)
class Countdown:
    """A short wait of so many `seconds`, until the time `ends`.

    When that of an `auction` ends, the auction may be closed. Until a `moment` ends, no computer rolls.
    """

    kind: str
    ends: float
    seconds: float


@dataclass(slots=True)
class Result:
    """How it ended.

    `reason` is `bankruptcy`, `cash_target`, `round_limit`, `resigned`, `agreed`, `time_limit` or `stopped`.
    `places` lists the seats from first to last. Each place is a list, so that a tie can share one.
    """

    winners: list[int]
    reason: str
    text: str
    text_i18n: I18nField = None
    places: Annotated[list[list[int]], OMITTED_IF_EMPTY] = field(default_factory=list)


@dataclass(slots=True)
class State:
    """Everything that changes. Seats may have gaps, so find a player by seat, not by index.

    `host` is the host's seat, if they have one. `ends_at` is when the time limit runs out, unless the game is paused;
    from then on `last_round` is true.
    """

    status: Status
    round: int
    turn: int | None
    players: list[Player]
    deeds: list[Deed]
    panel: dict[str, str]
    menu: Menu | None
    result: Result | None
    next_game: str | None = None
    panel_i18n: Annotated[dict[str, I18n], OMITTED_IF_EMPTY] = field(default_factory=dict)
    paused: bool = False
    host: Annotated[int | None, OMITTED_IF_NONE] = None
    ends_at: Annotated[float | None, OMITTED_IF_NONE] = None
    last_round: Annotated[bool, OMITTED_IF_EMPTY] = False
    spectator_chat: Annotated[bool, OMITTED_IF_EMPTY] = False
    offers: Annotated[list[Offer], OMITTED_IF_EMPTY] = field(default_factory=list)
    countdown: Annotated[Countdown | None, OMITTED_IF_EMPTY] = None

    def player(self, seat: int) -> Player:
        """The player in that seat. Raises KeyError if it is empty."""
        for player in self.players:
            if player.seat == seat:
                return player
        raise KeyError(seat)
