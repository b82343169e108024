"""What a computer says when it declines an offer."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.table import Player
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Choice

MOST_STEPS = 10_000


@dataclass(slots=True, kw_only=True)
class Explained(Choice):
    """A choice, with an event to add to its update."""

    remark: Event = field(compare=False)


def of(choice: Choice) -> list[Event]:
    return [choice.remark] if isinstance(choice, Explained) else []


def decline(game: Classic, seat: int, would_accept: Callable[[int], bool]) -> Explained:
    """`would_accept` says whether so much more cash would persuade the player."""
    player, step = game.table.players[seat], game.layout.step
    sweeteners = range(step, MOST_STEPS * step, step)
    index = bisect_left(sweeteners, True, key=would_accept)
    if index == len(sweeteners):
        return decline_because(player, msg("No sum of cash would persuade {player}.", player=player))
    amount = sweeteners[index]
    text = msg("{player} would accept if the deal were {amount} better.", player=player, amount=game.money(amount))
    return Explained("decline", remark=make_event("remark", text, {"seat": player.seat, "amount": amount}))


def decline_because(player: Player, cause: Text) -> Explained:
    return Explained("decline", remark=make_event("remark", cause, {"seat": player.seat}))
