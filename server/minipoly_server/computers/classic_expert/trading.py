"""Trades: the expert looks for a swap that puts both sides further ahead of the rest, and shares the gain in cash."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minipoly_server.computers import remarks
from minipoly_server.computers.classic.trading import is_new, with_cash
from minipoly_server.computers.classic_expert import estate
from minipoly_server.computers.classic_expert.forecast import Forecast
from minipoly_server.rules.classic import Classic, objections, offers, trade
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_server.rules.classic.titles import owned_in_group
from minipoly_shared.menu import Choice, Menu

SHARES = (0.1, 0.3)  # The partner's share of a trade's gain: in the first offer, and after one refusal.
LEAST_SHARE = 0.25  # The expert's own least share of the gain.
LEAST_GAIN = 0.1  # For either side, as a fraction of the list price of all the properties that change hands.
COOLDOWN_ROUNDS = 2  # Rounds without an offer to someone, for each offer that they have refused.
PREMIUM = 2  # Times the list price: the most it pays to add to a group, and the least it asks to complete one.
# With two players left, one's gain in lead is the other's loss, so no trade helps both. To break that deadlock, a swap
# that completes a group for each is given this bonus, as a fraction of its list price.
DEADLOCK_BONUS = 0.25
MOST_SWAPS = 6  # Evaluated in one turn, to bound the time. Later rounds rotate through the others.
BISECTION_STEPS = 8  # In the search for a price.
SLOWDOWN_ROUNDS = 25  # Every so many rounds it looks for trades less often, since ownership has mostly settled.


class _Priced(NamedTuple):
    gain: float
    offer: Offer


def prepare(game: Classic, menu: Menu) -> str | None:
    """Opens a trade if it has an offer to make, after mortgaging for the cash that it lacks."""
    offer = proposal(game, menu.seat) if menu.option("trade") else None
    if offer is None:
        return None
    return "trade" if offer.give.cash <= game.player.cash else estate.mortgage_one(game, _collateral(game, offer))


def proposal(game: Classic, seat: int) -> Offer | None:
    """The offer to make now, if any. It asks for the same streets twice at most, and pays more the second time."""
    looks, wait = divmod(game.table.round, 1 + game.table.round // SLOWDOWN_ROUNDS)
    swaps = [] if wait else _proposable(game, seat, list(_swaps(game, seat)), COOLDOWN_ROUNDS)
    if not swaps:
        return None
    first, today = looks * MOST_SWAPS % len(swaps), Forecast(game, {})
    candidates = [
        _Deal(game, today, swap).next_offer(SHARES, credit=sum(place.mortgage for place in _collateral(game, swap)))
        for swap in (swaps[first:] + swaps[:first])[:MOST_SWAPS]
    ]
    best = max(filter(None, candidates), key=lambda priced: priced.gain, default=None)
    return best.offer if best else None


def reply(game: Classic, offer: Offer, menu: Menu) -> Choice:
    """Accepts a gift or a fair offer, and counters one that a different sum would make fair."""
    mine = offer.reversed()
    deal = _Deal(game, Forecast(game, {}), mine)
    if _is_gift(game, offer) or deal.is_acceptable(_paid(mine)):
        return Choice("accept")
    may_counter = menu.option("counter") and _proposable(game, menu.seat, [mine], cooldown=0)
    if may_counter and (counter := deal.next_offer(SHARES[-1:], credit=0)):
        return Choice("counter", offers.args_for(game, counter.offer))
    return remarks.decline(game, menu.seat, lambda more: deal.is_acceptable(_paid(mine) - more))


class _Deal:
    """A swap of properties and cards from the expert's side, whose cash is still to be decided."""

    def __init__(self, game: Classic, today: Forecast, swap: Offer) -> None:
        moved = dict.fromkeys(swap.give.properties, swap.partner) | dict.fromkeys(swap.take.properties, swap.proposer)
        self._game, self._swap = game, swap
        self._before = today.leads({}, swap.proposer, swap.partner)
        self._after = Forecast(game, moved)
        self._cards = (len(swap.take.cards) - len(swap.give.cards)) * game.layout.jail.charge // 2
        self._least = max(1, LEAST_GAIN * _list_price(game, moved))
        self._most = _most_to_pay(game, swap) + self._cards
        if len(game.still_in()) == 2 and all(_takes_last_streets(game, side) for side in (swap, swap.reversed())):
            self._before = [lead - DEADLOCK_BONUS * _list_price(game, moved) for lead in self._before]

    def is_acceptable(self, paid: int) -> bool:
        """Whether the expert would pay this much. `paid` is negative if the expert receives the cash."""
        return paid <= self._most and self._suits(*self._gains(paid), LEAST_SHARE)

    def next_offer(self, shares: tuple[float, ...], credit: int) -> _Priced | None:
        """The terms that give the partner the next of these shares, if they help both and improve on those refused."""
        game, swap, refused = self._game, self._swap, _refused(self._game, self._swap)
        if len(refused) >= len(shares) or sum(self._gains(0)) <= 0:
            return None
        paid = int(min(self._price(shares[len(refused)], credit), self._most))
        offer, (mine, theirs) = with_cash(swap, paid), self._gains(paid)
        cash, their_cash = game.table.players[swap.proposer].cash, game.table.players[swap.partner].cash
        helps_both = self._suits(mine, theirs, LEAST_SHARE) and theirs >= self._least and mine > paid - cash
        is_better = is_new(game, offer) and all(paid > _paid(old) for old in refused if with_cash(old, paid) == offer)
        is_legal = -paid <= their_cash and not objections.objection(game, offer)
        return _Priced(mine, offer) if helps_both and is_better and is_legal else None

    def _gains(self, paid: int) -> tuple[float, float]:
        """How much the expert's lead and the partner's grow, if the expert pays this much."""
        seat, partner, net = self._swap.proposer, self._swap.partner, paid - self._cards
        mine, theirs = self._after.leads({seat: net, partner: -net}, seat, partner)
        return mine - self._before[0], theirs - self._before[1]

    def _suits(self, gain: float, other_gain: float, share: float) -> bool:
        return gain >= max(self._least, share * (gain + other_gain))

    def _price(self, share: float, credit: int) -> int:
        """The least round sum that gives the partner this share; or all that the expert has and can borrow."""
        players, step = self._game.table.players, self._game.layout.step
        low, high = -(players[self._swap.partner].cash // step), (players[self._swap.proposer].cash + credit) // step
        for _ in range(BISECTION_STEPS):
            middle = (low + high) // 2
            mine, theirs = self._gains(step * middle)
            low, high = (low, middle) if self._suits(theirs, mine, share) else (middle, high)
        return step * high


def _swaps(game: Classic, seat: int) -> Iterator[Offer]:
    """Swaps for a rival's part of a group that both own part of: for cash, or for its part of another such group."""
    groups: dict[tuple[int, ...], dict[int, tuple[int, ...]]] = {}
    for position, title in sorted(game.table.titles.items()):
        parts = groups.setdefault(game.places[position].group, {})
        parts[title.owner] = (*parts.get(title.owner, ()), position)
    for partner in game.table.players:
        shared = [parts for parts in groups.values() if seat in parts and partner in parts and partner != seat]
        for wanted in shared:
            for given in shared:
                give = Bundle() if given is wanted else Bundle(properties=given[seat])
                yield Offer(seat, partner, give, Bundle(properties=wanted[partner]))


def _proposable(game: Classic, seat: int, swaps: list[Offer], cooldown: int) -> list[Offer]:
    """The swaps that it may propose now: not refused twice, and not to someone who refused recently.

    Once the stored list of its refused offers is full it proposes nothing, so that none is forgotten and repeated.
    """
    declined = [each for each in game.table.declined if each.offer.proposer == seat]
    if len(declined) >= trade.REMEMBERED:
        return []
    refusals = Counter(each.offer.partner for each in declined)
    cooling_down = {
        each.offer.partner
        for each in declined
        if game.table.round < each.round + cooldown * refusals[each.offer.partner]
    }
    return [swap for swap in swaps if swap.partner not in cooling_down and len(_refused(game, swap)) < len(SHARES)]


def _refused(game: Classic, swap: Offer) -> list[Offer]:
    """Its earlier offers to the same partner for the same properties."""
    asked = swap.proposer, swap.partner, swap.take.properties
    declined = (each.offer for each in game.table.declined)
    return [offer for offer in declined if (offer.proposer, offer.partner, offer.take.properties) == asked]


def _most_to_pay(game: Classic, swap: Offer) -> float:
    """A cap from list prices, since properties outlast the forecast. There is none if the expert gets a whole group."""
    if offers.completed(game, swap):
        return math.inf
    given, taken = _list_price(game, swap.give.properties), _list_price(game, swap.take.properties)
    if offers.completed(game, swap.reversed()):
        return taken - PREMIUM * given
    places = (game.places[position] for position in swap.take.properties)
    return sum(place.price * (PREMIUM if owned_in_group(game, place, swap.proposer) else 1) for place in places) - given


def _takes_last_streets(game: Classic, swap: Offer) -> bool:
    """Whether all that the proposer takes completes groups that it has begun.

    Any other swap would earn the deadlock bonus in both directions, so the expert could be made to pay twice.
    """
    completed, places = offers.completed(game, swap), [game.places[position] for position in swap.take.properties]
    return bool(places) and all(
        place.group_mention in completed and owned_in_group(game, place, swap.proposer) for place in places
    )


def _list_price(game: Classic, positions: Iterable[int]) -> int:
    return sum(game.places[position].price for position in positions)


def _collateral(game: Classic, offer: Offer) -> list[Place]:
    return estate.collateral(game, offer.proposer, offer.give.properties + offer.take.properties)


def _is_gift(game: Classic, offer: Offer) -> bool:
    """Whether the offer asks for nothing. A mortgaged property is no gift, since it comes with interest to pay."""
    return offer.take == Bundle() and not any(game.table.titles[each].mortgaged for each in offer.give.properties)


def _paid(offer: Offer) -> int:
    return offer.give.cash - offer.take.cash
