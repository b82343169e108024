"""How the `computer` values properties, groups and offers, from the figures on the game's own board."""

from collections.abc import Set

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_server.rules.classic.titles import held_by

RIVALRY = 0.5  # A rival's gain from a group counts as a loss of this fraction of it.
PAYBACK_TURNS = 30  # Rivals' turns in which a group earns its premium. With fewer left, it is worth that much less.


def least_reserve(game: Classic) -> int:
    return game.layout.scaled(100)


def reserve(game: Classic, seat: int) -> int:
    """The cash to keep in hand: half the highest rent on a rival's built-up street."""
    places, worst = game.places, 0
    for position, title in game.table.titles.items():
        if title.level and title.owner != seat:
            worst = max(worst, places[position].rents[title.level])
    return max(least_reserve(game), worst // 2)


def premium(game: Classic, group: tuple[int, ...], count: int) -> int:
    """What owning `count` properties of a group is worth, on top of their prices."""
    turns_left = (game.last_round - game.table.round) * (len(game.still_in()) - 1)
    return _lasting_premium(game, group, count) * min(turns_left, PAYBACK_TURNS) // PAYBACK_TURNS


def _lasting_premium(game: Classic, group: tuple[int, ...], count: int) -> int:
    first = game.places[group[0]]
    if first.kind != "street":
        return first.price * count * (count - 1) // 8
    whole = sum(game.places[position].rents[3] for position in group) // 2  # Three houses repay their cost best.
    if count == len(group):
        return whole
    return whole // 6 if count == len(group) - 1 > 1 else 0


def added_premium(game: Classic, place: Place, owned: int) -> int:
    """What one more property adds to the premium of someone who has `owned` of its group."""
    return premium(game, place.group, owned + 1) - premium(game, place.group, owned)


def gain(game: Classic, offer: Offer) -> int:
    """How much better off an offer leaves its proposer, less a share of the group premium that the partner gains."""
    goods = _value(game, offer.take) - _value(game, offer.give)
    return goods + _premium_change(game, offer) - int(RIVALRY * max(0, _premium_change(game, offer.reversed())))


def _value(game: Classic, bundle: Bundle) -> int:
    total = bundle.cash + len(bundle.cards) * game.layout.jail.charge * 4 // 5
    for position in bundle.properties:
        place = game.places[position]
        total += place.price - (place.lifting_cost + place.interest if game.table.titles[position].mortgaged else 0)
    return total


def _premium_change(game: Classic, offer: Offer) -> int:
    before = held_by(game, offer.proposer).keys()
    after = before - offer.give.properties | set(offer.take.properties)
    groups = {game.places[position].group for position in offer.give.properties + offer.take.properties}
    return _premiums(game, groups, after) - _premiums(game, groups, before)


def _premiums(game: Classic, groups: Set[tuple[int, ...]], held: Set[int]) -> int:
    return sum(premium(game, group, sum(position in held for position in group)) for group in groups)
