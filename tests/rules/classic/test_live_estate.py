"""Building, selling, mortgaging and lifting in a live game, and the turn that ends by itself."""

import itertools
import random

import pytest

from minipoly_server.rules.classic import Classic, raising
from minipoly_server.rules.classic.position import MAX_MOMENTS
from minipoly_server.rules.classic.titles import raisable
from tests.rules.classic.position import (
    AMBER,
    CHANCE,
    COPPER,
    HOTEL,
    JAIL,
    LAND_TAX,
    PAY_EACH_50,
    RAILROADS,
    RUBY,
    built,
    classic,
    live,
)


def with_houses(count):
    return Classic.board_toml.replace("houses = 32", f"houses = {count}")


def test_an_ordinary_turn_is_one_choice():
    assert live().land(JAIL).asked == (1, ["roll", "trade"])
    assert live().land(39).choose("buy").asked == (1, ["roll", "trade"])
    assert live(positions=[6]).choose("roll", dice=[2, 2]).menu.seat == 0


def test_the_roll_menu_is_that_of_any_game():
    owns = {"levels": built(1, AMBER), "mortgaged": [5]}
    assert live([*AMBER, 5, 15], **owns).menu.options == classic([*AMBER, 5, 15], **owns).menu.options


def test_a_game_that_is_not_live_has_no_such_controls():
    assert not classic(AMBER, RUBY).controls(1)


def test_a_player_builds_and_mortgages_on_anothers_turn():
    game = live([], [*AMBER, 5]).use(1, "build:16").use(1, "mortgage:5")
    assert (game.levels, game.mortgaged, game.cash, game.menu.seat) == ({16: 1}, [5], [1500, 1500], 0)
    assert game.hindrances(1) == {
        "build:16": "The Amber group must be built on evenly.",
        "lift:5": "A mortgage cannot be lifted in the turn that it was made.",
        "mortgage:16": "Sell the buildings of its group before you mortgage Ivy Hill.",
        "mortgage:18": "Sell the buildings of its group before you mortgage Juniper Way.",
        "mortgage:19": "Sell the buildings of its group before you mortgage Kiln Street.",
    }
    assert "lift:5" in game.land(JAIL).controls(1)


def test_a_whole_group_is_built_in_one_step_whose_total_is_shown_first():
    game = live(AMBER, levels={16: 1}, cash=[1100])
    costs = {name: each.cost for name, each in game.controls(0).items() if name.startswith("build_to")}
    assert costs == {"build_to:16:1": 200, "build_to:16:2": 500, "build_to:16:3": 800, "build_to:16:4": 1100}
    assert game.controls(0)["build_to:16:3"].label == "3 houses on each Amber street, for $800 in all"
    assert (game.use(0, "build_to:16:3").levels, game.cash[0]) == (built(3, AMBER), 300)


def test_a_whole_group_is_offered_only_what_the_bank_has():
    assert [each for each in live(AMBER, board_toml=with_houses(8)).controls(0) if "build_to" in each] == [
        "build_to:16:1",
        "build_to:16:2",
    ]


def test_a_plan_raises_its_cash_before_it_spends_it():
    game = live([*COPPER, *AMBER, 5, 15], levels=built(1, COPPER), mortgaged=[16], cash=[89])
    game.use(
        0, "plan", level_1=0, level_3=0, mortgage=["1", "3", "5", "15"], lift=["16"], level_16=1, level_18=1, level_19=1
    )
    assert (game.levels, game.mortgaged, game.cash[0]) == (built(1, AMBER), [1, 3, 5, 15], 0)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ({}, "That plan changes nothing."),
        ({"level_16": 3}, "The Amber group must be built on evenly."),
        (
            {"level_16": 5, "level_18": 5, "level_19": 5, "mortgage": ["5"]},
            "You lack the $100 to build on the Amber group.",
        ),
        ({"mortgage": ["5", "16"]}, "Sell the buildings of its group before you mortgage"),
    ],
)
def test_a_plan_happens_whole_or_not_at_all(plan, reason):
    assert reason in live([*AMBER, 5], levels=built(1, AMBER), cash=[500]).refusal(0, "plan", **plan)


