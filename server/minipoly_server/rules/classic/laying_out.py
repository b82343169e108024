"""Turns a checked board file into the board that the rules use."""

from dataclasses import replace

from minipoly_server.rules.classic import amounts
from minipoly_server.rules.classic import board_format as written
from minipoly_server.rules.classic.board import Layout, Place
from minipoly_server.rules.classic.board_format import USUAL_FINE, BoardFile
from minipoly_server.rules.classic.short_names import short_names
from minipoly_shared.i18n import Currency


def laid_out(file: BoardFile, *, translatable: bool) -> Layout:
    properties = [
        each for each in file.squares if isinstance(each, written.Street | written.Railroad | written.Utility)
    ]
    digits = amounts.digits_of([each.price for each in properties])
    shorter = short_names([each.name for each in properties])
    currency = Currency(file.currency, file.currency_after)
    loose = []
    for position, square in enumerate(file.squares):
        short = square.short or shorter.get(square.name)
        named = Place(
            position=position,
            name=square.name,
            short=short,
            kind=square.kind,
            currency=currency,
            translatable=translatable,
        )
        loose.append(_with_figures(named, square, file, digits))
    groups = _groups(loose)
    places = tuple(replace(place, group=groups.get((place.kind, place.group_name), ())) for place in loose)
    return Layout(
        places=places,
        by_id={square.id: place for square, place in zip(file.squares, places, strict=True) if square.id},
        colour_groups=tuple(group for (kind, _), group in groups.items() if kind == "street"),
        jail=next(place for place in places if place.kind == "jail"),
        decks={"chance": tuple(file.chance), "chest": tuple(file.chest)},
        houses=file.houses,
        hotels=file.hotels,
        translatable=translatable,
        title=file.title,
        currency=currency,
        digits=digits,
        settings=file.model_dump(include={"starting_cash", "salary"}, exclude_none=True),
    )


def _groups(places: list[Place]) -> dict[tuple[str, str], tuple[int, ...]]:
    """The properties' positions, by their kind and group."""
    groups: dict[tuple[str, str], tuple[int, ...]] = {}
    for place in places:
        if place.price:
            key = place.kind, place.group_name
            groups[key] = (*groups.get(key, ()), place.position)
    return groups


def _with_figures(place: Place, square: written.AnySquare, file: BoardFile, digits: int) -> Place:
    match square:
        case written.Street(price=price, rents=rents, house_cost=cost, group=group):
            colour = file.groups[group]
            return replace(place, price=price, rents=tuple(rents), house_cost=cost, group_name=group, colour=colour)
        case written.Railroad(price=price, rents=rents) | written.Utility(price=price, multipliers=rents):
            count = sum(other.kind == square.kind for other in file.squares)
            tiers = tuple(rents[min(tier, len(rents) - 1)] for tier in range(count))
            return replace(place, price=price, rents=tiers, group_name=square.kind)
        case written.Tax(amount=amount, percent=percent):
            return replace(place, charge=amount or 0, percent=percent or 0)
        case written.Bonus(amount=amount):
            return replace(place, bonus=amount)
        case written.Jail(fine=fine):
            return replace(place, charge=amounts.scaled(USUAL_FINE, digits) if fine is None else fine)
    return place
