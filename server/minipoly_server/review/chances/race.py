"""What tells who will win `ten` or `mini`: the expert's own model of the race, with the purchases still to come."""

import math
from collections.abc import Mapping
from itertools import product
from statistics import fmean
from typing import NamedTuple

from minipoly_server.computers.small import mini, ten
from minipoly_server.computers.small.race import Holding, Race, Standing
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.mini import board as mini_board
from minipoly_server.rules.registry import AnyGame
from minipoly_server.rules.table import Player
from minipoly_server.rules.ten import Ten, ownership
from minipoly_server.rules.ten import board as ten_board

SURE = 0.002  # The model's chances are kept this far from 0 and 1.


class Lot(NamedTuple):
    """A property. A renovation for `renovation_cost` would add `more_rent`."""

    holding: Holding
    owner: int | None
    more_rent: float = 0
    renovation_cost: int = 0


def describe(game: AnyGame, skills: Mapping[int, float]) -> tuple[dict[int, dict[str, float]], dict[str, float]]:
    """The traits of the player who is not on turn, against none for the other; and how far each circumstance holds."""
    me, rival = game.table.players[1 - game.table.turn], game.player
    outlook = _Outlook(game, me, rival)
    chance = {buying: outlook.chance(*buying) for buying in product((False, True), repeat=2)}

    def against(theirs: bool) -> float:
        return _blend(chance[True, theirs], max(chance[False, theirs], chance[True, theirs]), skills[me.seat])

    means = max(1, game.worth(me) + game.worth(rival))
    net_rent = sum([lot.holding.rent * ((lot.owner == me.seat) - (lot.owner == rival.seat)) for lot in outlook.lots])
    traits = {
        "as played": _log_odds(_blend(against(True), min(against(False), against(True)), skills[rival.seat])),
        "if nobody buys": _log_odds(chance[False, False]),
        "if both buy": _log_odds(chance[True, True]),
        "worth": (game.worth(me) - game.worth(rival)) / means,
        "cash": (me.cash - rival.cash) / means,
        "if only I buy": _log_odds(chance[True, False]),
        "if only they buy": _log_odds(chance[False, True]),
        "my cash": math.asinh(me.cash / outlook.usual_price),
        "their cash": math.asinh(rival.cash / outlook.usual_price),
        "rent": net_rent / outlook.usual_price,
        "skill": skills[me.seat] - skills[rival.seat],
        "has just moved": 1.0,
    }
    circumstances = {
        "unsold": sum([lot.owner is None for lot in outlook.lots]) / len(outlook.lots),
        "far from the end": 1 - math.exp(-outlook.turns / 15),
        "little income": math.exp(-max(outlook.income, 0) / outlook.usual_price * 5),
        "to a target": float(outlook.race.target is not None),
        "high rents": math.tanh(5 * fmean([lot.holding.rent for lot in outlook.lots]) / outlook.usual_price),
        "experts": (skills[me.seat] + skills[rival.seat]) / 2,
    }
    return {me.seat: traits, rival.seat: dict.fromkeys(traits, 0.0)}, circumstances


class _Outlook:
    """The race from here, if either player does or does not go on buying whatever they land on."""

    def __init__(self, game: AnyGame, me: Player, rival: Player) -> None:
        self._game, self._me, self._rival = game, me, rival
        left = game.last_round - game.table.round + (game.place_in_round(rival.seat) < game.place_in_round(me.seat))
        if isinstance(game, Ten):
            self.race, self.lots = Race(ten.chain(game.settings), game.settings.cash_target, left), _ten_lots(game)
        else:
            assert isinstance(game, Mini)
            self.race = Race(mini.chain(game.settings.salary), game.settings.cash_limit + 1, left)
            self.lots = _mini_lots(game)
        self.usual_price = sum([lot.holding.price for lot in self.lots]) / len(self.lots)
        self.income = self.race.chain.from_bank(0, 1).drift
        self.turns = left + 0.5
        if self.race.target is not None and self.income > 0:
            self.turns = min(self.turns, 1 + (self.race.target - max(me.cash, rival.cash)) / self.income)

    def chance(self, i_buy: bool, rival_buys: bool) -> float:
        buyers = i_buy + rival_buys
        return self.race.chance(
            self._standing(self._me, i_buy, buyers), self._standing(self._rival, rival_buys, buyers)
        )

    def _standing(self, player: Player, buys: bool, buyers: int) -> Standing:
        """A property that the player may yet get is held in part."""
        seat, cash = player.seat, float(player.cash)
        renovated, renovated_for = self._landing(1) if buys else (0, 0)
        holdings = []
        for lot in self.lots:
            if lot.owner == seat:
                holdings.append(lot.holding._replace(rent=lot.holding.rent + renovated_for * lot.more_rent))
                cash -= renovated * lot.renovation_cost
        unsold = [lot.holding for lot in self.lots if lot.owner is None]
        if buys and unsold:
            got, held_for = self._landing(buyers)
            cost = got * sum([each.price for each in unsold])
            afforded = min(1, max(0, cash + self.income * min(self.turns, 10) / 2) / cost)
            got, held_for = afforded * got, afforded * held_for
            holdings += [
                Holding(each.place, round(got * each.price), held_for * each.rent, round(got * each.resale))
                for each in unsold
            ]
            cash -= afforded * cost
        place = ten.IN_JAIL if player.jailed else player.position
        return Standing(self._game.place_in_round(seat), place, round(cash), holdings)

    def _landing(self, players: int) -> tuple[float, float]:
        """For one of that many: the chance of being first onto a square, and the share of the game left by then."""
        landings = players * self.turns / self._game.square_count()
        someone = 1 - math.exp(-landings)
        return someone / players, (1 - someone / landings) / players


def _ten_lots(game: Ten) -> list[Lot]:
    settings, held, lots = game.settings, game.table.ownership, []
    for position in range(len(ten_board.NAMES)):
        if position not in (ten_board.GO, ten_board.JAIL, ten_board.LUCK):
            price = ten_board.price(position)
            rent = ten.mean_rent(settings, position, ownership.is_renovated(held, position))
            more = ten.mean_rent(settings, position, True) - rent
            holding, owner = Holding(position, price, rent, price // 2), ownership.owner(held, position)
            lots.append(Lot(holding, owner, more, settings.renovation_cost if more else 0))
    return lots


def _mini_lots(game: Mini) -> list[Lot]:
    return [
        Lot(Holding(position, place.price, mini_board.rent(game.settings, position)), game.table.owners.get(position))
        for position, place in enumerate(mini_board.PLACES)
        if place.price
    ]


def _blend(eager: float, best: float, skill: float) -> float:
    return eager + skill * (best - eager)


def _log_odds(chance: float) -> float:
    return math.log((chance + SURE) / (1 - chance + SURE))