def test_a_debtor_may_raise_cash_but_not_spend_it():
    game = live([*COPPER, 5, 15], mortgaged=[15], cash=[150]).land(LAND_TAX)
    assert set(game.hindrances(0)) == {"build:1", "build:3", "lift:15"}
    assert game.refusal(0, "plan", level_1=1) == "Pay what you owe first."
    assert (game.use(0, "mortgage:5").cash[0], game.menu.seat) == (50, 1)


def test_the_leader_of_an_auction_cannot_spend_the_bid():
    game = live([], COPPER, cash=[1500, 200]).land(39).choose("pass").use(1, "bid", amount=150).use(1, "build:1")
    assert "build:3" in game.hindrances(1)
    assert game.use(0, "drop_out").cash[1] == 0


def test_nobody_builds_where_a_player_is_known_to_land():
    game = live([5], AMBER, cash=[0], positions=[JAIL], jailed=[True], jail_failures={0: 2}).choose("roll", dice=[2, 4])
    assert game.menu.kind == "debt"
    assert game.refusal(1, "plan", level_16=1) == game.hindrances(1)["build:16"]


def test_a_debt_is_offered_the_cheapest_way_ready_made():
    game = live([1, 5, 6, 39, *AMBER], levels=built(1, AMBER), cash=[75]).land(LAND_TAX)
    assert (game.menu.default, game.menu.options[0].cost) == ("raise_cash", -130)
    assert game.menu.facts["cheapest"] == {"mortgage": [1, 5], "sell": [], "raised": 130}
    assert (game.choose("raise_cash").mortgaged, game.cash[0], game.menu.seat) == ([1, 5], 5, 1)


def test_of_two_ways_that_lose_the_same_the_cheapest_leaves_a_whole_group_free_to_build_on():
    game = live([*AMBER, 25], cash=[100]).land(LAND_TAX)  # Kiln Street and the railroad each raise $100.
    assert game.choose("raise_cash").mortgaged == [25]


def test_the_cheapest_way_covers_a_debt_to_each_player_at_once():
    game = live([1, 3, 5, 6], players=4, cash=[0]).land(CHANCE, PAY_EACH_50).choose("raise_cash")
    assert (game.mortgaged, game.cash) == ([5, 6], [0, 1550, 1550, 1550])


def test_the_cheapest_way_sells_hotels_that_cannot_be_broken_up_all_together():
    game = live(COPPER, levels=built(HOTEL, COPPER), cash=[190], board_toml=with_houses(3)).land(LAND_TAX)
    assert (game.choose("raise_cash").levels, game.cash[0]) == ({}, 240)


@pytest.mark.parametrize("seed", range(10))
def test_no_set_of_mortgages_is_cheaper(seed):
    chance = random.Random(seed)
    game = live(chance.sample([*COPPER, *AMBER, *RUBY, *RAILROADS, 39], 8), cash=[0]).game
    places = [game.places[position] for position in game.table.titles]
    amount = chance.randint(1, raisable(game, game.player))
    sets = (each for size in range(9) for each in itertools.combinations(places, size))
    enough = (each for each in sets if sum(place.mortgage for place in each) >= amount)
    assert raising.cheapest(game, game.player, amount).loss == min(sum(p.interest for p in each) for each in enough)


def test_a_purchase_asks_for_a_moment_until_the_next_roll():
    assert live().land(JAIL).game.wait() is None
    assert live(by_menu=[0]).land(39).choose("buy").game.wait() is None
    assert live([37]).land(39).choose("buy").game.wait().kind == "long_moment"
    game = live().land(39).choose("buy")
    assert game.game.wait().kind == "moment"
    assert game.land(JAIL).game.wait() is None


def test_each_step_renews_the_moment_but_not_for_ever():
    game = live(AMBER)
    keys = {game.use(0, f"build:{position}").game.wait().key for position in AMBER * 5}
    assert len(keys) == MAX_MOMENTS


def test_a_street_says_why_it_cannot_be_sold_from():
    game = live(COPPER, levels={1: 2, 3: 1})
    assert game.hindrances(0)["sell:3"].endswith("must be sold from evenly.")


def test_a_plan_says_what_a_sale_brings():
    game = live(COPPER, levels={1: 1, 3: 1}, cash=[0])
    refunds = game.controls(0)["plan"].facts["refunds"]
    assert game.use(0, "plan", level_1=0, level_3=0).cash[0] == refunds["1"] + refunds["3"] == 50
