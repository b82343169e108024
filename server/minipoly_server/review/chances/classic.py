"""What tells who will win the 40-square game. Every figure is a ratio of amounts, so the money's scale is no matter."""

import math
from collections.abc import Mapping
from statistics import fmean

from minipoly_server.computers.classic_expert.forecast import Forecast, rounds_left
from minipoly_server.computers.classic_expert.odds import odds_of
from minipoly_server.computers.classic_expert.returns import charge, developed
from minipoly_server.rules.classic import Classic, titles
from minipoly_server.rules.table import Player

NEAR_ROUNDS = 12  # How long before the round limit it begins to count.
BUILT_UP = 3  # The level at which a whole group's rent is judged.
LONG_ROUNDS = 60  # As far ahead as today's rents are projected.


def describe(game: Classic, skills: Mapping[int, float]) -> tuple[dict[int, dict[str, float]], dict[str, float]]:
    """Each player's traits, and how far each circumstance holds. A feature is one of each, multiplied."""
    board = max(1, sum([place.price for place in game.places]))
    players, rents = game.still_in(), _Rents(game)
    worths = {player.seat: titles.worth(game, player) for player in players}
    forecast, leads = Forecast(game, {}).worths({}), _leads(game, worths, rents, board)
    usual_worth, usual_forecast = fmean(worths.values()) + board / 50, fmean(forecast.values())
    grown = {seat: _built_up_rent(game, seat) for seat in worths}
    all_rent, all_grown = sum(rents.earned.values()) + board / 500, sum(grown.values()) + board / 200
    traits = {}
    for player in players:
        seat, means = player.seat, titles.raisable(game, player)
        traits[seat] = {
            "worth": math.log(worths[seat] / usual_worth + 0.05),
            "cash": math.log(player.cash / usual_worth + 0.1),
            "forecast": math.asinh((forecast[seat] - usual_forecast) / usual_worth),
            "lead": leads[seat],
            "rent": rents.earned[seat] / all_rent,
            "groups": grown[seat] / all_grown,
            "deeds": sum([game.places[position].price for position in titles.held_by(game, seat)]) / board,
            "strain": math.asinh(10 * rents.owed[seat] / (means + board / 100)),
            "danger": _danger(game, player, means),
            "skill": skills[seat],
        }
    unsold = sum([place.price for place in game.places if place.position not in game.table.titles])
    return traits, {
        "always": 1,
        "near the limit": math.exp(-rounds_left(game) / NEAR_ROUNDS),
        "few players": 2 / len(players),
        "unsold": unsold / board,
        "high rents": math.tanh(10 * all_rent / usual_worth),
    }


class _Rents:
    """By seat: what one rival's turn earns it, what its own turn costs it, and the variance of that cost."""

    def __init__(self, game: Classic) -> None:
        visits, seats = odds_of(game.layout).visits, [player.seat for player in game.still_in()]
        self.earned, squares = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0)
        for position, title in game.table.titles.items():
            rent = charge(game, position, visitor=-1)
            self.earned[title.owner] += visits[position] * rent
            squares[title.owner] += visits[position] * rent**2
        self.owed = {seat: sum(self.earned.values()) - self.earned[seat] for seat in seats}
        self.variance = {seat: sum(squares.values()) - squares[seat] for seat in seats}


def _leads(game: Classic, worths: Mapping[int, int], rents: _Rents, board: int) -> dict[int, float]:
    """How far each would be behind the richest if the rents stayed as they are, measured against the luck to come."""
    now, rounds = game.place_in_round(game.table.turn), min(rounds_left(game), LONG_ROUNDS)
    turns = {seat: rounds - (game.place_in_round(seat) < now) for seat in worths}
    income, all_turns = odds_of(game.layout).income(game.settings), sum(turns.values())
    ends = {}
    for seat, worth in worths.items():
        lap = game.table.players[seat].position / len(game.places) if turns[seat] > 2 else 0
        net_rent = (all_turns - turns[seat]) * rents.earned[seat] - turns[seat] * rents.owed[seat]
        ends[seat] = worth + lap * game.settings.salary + turns[seat] * income + net_rent
    variance = sum([turns[seat] * (rents.variance[seat] + (board / 100) ** 2) for seat in worths])
    luck, best = 2 * math.sqrt(variance / len(worths)), max(ends.values())
    return {seat: math.asinh((end - best) / luck) for seat, end in ends.items()}


def _built_up_rent(game: Classic, seat: int) -> float:
    groups = game.layout.colour_groups
    whole = [group for group in groups if titles.owned_in_group(game, game.places[group[0]], seat) == len(group)]
    return sum([developed(game.layout, group, BUILT_UP).rent for group in whole])


def _danger(game: Classic, player: Player, means: int) -> float:
    """The share of all that they could raise which their next roll will cost, on average."""
    stops = odds_of(game.layout).next_roll[player.position].stops
    costs = ((chance, charge(game, position, player.seat)) for position, chance in stops.items())
    return sum([chance * cost / max(cost, means) for chance, cost in costs if cost]) * (not player.jailed)
