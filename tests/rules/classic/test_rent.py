import pytest

from tests.rules.classic.position import (
    COPPER,
    HOTEL,
    INDIGO,
    RAILROADS,
    UTILITIES,
    built,
    classic,
)


def rent_at(game, position):
    [payment] = game.land(position).happened("payment")
    assert (payment["payer"], payment["payee"], payment["reason"]) == (0, 1, "rent")
    return payment["amount"]


def test_a_lone_street_earns_its_bare_rent():
    assert rent_at(classic([], [39]), 39) == 50


def test_a_whole_group_doubles_its_bare_rents():
    assert rent_at(classic([], INDIGO), 39) == 100


def test_a_bare_street_still_earns_double_beside_a_house():
    assert rent_at(classic([], INDIGO, levels={37: 1}), 39) == 100


@pytest.mark.parametrize(("level", "rent"), [(1, 200), (2, 600), (3, 1400), (4, 1700), (HOTEL, 2000)])
def test_buildings_earn_the_rent_of_their_level(level, rent):
    assert rent_at(classic([], INDIGO, levels=built(level, INDIGO), cash=[2000]), 39) == rent


@pytest.mark.parametrize(("count", "rent"), [(1, 25), (2, 50), (3, 100), (4, 200)])
def test_a_railroad_earns_by_how_many_its_owner_has(count, rent):
    assert rent_at(classic(RAILROADS[count:], RAILROADS[:count]), 5) == rent


@pytest.mark.parametrize(("count", "times"), [(1, 4), (2, 10)])
def test_a_utility_multiplies_the_arriving_roll(count, times):
    assert rent_at(classic([], UTILITIES[:count]), 12) == times * 3


def test_a_mortgaged_property_earns_nothing():
    assert classic([], [39], mortgaged=[39]).land(39).cash == [1500, 1500]


@pytest.mark.parametrize(("owns", "rent"), [(INDIGO, 70), ([5, 15], 50), (UTILITIES, 30)])
def test_a_mortgaged_property_counts_toward_its_group_or_tier(owns, rent):
    assert rent_at(classic([], owns, mortgaged=owns[1:]), owns[0]) == rent


def test_the_jailed_collect_rent():
    assert rent_at(classic([], [39], jailed=[False, True]), 39) == 50


def test_deeds_show_what_a_visitor_would_pay_now():
    game = classic([*COPPER, 5, 12], INDIGO, levels={3: 1, 37: 4, 39: HOTEL}, mortgaged=[5])
    assert [(deed.position, deed.level_label, deed.rent) for deed in game.state.deeds] == [
        (1, "", "$4"),
        (3, "1 house", "$20"),
        (5, "", "$0"),
        (12, "", "4x roll"),
        (37, "4 houses", "$1300"),
        (39, "hotel", "$2000"),
    ]
