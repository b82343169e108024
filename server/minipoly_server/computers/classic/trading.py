"""How the `computer` trades: for the streets that it lacks, on terms that leave both sides better off."""

from collections.abc import Iterator
from dataclasses import replace

from minipoly_server.computers import remarks
from minipoly_server.computers.classic.appraisal import gain, least_reserve
from minipoly_server.rules.classic import Classic, objections, offers, trade
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_shared.menu import Choice, Menu

LEAST_GAIN = 20  # On the usual board.
SHARES = (0.3, 0.6)  # The partner's share of a trade's benefit: in the first offer, and after one refusal.
COOLDOWN_ROUNDS = 5  # No offer is made to someone for this long after they decline one.
FORGET_AFTER_ROUNDS = 50  # When the stored list of refusals is full, offers stop until its oldest is this old.


def proposal(game: Classic, seat: int) -> Offer | None:
    """The offer to make now, if any. It asks for the same streets twice at most, and pays more the second time."""
    now = game.table.round
    declined = [each for each in game.table.declined if each.offer.proposer == seat]
    if len(declined) >= trade.REMEMBERED and now < declined[0].round + FORGET_AFTER_ROUNDS:
        return None
    cooling_down = {each.offer.partner for each in declined if now < each.round + COOLDOWN_ROUNDS}
    for swap in _swaps(game, seat):
        refused = [each.offer for each in declined if each.offer.take.properties == swap.take.properties]
        if swap.partner in cooling_down or len(refused) >= len(SHARES):
            continue
        offer = _priced(game, swap, SHARES[len(refused)])
        if (
            offer
            and is_new(game, offer)
            and all(gain(game, offer.reversed()) > gain(game, old.reversed()) for old in refused)
        ):
            return offer
    return None


def reply(game: Classic, offer: Offer, menu: Menu) -> Choice:
    """Accepts a good offer, and counters one that a different sum would make good for both."""
    paid = offer.take.cash - offer.give.cash
    mine = with_cash(offer.reversed(), paid)
    if _is_good(game, mine):
        return Choice("accept")
    if menu.option("counter") and (mine.give.properties or mine.take.properties):
        counter = _priced(game, with_cash(mine, 0), share=0.5)
        if counter and is_new(game, counter):
            return Choice("counter", offers.args_for(game, counter))
    return remarks.decline(game, menu.seat, lambda more: _is_good(game, with_cash(mine, paid - more)))


def is_new(game: Classic, offer: Offer) -> bool:
    """Whether the offer has been neither declined nor made already."""
    table = game.table
    return offer not in [each.offer for each in table.declined] + [each.offer for each in table.offers]


def _is_good(game: Classic, offer: Offer) -> bool:
    return gain(game, offer) >= _least_gain(game, offer) and _can_spare(game, offer)


def _swaps(game: Classic, seat: int) -> Iterator[Offer]:
    """Swaps, without cash, that add to one of its groups: streets for streets first, then streets for nothing."""
    shared = _shared_groups(game, seat)
    for group, owners in shared:
        partner = next(owner for owner in owners if owner != seat)
        wanted = Bundle(properties=_streets_of(partner, group, owners))
        for other, its_owners in shared:
            if other != group and partner in its_owners:
                yield Offer(seat, partner, Bundle(properties=_streets_of(seat, other, its_owners)), wanted)
        yield Offer(seat, partner, Bundle(), wanted)


def _shared_groups(game: Classic, seat: int) -> list[tuple[tuple[int, ...], list[int]]]:
    """Fully sold groups that this seat owns part of, each with its owners. The easiest to complete come first."""
    titles, shared = game.table.titles, []
    for group in game.layout.colour_groups:
        owners = [titles[position].owner for position in group if position in titles]
        if seat in owners and len(owners) == len(group) > owners.count(seat):
            shared.append((group, owners))
    return sorted(shared, key=lambda entry: (len(set(entry[1])), -entry[1].count(seat)))


def _streets_of(seat: int, group: tuple[int, ...], owners: list[int]) -> tuple[int, ...]:
    return tuple(position for position, owner in zip(group, owners, strict=True) if owner == seat)


def _priced(game: Classic, swap: Offer, share: float) -> Offer | None:
    """Adds the cash that gives the partner this share of the benefit, if both gain and can spare it."""
    mine, theirs = gain(game, swap), gain(game, swap.reversed())
    least, step = game.layout.scaled(LEAST_GAIN), game.layout.step
    benefit = mine + theirs - 2 * least
    if benefit < 0:
        return None
    owed = least + int(share * benefit) - theirs
    offer = with_cash(swap, -(-owed // step) * step)  # Rounded up.
    affordable = _can_spare(game, offer) and _can_spare(game, offer.reversed())
    return offer if affordable and not objections.objection(game, offer) else None


def with_cash(offer: Offer, paid: int) -> Offer:
    """The offer with its cash replaced: the proposer pays `paid`, or receives it if it is negative."""
    return replace(offer, give=replace(offer.give, cash=max(paid, 0)), take=replace(offer.take, cash=max(-paid, 0)))


def _can_spare(game: Classic, offer: Offer) -> bool:
    paid = offer.give.cash - offer.take.cash
    return paid <= 0 or game.table.players[offer.proposer].cash - paid >= least_reserve(game)


def _least_gain(game: Classic, offer: Offer) -> int:
    """The least gain for which to accept. An offer that asks for nothing need only do no harm."""
    return 0 if offer.give == Bundle() else game.layout.scaled(LEAST_GAIN)
