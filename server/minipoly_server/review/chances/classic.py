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
    """Each player's traits, and how far each circumstance holds."""
    board = max(1, sum([place.price for place in game.places]))
    players, rents, forecast = game.still_in(), _Rents(game), Forecast(game, {})
    worths = {player.seat: titles.worth(game, player) for player in players}
    usual = fmean(worths.values()) + board / 50
    ends, soon = forecast.worths({}), _rent_soon(game)
    by_name = {
        "worth": {seat: math.log(worth / usual + 0.05) for seat, worth in worths.items()},
        "forecast": {seat: math.asinh((end - fmean(ends.values())) / usual) for seat, end in ends.items()},
        "lead": _leads(game, worths, rents, board),
        "rent": _shares(rents.earned, board / 500),
        "groups": _shares({seat: _built_up_rent(game, seat, lacking=0) for seat in worths}, board / 200),
        "nearly groups": {seat: 30 * _built_up_rent(game, seat, lacking=1) / board for seat in worths},
        "affordable rent": {seat: math.log(x + 0.03) for seat, x in _shares(forecast.rents(), board / 500).items()},
        "highest rent": _shares(forecast.rents(10 * board), board / 200),
        "rent soon": {seat: math.asinh(5 * net / usual) for seat, net in soon.items()},
        "skill": skills,
    }
    traits = {
        player.seat: {name: by_seat[player.seat] for name, by_seat in by_name.items()}
        | _own_traits(game, player, rents, usual, board)
        for player in players
    }
    unsold = sum([place.price for place in game.places if place.position not in game.table.titles])
    return traits, {
        "near the limit": math.exp(-rounds_left(game) / NEAR_ROUNDS),
        "few players": 2 / len(players),
        "unsold": unsold / board,
        "high rents": math.tanh(10 * (sum(rents.earned.values()) + board / 500) / usual),
        "experts": fmean([skills[seat] for seat in worths]),
    }


def _own_traits(game: Classic, player: Player, rents: "_Rents", usual: float, board: int) -> dict[str, float]:
    """`usual` is the mean worth, and `board` the price of everything."""
    seat, means, held = player.seat, titles.raisable(game, player), titles.held_by(game, player.seat)
    odds, places, risk = odds_of(game.layout), game.places, rents.variance[seat] + (board / 100) ** 2
    drift = (len(rents.earned) - 1) * rents.earned[seat] - rents.owed[seat] + odds.income(game.settings)
    stops = odds.next_roll[player.position].stops
    for_sale = sum([chance * places[at].price for at, chance in stops.items() if at not in game.table.titles])
    return {
        "cash": math.log(player.cash / usual + 0.1),
        "means": math.log(means / usual + 0.05),
        "deeds": sum([places[at].price for at in held]) / board,
        "mortgages": 5 * sum([places[at].price for at, title in held.items() if title.mortgaged]) / board,
        "buildings": sum([places[at].house_cost * title.level for at, title in held.items()]) / usual,
        "strain": math.asinh(10 * rents.owed[seat] / (means + board / 100)),
        "drift": math.asinh(20 * drift / (means + board / 20)),
        "ruin": math.exp(-2 * max(drift, 0) * means / risk),
        "cushion": math.asinh(player.cash / math.sqrt(risk)),
        "danger": _danger(game, player, means),
        "for sale ahead": 30 * for_sale / board,
        "way round": player.position / len(places),
    }


def _shares(amounts: Mapping[int, float], least_total: float) -> dict[int, float]:
    total = sum(amounts.values()) + least_total
    return {seat: amount / total for seat, amount in amounts.items()}


def _rent_soon(game: Classic) -> dict[int, float]:
    """What each gains on average from everyone's next two rolls, given where the tokens stand."""
    next_roll, net = odds_of(game.layout).next_roll, {player.seat: 0.0 for player in game.still_in()}
    charges = {at: (title.owner, charge(game, at, visitor=-1)) for at, title in game.table.titles.items()}
    for player in (player for player in game.still_in() if not player.jailed):
        first = next_roll[player.position].stops.items()
        second = ((at, chance * then) for stop, chance in first for at, then in next_roll[stop].stops.items())
        for at, chance in (*first, *second):
            if at in charges:
                owner, rent = charges[at]
                net[owner] += chance * rent
                net[player.seat] -= chance * rent
    return net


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


def _built_up_rent(game: Classic, seat: int, lacking: int) -> float:
    """Of the groups of which the seat lacks that many streets."""
    groups = game.layout.colour_groups
    held = [each for each in groups if titles.owned_in_group(game, game.places[each[0]], seat) == len(each) - lacking]
    return sum([developed(game.layout, group, BUILT_UP).rent for group in held])


def _danger(game: Classic, player: Player, means: int) -> float:
    """The share of all that they could raise which their next roll will cost, on average."""
    stops = odds_of(game.layout).next_roll[player.position].stops
    costs = ((chance, charge(game, position, player.seat)) for position, chance in stops.items())
    return sum([chance * cost / max(cost, means) for chance, cost in costs if cost]) * (not player.jailed)
