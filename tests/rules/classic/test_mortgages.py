import pytest

from tests.rules.classic.position import (
    COPPER,
    JAIL,
    classic,
)


def test_a_mortgage_brings_half_the_price():
    game = classic([39]).choose("mortgage:39")
    assert (game.cash[0], game.mortgaged, game.offered("mortgage")) == (1700, [39], [])


def test_a_group_with_a_building_cannot_be_mortgaged():
    assert classic([*COPPER, 5], levels={1: 1}).offered("mortgage") == [5]


@pytest.mark.parametrize(("position", "cost"), [(39, 220), (12, 83), (37, 193)])
def test_lifting_costs_the_mortgage_plus_a_tenth_rounded_up(position, cost):
    assert classic([position], mortgaged=[position], cash=[cost - 1]).offered("lift") == []
    game = classic([position], mortgaged=[position], cash=[cost]).choose(f"lift:{position}")
    assert (game.cash[0], game.mortgaged) == (0, [])


def test_a_mortgage_is_not_lifted_in_the_turn_that_it_was_made():
    game = classic([39]).choose("mortgage:39").land(JAIL)
    assert game.offered("lift") == []
    assert game.choose("end").land(JAIL).choose("end").offered("lift") == [39]


def test_dealings_with_the_bank_are_folded_into_groups():
    game = classic([*COPPER, 5, 15], levels={1: 1}, mortgaged=[15])
    assert [(option.group, option.label) for option in game.menu.options] == [
        (None, "Roll the dice"),
        ("Build", "Build a house on Bog Lane for $50 (rent $20)"),
        ("Lift a mortgage", "Lift the mortgage on Bay Line for $110"),
        ("Mortgage", "Mortgage Upland Line for $100"),
        ("Sell buildings", "Sell a house on Acorn Row for $25"),
        (None, "Propose a trade"),
    ]


def receives_a_mortgage():
    return classic([], [39], mortgaged=[39]).choose("trade").choose("offer:1", take=["39"]).choose("accept")


def test_a_mortgage_that_is_received_and_lifted_at_once_costs_its_interest_only_once():
    assert receives_a_mortgage().choose("lift:39").cash[0] == 1500 - 220


def test_after_its_new_owner_has_rolled_the_interest_is_due_again():
    assert receives_a_mortgage().land(JAIL).choose("lift:39").cash[0] == 1500 - 240
