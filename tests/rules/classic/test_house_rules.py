import pytest

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import set_up
from minipoly_shared.errors import Refusal
from tests.rules.classic.position import (
    AMBER,
    CHANCE,
    COPPER,
    FREE_PARKING,
    GO,
    HOTEL,
    INDIGO,
    JAIL,
    LAND_TAX,
    PAY_15,
    PAY_EACH_50,
    ROSE,
    SKY,
    TO_GO,
    built,
    classic,
)

POT = {"free_parking_pot": True}


def test_starting_cash_and_salary():
    assert classic(settings={"starting_cash": 900, "salary": 75}).land(GO).cash == [975, 900]


@pytest.mark.parametrize(("cash", "choices"), [(1500, ["pass"]), (399, [])])
def test_without_auctions_an_unbought_property_stays_with_the_bank(cash, choices):
    game = classic(settings={"auctions": False}, cash=[cash]).land(39).play(*choices)
    assert (game.owners, game.menu.default) == ({}, "end")


def test_without_auctions_a_bankrupts_property_stays_with_the_bank():
    game = classic([1], players=3, settings={"auctions": False}, cash=[0]).land(LAND_TAX).choose("bankrupt")
    assert (game.owners, game.asked) == ({}, (1, ["roll", "trade"]))


def test_taxes_fines_and_card_payments_go_to_whoever_next_lands_on_free_parking():
    game = classic(settings=POT, jailed=[True]).choose("pay_fine").land(LAND_TAX).choose("end")
    assert game.land(CHANCE, PAY_15).state.panel["Pot"] == "$265"
    game.choose("end").land(FREE_PARKING)
    assert (game.cash, game.state.panel["Pot"]) == ([1515, 1485], "$0")


def test_other_payments_stay_out_of_the_pot():
    game = classic([*COPPER, 5], mortgaged=[5], settings=POT).play("build:1", "lift:5").land(39).play("buy", "end")
    assert game.land(CHANCE, PAY_EACH_50).state.panel["Pot"] == "$0"


def test_there_is_no_pot_unless_it_is_chosen():
    assert classic().land(LAND_TAX).choose("end").land(FREE_PARKING).cash == [1300, 1500]


@pytest.mark.parametrize(("landing", "cash"), [([GO], 1900), ([CHANCE, TO_GO], 1900), ([1], 1700)])
def test_double_salary_is_for_ending_a_move_on_go(landing, cash):
    assert classic(settings={"double_salary_on_go": True}).land(*landing).cash[0] == cash


@pytest.mark.parametrize(("jailed", "rent"), [(True, 0), (False, 50)])
def test_without_rent_in_jail_a_jailed_owner_collects_nothing(jailed, rent):
    game = classic([], [39], settings={"rent_in_jail": False}, positions=[0, JAIL], jailed=[False, jailed]).land(39)
    assert (game.cash[1], game.state.deeds[0].rent) == (1500 + rent, f"${rent}")


def test_without_even_building_one_builds_and_sells_in_any_order():
    game = classic(SKY, settings={"even_building": False}).play(*["build:6"] * 5, "build:8")
    assert (game.levels, game.offered("sell"), game.offered("build")) == ({6: HOTEL, 8: 1}, [6, 8], [8, 9])


def test_without_a_shortage_the_bank_never_runs_out():
    levels = built(4, ROSE, AMBER, INDIGO) | built(HOTEL, COPPER)
    game = classic(COPPER + SKY, ROSE + AMBER + INDIGO, levels=levels, settings={"building_shortage": False})
    assert (game.offered("build"), game.offered("sell"), game.state.panel) == (SKY, COPPER, {})


def test_dealt_properties_are_drawn_by_the_dice_in_turn_and_are_free():
    game = classic(settings={"dealt_properties": 2}, dice=[28, 1, 1, 25])
    assert [deal["sides"] for deal in game.happened("deal")] == [28, 27, 26, 25]
    assert (game.owners, game.cash) == ({39: 0, 1: 1, 3: 0, 37: 1}, [1500, 1500])


def test_at_most_three_properties_are_dealt():
    with pytest.raises(Refusal, match="dealt_properties"):
        set_up(Classic, overrides={"dealt_properties": 4})


def test_the_quick_preset_deals_three_to_each_of_eight_and_lasts_forty_rounds():
    game = classic(players=8, preset="quick", dice=[1] * 24)
    assert (sorted(game.owners.values()), game.game.settings.round_limit) == (sorted([*range(8)] * 3), 40)
