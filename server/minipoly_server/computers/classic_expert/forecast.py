"""Forecasts who will be ahead, if everyone invests well and has average luck."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from minipoly_server.computers.classic_expert.odds import odds_of
from minipoly_server.computers.classic_expert.returns import Step, building_steps, developed, unmortgaged
from minipoly_server.rules.classic import Classic, buildings
from minipoly_server.rules.classic.board import HOTEL

HORIZON = 11  # Rounds to forecast. Beyond that, luck and other people's trades make it unreliable.
STAGES = (0.15, 0.2, 0.3, 0.35)  # Fractions of the horizon. Between stages, players invest what they have earned.
CUSHION = 3  # Turns' worth of rent that a player is assumed to keep uninvested.
LUCK = 0.5  # The size of lead that luck often overturns, as a fraction of the price of the whole board.
BY_TRADE = 0.4  # The chance of getting a street that a rival holds.


class Estate(NamedTuple):
    """A player's properties, as ways to turn money into rent."""

    capital: float  # The value of their buildings, and of mortgages that they could take. It counts as money to invest.
    land: float  # The rest of their worth.
    steps: list[Step]  # In the order of investing: what is already built, then by falling rate.

    def rent(self, funds: float) -> float:
        total = 0.0
        for cost, rent in self.steps:
            if funds < cost:
                return total + rent * max(funds, 0) / cost
            total += rent
            funds -= cost
        return total


class Forecast:
    """Plays a position's average income forward, as it stands or with some properties in other hands."""

    def __init__(self, game: Classic, moved: Mapping[int, int]) -> None:
        """`moved` gives those properties' new owners, by position."""
        self._game = game
        self._rounds = min(HORIZON, rounds_left(game))
        self._income = odds_of(game.layout).income(game.settings)
        self._luck = LUCK * max(1, sum([place.price for place in game.places]))  # A board may have nothing to buy.
        self._cash = {player.seat: player.cash for player in game.still_in()}
        self._owners = {position: title.owner for position, title in game.table.titles.items()} | dict(moved)
        self._estates = {seat: self._estate(seat) for seat in self._cash}

    def leads(self, paid: Mapping[int, float], *seats: int) -> list[float]:
        """How far these seats end up ahead of the rest, after some seats have paid out cash.

        A lead is a seat's worth less a soft maximum (log-sum-exp) of its rivals' worths, so the strongest counts most.
        """
        worth, leads = self.worths(paid), []
        for seat in seats:
            rivals = [each for other, each in worth.items() if other != seat]
            best = max(rivals)
            soft_best = best + self._luck * math.log(sum([math.exp((each - best) / self._luck) for each in rivals]))
            leads.append(worth[seat] - soft_best)
        return leads

    def worths(self, paid: Mapping[int, float]) -> dict[int, float]:
        """What each seat ends up with. It may be negative, since nobody goes bankrupt in a forecast."""
        estates = self._estates
        funds = {seat: self._cash[seat] - paid.get(seat, 0) + estate.capital for seat, estate in estates.items()}
        rents = {seat: estate.rent(funds[seat]) for seat, estate in estates.items()}
        total = sum(rents.values())
        for share in STAGES:
            rents = {seat: estates[seat].rent(funds[seat] - CUSHION * (total - rent)) for seat, rent in rents.items()}
            total = sum(rents.values())
            for seat, rent in rents.items():
                funds[seat] += share * self._rounds * (self._income + len(rents) * rent - total)
        return {seat: funds[seat] + estate.land for seat, estate in estates.items()}

    def rents(self, more_cash: float = 0) -> dict[int, float]:
        """The rent that each seat could have now, if it invested all that it can raise and that much more."""
        return {seat: each.rent(self._cash[seat] + each.capital + more_cash) for seat, each in self._estates.items()}

    def _estate(self, seat: int) -> Estate:
        layout, titles = self._game.layout, self._game.table.titles
        capital = land = 0
        groups: dict[tuple[int, ...], list[int]] = {}
        for position in sorted([position for position, owner in self._owners.items() if owner == seat]):
            place, title = layout.places[position], titles.get(position)
            groups.setdefault(place.group, []).append(position)
            capital += -place.interest if title and title.mortgaged else place.mortgage
            capital += title.level * place.house_cost if title else 0
            land += place.price - place.mortgage
        built: list[Step] = []
        steps: list[Step] = []
        for group, held in groups.items():
            if len(held) < len(group) or group not in layout.colour_groups:
                steps += [unmortgaged(layout, layout.places[position], len(held)) for position in held]
                steps += self._potential_steps(group, held)
            elif houses := sum(titles[position].level for position in group if position in titles):
                built.append(developed(layout, group, houses // len(group)))
                steps += building_steps(layout, group, houses // len(group), self._top_level(group, houses))
            else:
                steps += building_steps(layout, group, None, self._top_level(group, houses))
        return Estate(capital, land, built + sorted(steps, key=lambda step: -step.rate))

    def _top_level(self, group: tuple[int, ...], houses: int) -> int:
        """The highest level that a group with this many houses can reach, given the bank's stock."""
        level = (houses + buildings.stock(self._game).houses) // len(group)
        return level if level < buildings.HOUSES_IN_A_HOTEL and self._game.settings.building_shortage else HOTEL

    def _potential_steps(self, group: tuple[int, ...], held: list[int]) -> list[Step]:
        """Building on a group that is not yet whole, weighted by the chance of getting the rest.

        The cost is discounted less than the rent, since the cash must be kept whether or not the group is completed.
        """
        if group not in self._game.layout.colour_groups:
            return []
        unsold = BY_TRADE + (1 - BY_TRADE) / len(self._cash)
        chance = math.prod([BY_TRADE if other in self._owners else unsold for other in group if other not in held])
        chance *= self._rounds / HORIZON  # Less likely when few rounds are left.
        steps = building_steps(self._game.layout, group, None)[:1]
        return [Step(cost * math.sqrt(chance), rent * chance) for cost, rent in steps]


def rounds_left(game: Classic) -> int:
    """This one included."""
    return game.last_round - game.table.round + 1
