"""Controls: what one person may do now, apart from answering the standing menu."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from minipoly_shared.menu import Field
from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, I18nField


@dataclass(frozen=True, slots=True, kw_only=True)
class Control:
    """One thing to do, which a client can draw without knowing what it means.

    - `group` and `fields` are as for a menu's option.
    - `confirm` is a question to ask before sending it.
    - `urgent` puts it beside the menu, rather than in a list that has to be opened.
    - `shortcut` is a letter that a client may bind to it.
    - `opens` is `next_game` if, once it is accepted, the client should take a seat in the state's `next_game`.
    - `position` and `cost` are as for an option, and `facts` are its other figures.
    - `automatic` asks a client to send it as soon as it is on offer.
    """

    id: str
    label: str
    label_i18n: I18nField = None
    group: Annotated[str | None, OMITTED_IF_EMPTY] = None
    fields: Annotated[Sequence[Field], OMITTED_IF_EMPTY] = ()
    confirm: Annotated[str | None, OMITTED_IF_EMPTY] = None
    confirm_i18n: I18nField = None
    urgent: Annotated[bool, OMITTED_IF_EMPTY] = False
    shortcut: Annotated[str | None, OMITTED_IF_EMPTY] = None
    opens: Annotated[str | None, OMITTED_IF_EMPTY] = None
    position: Annotated[int | None, OMITTED_IF_NONE] = None
    cost: Annotated[int | None, OMITTED_IF_NONE] = None
    facts: Annotated[dict[str, Any] | None, OMITTED_IF_EMPTY] = None
    automatic: Annotated[bool, OMITTED_IF_EMPTY] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Unavailable:
    """A control that is not on offer, and that a player may be looking for."""

    id: str
    reason: str
    reason_i18n: I18nField = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    """All of one person's controls, and a `notice` if there is something that they should know.

    It goes to that person alone, only when it changes, and is not recorded.
    """

    type: Literal["controls"] = "controls"
    controls: Sequence[Control] = ()
    notice: Annotated[str | None, OMITTED_IF_EMPTY] = None
    notice_i18n: I18nField = None
    unavailable: Annotated[Sequence[Unavailable], OMITTED_IF_EMPTY] = ()
