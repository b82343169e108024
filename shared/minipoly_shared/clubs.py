"""Clubs: their members, their standings, and what an organiser can do."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from minipoly_shared.games import Token
from minipoly_shared.i18n import msg
from minipoly_shared.text import Name, checked
from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, Form, I18nField, I18nList

MAX_CLUB_NAME = 40


def checked_club_name(name: str) -> str:
    return checked(name, MAX_CLUB_NAME, msg("A club's name can have up to {most} characters.", most=MAX_CLUB_NAME))


ClubName = Annotated[
    str,
    AfterValidator(checked_club_name),
    Field(description=f"1 to {MAX_CLUB_NAME} visible characters, on one line", examples=["Thursday Club"]),
]
Exit: TypeAlias = Literal["resigned", "walked_away", "removed"]


class NewClub(Form):
    name: ClubName


@dataclass(slots=True)
class CreatedClub:
    """`code` is the club's secret, and `token` the organiser's. `id` is no secret, and outlives a change of code."""

    code: str = field(repr=False)
    url: str = field(repr=False)
    token: str = field(repr=False)
    id: str


class NewMember(Form):
    """Repeating it with the same `token` returns the same member. The organiser's token can be a member's too."""

    name: Name
    token: Token = Field(default=None, repr=False)


@dataclass(slots=True)
class Membership:
    id: int
    token: str = field(repr=False)


class ReturnRequest(Form):
    """Asks that `token` be that member's from now on. Repeat it to learn the answer."""

    member: int
    token: str = Field(pattern=r"^[!-~]*$", min_length=22, max_length=256, repr=False)


@dataclass(slots=True)
class PendingReturn:
    """A request to be let back in, which stands until it `expires`. The asker and the organiser see the same `code`."""

    member: int
    name: str
    code: str
    expires: float


@dataclass(slots=True)
class Standing:
    """A member's figures in one season. A rating is `uncertain` until it rests on a few games."""

    id: int
    name: str
    games: int
    wins: int
    rating: int
    uncertain: bool


@dataclass(slots=True)
class Season:
    number: int
    began: float
    ended: float | None


@dataclass(slots=True)
class OpenTable:
    """A game that is waiting or being played. `seated` and `your_turn` are about the token's member."""

    code: str
    ruleset: str
    status: str
    players: list[str]
    free_seats: int
    present: int
    seated: bool
    your_turn: bool


@dataclass(slots=True)
class You:
    """Whose the token is."""

    member: int | None
    name: str | None
    organiser: bool


@dataclass(slots=True)
class UsualGame:
    """The club's usual game, and how it differs from its ruleset's."""

    ruleset: str
    summary: str
    summary_i18n: I18nField = None


@dataclass(slots=True, kw_only=True)
class Club:
    """`standings` are those of `season`, best first. `games` counts all seasons'. Only an organiser gets `requests`.

    Until the time `door_open_until`, a member who asks to be let back in need not wait for the organiser.
    `rating_rules` are paragraphs that tell people what is rated.
    """

    id: str
    name: str
    url: str = field(repr=False)
    you: You
    takes_newcomers: bool
    door_open_until: Annotated[float | None, OMITTED_IF_NONE] = None
    usual: UsualGame
    tables: list[OpenTable]
    games: int
    season: int
    seasons: list[Season]
    standings: list[Standing]
    rating_rules: list[str]
    rating_rules_i18n: I18nList = field(default_factory=list)
    requests: Annotated[list[PendingReturn], OMITTED_IF_EMPTY] = field(default_factory=list)


@dataclass(slots=True)
class Finisher:
    """One seat of a past game. `place` counts from 1, and is shared by a tie. `member` is null for all but members."""

    name: str
    kind: Literal["member", "guest", "computer"]
    member: int | None
    place: int
    rated: bool
    exit: Annotated[Exit | None, OMITTED_IF_NONE] = None


@dataclass(slots=True)
class PastGame:
    """`number` counts the club's games from 1. `replay` is false once the server has deleted the game itself."""

    number: int
    code: str
    ruleset: str
    finished: float
    reason: str
    season: int
    struck: bool
    replay: bool
    players: list[Finisher]


@dataclass(slots=True)
class PastGames:
    """Newest first. `next` is the cursor of the following page, or null on the last."""

    games: list[PastGame]
    next: str | None


@dataclass(slots=True)
class Rivalry:
    """How often a member finished ahead of, behind and level with this other one, in rated games."""

    id: int
    name: str
    ahead: int
    behind: int
    level: int


@dataclass(slots=True)
class MemberPage(Standing):
    """`ratings` has the rating before the season's latest rated games, and after each."""

    season: int
    ratings: list[int]
    rivals: list[Rivalry]


@dataclass(slots=True)
class QrCode:
    """A link, and its picture as rows of `0` for light and `1` for dark."""

    link: str = field(repr=False)
    rows: list[str] = field(repr=False)


@dataclass(slots=True)
class OwnClub:
    """A club in the database of a client's own server."""

    id: str
    code: str = field(repr=False)
    name: str


class OwnersToken(Form):
    """A token that the owner of a club's database wants to be its organiser's."""

    token: str = Field(pattern=r"^[!-~]+$", repr=False)


# The organiser's actions.


class RenameClub(Form):
    type: Literal["rename_club"] = "rename_club"
    name: ClubName


class RenameMember(Form):
    type: Literal["rename"] = "rename"
    member: int
    name: Name


class AboutMember(Form):
    """`sign_out` voids all of a member's tokens."""

    type: Literal["remove", "sign_out"]
    member: int


class MergeMembers(Form):
    """The games and devices of `member` become those of `into`."""

    type: Literal["merge"] = "merge"
    member: int
    into: int


class AnswerRequest(Form):
    type: Literal["admit", "turn_away"]
    member: int
    code: str


class TakeNewcomers(Form):
    type: Literal["newcomers"] = "newcomers"
    allowed: bool


class OpenDoor(Form):
    """For so long, whoever has the link and asks to be a member other than the organiser is let in. 0 ends that."""

    type: Literal["open_door"] = "open_door"
    minutes: int = Field(ge=0, le=24 * 60)


class ReplaceLink(Form):
    type: Literal["replace_link"] = "replace_link"


class CloseSeason(Form):
    type: Literal["close_season"] = "close_season"
    season: int


class StrikeGame(Form):
    type: Literal["strike"] = "strike"
    game: int = Field(description="Its `number`")
    struck: bool = True


class SetUsualGame(Form):
    """Takes the rules, the board and the clocks of a game of this club."""

    type: Literal["usual_game"] = "usual_game"
    code: str


ClubAction: TypeAlias = (
    RenameClub
    | RenameMember
    | AboutMember
    | MergeMembers
    | AnswerRequest
    | TakeNewcomers
    | OpenDoor
    | ReplaceLink
    | CloseSeason
    | StrikeGame
    | SetUsualGame
)
