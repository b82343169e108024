"""Building, mortgaging and selling: money goes where it earns the most rent."""

from collections.abc import Iterable, Iterator

from minipoly_server.computers.classic.computer import offered
from minipoly_server.computers.classic_expert.forecast import rounds_left
from minipoly_server.computers.classic_expert.odds import ROLLS_A_TURN, odds_of
from minipoly_server.computers.classic_expert.returns import building_steps, charge, unmortgaged
from minipoly_server.rules.classic import Classic, buildings
from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.titles import held_by, owned_in_group, unimproved
from minipoly_shared.menu import Menu

FORCED_SALE_LOSS = 1  # Dollars lost per dollar raised by selling buildings, which sell for half their cost.
WORTH_A_MORTGAGE = 1.5  # A building must earn this many times the rate of a property mortgaged to pay for it.
AUCTION_RESERVE = 1.25  # The cash to keep for auctions, as a multiple of the dearest unsold property's price.
LIFT_MARGIN = 1.25  # Cash is divided by this before lifting a mortgage, so that the next turn need not undo it.


def build(game: Classic, menu: Menu) -> str | None:
    """The option that leads to its best-earning next building (mortgage, lift or build), or None to wait."""
    plot = max(_plots(game), key=lambda place: _building_rate(game, place), default=None)
    return _develop(game, menu, plot) if plot else None


def balance(game: Classic, menu: Menu) -> str | None:
    """Mortgages to have cash for an auction, or lifts a mortgage with cash that has no better use."""
    reserve, cash = _auction_reserve(game), game.player.cash
    if cash < reserve and any(rival.cash < reserve for rival in game.still_in() if rival is not game.player):
        spare = [place for place in offered(game, menu, "mortgage") if not _is_whole(game, place)]
        return mortgage_one(game, spare) if spare else None
    return None if any(_plots(game)) else _lift(game, menu, cash / LIFT_MARGIN - reserve)


def raise_cash(game: Classic, menu: Menu) -> str:
    """Mortgages before it sells, and each where the least rent is lost."""
    if menu.default == "bankrupt":
        return "bankrupt"
    if places := offered(game, menu, "mortgage"):
        return mortgage_one(game, places)
    if places := offered(game, menu, "sell"):
        return f"sell:{min(places, key=lambda place: _last_building_rate(game, place)).position}"
    return menu.default


def mortgage_one(game: Classic, places: list[Place]) -> str:
    """The option that mortgages whichever of these earns least, sparing whole groups."""
    return f"mortgage:{min(places, key=lambda place: (_is_whole(game, place), _rate(game, place))).position}"


def collateral(game: Classic, seat: int, keeping: Iterable[int]) -> list[Place]:
    """What a seat could mortgage outside the groups of these properties."""
    held, kept = held_by(game, seat), {game.places[position].group for position in keeping}
    return [place for place in unimproved(game, held) if not held[place.position].mortgaged and place.group not in kept]


def anyone_can_build(game: Classic) -> bool:
    """Whether anyone has a group to build on."""
    return any(_is_whole(game, game.places[position]) for position in game.table.titles)


def _develop(game: Classic, menu: Menu, plot: Place) -> str | None:
    """Lifts the group's mortgages or builds on it, if a round's rent outweighs the risk of having to sell again."""
    titles, cash, rate = game.table.titles, game.player.cash, _building_rate(game, plot)
    mortgaged = [game.places[position] for position in plot.group if titles[position].mortgaged]
    cost = plot.house_cost + sum(place.lifting_cost for place in mortgaged)
    others = collateral(game, menu.seat, [plot.position])
    spare = [place for place in others if _rate(game, place) * WORTH_A_MORTGAGE < rate]
    if cash + sum(place.mortgage for place in spare) < cost:
        return None
    left = cash + sum(place.mortgage for place in others) - cost
    if rate * (len(game.still_in()) - 1) < FORCED_SALE_LOSS * _chance_of_owing(game, left):
        return None
    if cash < cost:
        return mortgage_one(game, spare)
    option = f"lift:{mortgaged[0].position}" if mortgaged else f"build:{plot.position}"
    return option if menu.option(option) else None


def _lift(game: Classic, menu: Menu, budget: float) -> str | None:
    """Lifts the mortgage that costs the most rent, if there is time left to earn the interest back."""
    turns = (len(game.still_in()) - 1) * rounds_left(game)
    places = [
        place
        for place in offered(game, menu, "lift")
        if place.lifting_cost <= budget and _rate(game, place) * place.mortgage * turns > place.interest
    ]
    return f"lift:{max(places, key=lambda place: _rate(game, place)).position}" if places else None


def _plots(game: Classic) -> Iterator[Place]:
    """The streets that could take its next building, once cash and mortgages allow."""
    titles = game.table.titles
    for group in game.layout.colour_groups:
        if owned_in_group(game, game.places[group[0]], game.table.turn) == len(group):
            lowest = min(titles[position].level for position in group)
            for position in group:
                level = titles[position].level
                in_order = level == lowest or not game.settings.even_building
                if in_order and building_steps(game.layout, (position,), level) and _can_have(game, level + 1):
                    yield game.places[position]


def _can_have(game: Classic, level: int) -> bool:
    """Whether the bank can supply this level. A hotel returns four houses, so it waits while rivals need those."""
    if not game.settings.building_shortage:
        return True
    stock = buildings.stock(game)
    if level < HOTEL:
        return stock.houses > 0
    wanted = sum(
        max(0, buildings.HOUSES_IN_A_HOTEL - title.level)
        for position, title in game.table.titles.items()
        if title.owner != game.table.turn and _is_whole(game, game.places[position])
    )
    return stock.hotels > 0 and wanted <= stock.houses


def _chance_of_owing(game: Classic, more_than: int) -> float:
    """The chance of owing more than this in rent or tax on its next turn."""
    stops = odds_of(game.layout).next_roll[game.player.position].stops
    return ROLLS_A_TURN * sum(chance for to, chance in stops.items() if charge(game, to, game.table.turn) > more_than)


def _auction_reserve(game: Classic) -> float:
    """The cash to keep for auctions, in which nobody can mortgage. A rival with less may soon cause one."""
    if not game.settings.auctions:
        return 0
    return AUCTION_RESERVE * max([place.price for place in game.places if place.position not in game.table.titles])


def _is_whole(game: Classic, place: Place) -> bool:
    """Whether an owned property is a street of a whole group."""
    owner = game.table.titles[place.position].owner
    return place.kind == "street" and owned_in_group(game, place, owner) == len(place.group)


def _rate(game: Classic, place: Place) -> float:
    """The rent that mortgaging a property loses, per dollar that it raises."""
    owned = owned_in_group(game, place, game.table.titles[place.position].owner)
    return unmortgaged(game.layout, place, owned).rate


def _building_rate(game: Classic, place: Place) -> float:
    return building_steps(game.layout, (place.position,), game.table.titles[place.position].level)[0].rate


def _last_building_rate(game: Classic, place: Place) -> float:
    level = game.table.titles[place.position].level
    rent = place.rents[level] - place.rents[level - 1]
    return odds_of(game.layout).visits[place.position] * rent / place.house_cost
