import pytest

from tests.rules.classic.position import (
    AMBER,
    COPPER,
    HOTEL,
    INDIGO,
    JAIL,
    RAILROADS,
    ROSE,
    RUBY,
    SKY,
    UTILITIES,
    built,
    classic,
)

ALL_THE_HOUSES = built(4, ROSE, AMBER, INDIGO)


def test_building_needs_a_whole_colour_group():
    assert classic([*COPPER, 6, 8, *RAILROADS, *UTILITIES], [9]).offered("build") == COPPER


def test_building_needs_an_unmortgaged_group():
    assert classic(SKY, mortgaged=[9]).offered("build") == []


@pytest.mark.parametrize(("cash", "plots"), [(49, []), (50, COPPER)])
def test_building_needs_the_cash(cash, plots):
    assert classic(COPPER, cash=[cash]).offered("build") == plots


def test_one_builds_before_rolling_or_before_ending_but_not_at_the_buy_menu():
    game = classic(COPPER).choose("build:1").land(39)
    assert game.options == ["buy", "pass"]
    assert game.play("buy", "build:3").levels == {1: 1, 3: 1}


def test_building_goes_up_evenly():
    game = classic(SKY).choose("build:8")
    assert (game.offered("build"), game.cash[0]) == ([6, 9], 1450)


def test_selling_goes_down_evenly_at_half_price():
    game = classic(SKY, levels={6: 1, 8: 2, 9: 1})
    assert game.offered("sell") == [8]
    assert (game.choose("sell:8").offered("sell"), game.cash[0]) == (SKY, 1525)


def test_a_hotel_replaces_four_houses_for_one_more_house_cost():
    game = classic(COPPER, levels=built(4, COPPER)).choose("build:1")
    assert (game.cash[0], game.state.panel) == (1450, {"Houses left": "28", "Hotels left": "11"})
    assert game.choose("build:3").offered("build") == []


def test_selling_a_hotel_leaves_four_houses():
    game = classic(COPPER, levels=built(HOTEL, COPPER)).choose("sell:1")
    assert (game.levels, game.cash[0], game.state.panel["Houses left"]) == ({1: 4, 3: HOTEL}, 1525, "28")


def test_the_last_house_goes_to_whoever_builds_first():
    game = classic(SKY, list(ALL_THE_HOUSES), levels=ALL_THE_HOUSES | {39: 3})
    assert game.choose("build:6").offered("build") == []


def test_a_hotel_can_be_built_when_the_houses_have_run_out():
    assert classic(INDIGO, ROSE + AMBER, levels=ALL_THE_HOUSES).offered("build") == INDIGO


def test_the_bank_has_twelve_hotels():
    hotels = built(HOTEL, SKY, ROSE, AMBER, RUBY)
    assert classic(COPPER, list(hotels), levels=hotels | built(4, COPPER)).offered("build") == []


def test_with_too_few_houses_to_break_up_a_hotel_the_groups_buildings_are_sold_together():
    game = classic(COPPER, list(ALL_THE_HOUSES), levels=ALL_THE_HOUSES | {37: 3, 39: 2} | built(HOTEL, COPPER))
    assert (game.offered("sell"), game.offered("sell_all")) == ([], [1])
    game.choose("sell_all:1")
    assert (game.cash[0], game.offered("build"), game.offered("mortgage")) == (1750, [], COPPER)


def test_four_houses_in_the_bank_are_enough_to_break_up_a_hotel():
    game = classic(COPPER, list(ALL_THE_HOUSES), levels=ALL_THE_HOUSES | built(2, INDIGO) | built(HOTEL, COPPER))
    assert (game.offered("sell"), game.offered("sell_all")) == (COPPER, [])


def test_a_building_is_not_put_back_in_the_turn_that_it_was_sold():
    game = classic(COPPER, levels=built(1, COPPER)).choose("sell:1")
    assert game.offered("build") == []
    assert game.land(JAIL).choose("end").land(JAIL).choose("end").offered("build") == [1]


@pytest.mark.parametrize(
    ("table", "reasons"),
    [
        ({}, []),
        ({"levels": built(HOTEL, AMBER)}, []),
        ({"cash": [99]}, ["You lack the $100 to build on the Amber group."]),
        ({"mortgaged": [18]}, ["To build on the Amber group, lift its mortgages first."]),
    ],
)
def test_the_menu_says_why_a_whole_group_cannot_be_built_on(table, reasons):
    assert classic(AMBER, **table).menu.details == reasons
