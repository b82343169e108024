"""What a ruleset's controls are written with: the moves that a player may make apart from the standing menu."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec

from minipoly_server.rules.frozen import FrozenControl
from minipoly_server.rules.table import Player
from minipoly_shared.controls import Control
from minipoly_shared.i18n import Text
from minipoly_shared.menu import Args, Field

Play: TypeAlias = Callable[[Any, Player, Args], object]
"""Takes the game, the player and checked values for the fields. It may raise a Refusal before it changes anything."""


class Move(msgspec.Struct, frozen=True):
    """A control that is on offer.

    `subject` is the one of `Game.subjects` that it is about. With `after_countdown` it has to wait for that to end.
    """

    control: Control
    play: Play
    subject: str = ""
    after_countdown: bool = False


class Hindrance(msgspec.Struct, frozen=True):
    """A control that a player may look for and not find, with the reason."""

    id: str
    reason: Text


RuleEntry: TypeAlias = Move | Hindrance | Text
"""A Text is a notice for that player."""


class Wait(NamedTuple):
    """A short wait that a position calls for. It starts again whenever its `key` changes.

    The rules have no clock, so they give only its kind: time to bid again, or a short or long moment to use a purchase.
    """

    kind: Literal["auction", "moment", "long_moment"]
    key: int


def make_control(
    control_id: str,
    label: Text,
    *,
    group: str | None = None,
    fields: Sequence[Field] = (),
    confirm: Text | None = None,
    **more: Any,
) -> Control:
    """`Control` describes the keywords."""
    return FrozenControl(
        id=control_id,
        label=label.english,
        label_i18n=label.i18n,
        group=group,
        fields=tuple(fields),
        confirm=confirm.english if confirm else None,
        confirm_i18n=confirm.i18n if confirm else None,
        **more,
    )
