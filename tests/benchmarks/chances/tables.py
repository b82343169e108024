"""The tables that games are played at, for fitting the chances and for checking them: rules, boards and opponents."""

import random

from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_server.simulator.games import Plan

OPPONENTS = ("computer", "expert")
HOUSE_RULES = ("free_parking_pot", "double_salary_on_go", "live")
USUAL_RULES = ("auctions", "rent_in_jail", "even_building", "building_shortage")


def four_computers(draw):
    return _plan(draw, "classic", "original", {}, ["computer"] * 4)


def classic(draw):
    """Two to six players. Half of the games have house rules, and a quarter an invented board."""
    settings = {}
    if draw.random() < 1 / 2:
        settings = {name: draw.random() < 1 / 4 for name in HOUSE_RULES}
        settings |= {name: draw.random() < 3 / 4 for name in USUAL_RULES}
        settings |= {
            "starting_cash": draw.choice([800, 1500, 1500, 2500]),
            "salary": draw.choice([100, 200, 200, 300]),
            "dealt_properties": draw.choice([0, 0, 2, 3]),
            "round_limit": draw.choice([15, 30, 60, 150, 150]),
        }
    board = invented_board(draw) if draw.random() < 1 / 4 else None
    preset = draw.choice(["original", "original", "quick"])
    return _plan(draw, "classic", preset, settings, _opponents(draw, draw.choice([2, 2, 3, 3, 4, 4, 5, 6])), board)


def ten(draw):
    """Half of the games have house rules."""
    settings = {}
    if draw.random() < 1 / 2:
        settings = {
            "starting_cash": draw.choice([100, 200, 400]),
            "salary": draw.choice([0, 50, 100, 200]),
            "railroad_rent": draw.choice([35, 35, 70]),
            "cash_target": draw.choice([None, 1000, 2000]),
            "round_limit": draw.choice([10, 30, 60, 100]),
        }
    preset = draw.choices(["quick", "cutthroat", "original"], [5, 5, 1])[0]
    return _plan(draw, "ten", preset, settings, _opponents(draw, 2))


def mini(draw):
    """Half of the games have house rules."""
    settings = {}
    if draw.random() < 1 / 2:
        settings = {
            "starting_cash": draw.choice([300, 500, 800]),
            "salary": draw.choice([50, 100, 200, 200]),
            "cash_limit": draw.choice([1000, 1500, 2500]),
            "rent_percent": draw.choice([10, 25, 50]),
            "round_limit": draw.choice([15, 30, 100, 200]),
        }
    return _plan(draw, "mini", draw.choice(["original", "landlord"]), settings, _opponents(draw, 2))


def invented_board(draw):
    """Of 19 to about 50 squares, with no cards, and with prices and rents on a scale of its own."""
    groups, dearness, harshness = draw.randint(4, 9), draw.uniform(0.7, 1.4), draw.uniform(0.7, 1.3)
    squares = []
    for group in range(groups):
        price = dearness * (60 + 320 * group / (groups - 1))
        rents = [round(harshness * price * share) for share in (0.08, 0.4, 1.15, 3, 3.9, 4.8)]
        street = f'group = "G{group}", price = {round(price)}, house_cost = {round(20 + price / 2)}, rents = {rents}'
        squares += [f'kind = "street", {street}'] * draw.choice([2, 3, 3, 4])
    others = ['kind = "railroad", price = 200, rents = [25, 50, 100, 200]'] * draw.randint(2, 4)
    others += ['kind = "utility", price = 150, multipliers = [4, 10]', 'kind = "tax", amount = 150'] * 2
    others += ['kind = "jail"', 'kind = "go_to_jail"', *['kind = "free_parking"'] * draw.randint(2, 5)]
    for other in others:
        squares.insert(draw.randrange(len(squares)), other)
    rows = [f'{{ name = "S{number}", {square} }},' for number, square in enumerate(['kind = "go"', *squares])]
    colours = [f'groups.G{group} = "#3b74d1"' for group in range(groups)]
    return "\n".join(["format = 1", *colours, "squares = [", *rows, "]"])


def plan_of(table, purpose, number):
    """The same three always give the same game, and no game serves two purposes."""
    return table(random.Random(f"{table.__name__} {purpose} {number}"))


def _opponents(draw, count):
    experts = draw.choice([0, 0.4, 0.4, 0.7])
    return [OPPONENTS[draw.random() < experts] for _ in range(count)]


def _plan(draw, ruleset, preset, settings, entries, board=None):
    rules = RULESETS[ruleset]
    return Plan(rules, set_up(rules, preset, settings, board), entries, seed=draw.getrandbits(48))
