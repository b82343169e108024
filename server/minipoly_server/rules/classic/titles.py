"""Who owns what: the rent that it earns, what it is worth, and what it could raise."""

from typing import TypeAlias

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.squares import make_deed
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Param, Text, joined, msg, phrase
from minipoly_shared.state import Deed

LEVELS = ("", phrase("1 house"), phrase("2 houses"), phrase("3 houses"), phrase("4 houses"), phrase("hotel"))

Holdings: TypeAlias = dict[int, Title]
"""One player's titles by position, in board order."""

Summary: TypeAlias = list[tuple[int, int, bool]]
"""The position, level and mortgage of each of a player's titles: quick to make, for telling whether they changed."""


def held_by(game: Position, seat: int) -> Holdings:
    return dict(sorted([entry for entry in game.table.titles.items() if entry[1].owner == seat]))


def summaries(game: Position) -> dict[int, Summary]:
    """By seat."""
    owned: dict[int, Summary] = {seat: [] for seat in game.table.players}
    for position, title in game.table.titles.items():
        owned[title.owner].append((position, title.level, title.mortgaged))
    return owned


def unimproved(game: Position, held: Holdings) -> list[Place]:
    """Those of a player's properties whose group has no buildings: only they can be mortgaged or traded."""
    places = game.places
    built = {places[position].group for position, title in held.items() if title.level}
    return [places[position] for position in held if places[position].group not in built]


def owned_in_group(game: Position, place: Place, seat: int) -> int:
    """How many of the place's group the seat owns, mortgaged or not."""
    count = 0
    for position in place.group:
        title = game.table.titles.get(position)
        if title and title.owner == seat:
            count += 1
    return count


def collects(game: Position, title: Title) -> bool:
    return not title.mortgaged and (game.settings.rent_in_jail or not game.table.players[title.owner].jailed)


def rent(game: Position, place: Place, title: Title) -> int:
    """What a visitor owes: for a utility, per pip of the roll. It is 0 where nothing is collected."""
    if not collects(game, title):
        return 0
    if title.level:
        return place.rents[title.level]
    owned = owned_in_group(game, place, title.owner)
    if place.kind != "street":
        return place.rents[owned - 1]
    return place.rents[0] * (2 if owned == len(place.group) else 1)


def rent_label(place: Place, amount: int) -> Text:
    return msg("{times}x roll", times=amount) if amount and place.kind == "utility" else place.money(amount)


def worth(game: Position, player: Player) -> int:
    """Cash, plus properties and buildings at cost, less mortgages."""
    total, seat = player.cash, player.seat
    for position, title in game.table.titles.items():
        if title.owner == seat:
            place = game.places[position]
            total += place.price + title.level * place.house_cost - (place.mortgage if title.mortgaged else 0)
    return total


def raisable(game: Position, player: Player) -> int:
    """The cash that a player would have after selling and mortgaging everything."""
    total = player.cash
    for position, title in game.table.titles.items():
        if title.owner == player.seat and not title.mortgaged:
            place = game.places[position]
            total += place.mortgage + title.level * place.house_refund
    return total


def deeds(game: Position) -> list[Deed]:
    shown = []
    for position, title in sorted(game.table.titles.items()):
        place = game.places[position]
        label = rent_label(place, rent(game, place, title))
        shown.append(
            make_deed(
                position,
                title.owner,
                label,
                level=title.level,
                level_label=LEVELS[title.level],
                mortgaged=title.mortgaged,
            )
        )
    return shown


def holders(game: Position, place: Place) -> Text:
    """Who has the rest of a property's group, for someone who is thinking of buying it."""
    table, others = game.table, []
    for position in place.group:
        if position != place.position:
            title = table.titles.get(position)
            owner: Param = table.players[title.owner] if title else msg("unsold")
            others.append(msg("{square} ({owner})", square=game.places[position], owner=owner))
    if not others:
        return msg("It is a group by itself.")
    return msg("In its group: {others}.", others=joined(others, "commas"))
