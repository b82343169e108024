"""What a computer says when it declines an offer."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field

from minipoly_server.rules.table import Player
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import Text, money, msg
from minipoly_shared.menu import Choice

SWEETENERS = range(10, 100_000, 10)


@dataclass(slots=True, kw_only=True)
class Explained(Choice):
    """A choice, with an event to add to its update."""

    remark: Event = field(compare=False)


def of(choice: Choice) -> list[Event]:
    return [choice.remark] if isinstance(choice, Explained) else []


def decline(player: Player, would_accept: Callable[[int], bool]) -> Explained:
    """`would_accept` says whether so much more cash would persuade the player."""
    index = bisect_left(SWEETENERS, True, key=would_accept)
    if index == len(SWEETENERS):
        return decline_because(player, msg("No sum of cash would persuade {player}.", player=player))
    amount = SWEETENERS[index]
    text = msg("{player} would accept if the deal were {amount} better.", player=player, amount=money(amount))
    return Explained("decline", remark=make_event("remark", text, {"seat": player.seat, "amount": amount}))


def decline_because(player: Player, cause: Text) -> Explained:
    return Explained("decline", remark=make_event("remark", cause, {"seat": player.seat}))
