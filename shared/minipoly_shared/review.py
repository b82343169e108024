"""The review of a finished game, and the hint in a running one. A chance runs from 0 to 1."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, I18nField


@dataclass(slots=True)
class Chances:
    """Each seat's chance of winning after the update `seq`."""

    seq: int
    round: int
    by_seat: dict[int, float]


@dataclass(slots=True, kw_only=True)
class Remark:
    """A sentence about `seat`, and the update at which to see it in the replay.

    A moment took that seat's chance from `before` to `after`. A decision or a trade changed it by `worth`.
    """

    seq: int
    round: int
    seat: int
    text: str
    text_i18n: I18nField = None
    before: Annotated[float | None, OMITTED_IF_NONE] = None
    after: Annotated[float | None, OMITTED_IF_NONE] = None
    worth: Annotated[float | None, OMITTED_IF_NONE] = None


@dataclass(slots=True)
class Performance:
    """One seat's game. `luck` and `choices` add up to its last chance less its first.

    Only a person has a `best` or a `worst` decision, and only one that was worth more than the noise.
    """

    seat: int
    rent_earned: int = 0
    rent_paid: int = 0
    luck: Annotated[float | None, OMITTED_IF_NONE] = None
    choices: Annotated[float | None, OMITTED_IF_NONE] = None
    best: Annotated[Remark | None, OMITTED_IF_NONE] = None
    worst: Annotated[Remark | None, OMITTED_IF_NONE] = None


@dataclass(slots=True, kw_only=True)
class Review:
    """If the chances could not be worked out, `notice` says so, and only the figures are here."""

    chances: list[Chances] = field(default_factory=list)
    moments: list[Remark] = field(default_factory=list)
    players: list[Performance]
    best_property: Annotated[Remark | None, OMITTED_IF_NONE] = None
    best_trade: Annotated[Remark | None, OMITTED_IF_NONE] = None
    notice: Annotated[str | None, OMITTED_IF_EMPTY] = None
    notice_i18n: I18nField = None


@dataclass(slots=True)
class Reviewing:
    """The review is being worked out. `progress` runs from 0 to 1."""

    progress: float


@dataclass(slots=True, kw_only=True)
class Hint:
    """The expert's answer to the standing menu, and why."""

    option: str
    args: Annotated[dict[str, Any] | None, OMITTED_IF_EMPTY] = None
    text: str
    text_i18n: I18nField = None
