import pytest

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import set_up
from tests.rules.classic.position import (
    COPPER,
    FREE_PARKING,
    GO,
    HOTEL,
    JAIL,
    LAND_TAX,
    SKY,
    STAMP_DUTY,
    built,
    classic,
)
from tests.rules.position import ScriptedDice


def test_everyone_starts_on_go_with_1500_and_the_lowest_seat_moves_first():
    game = classic(players=8)
    assert (game.cash, game.positions, game.asked) == ([1500] * 8, [GO] * 8, (0, ["roll", "trade"]))


def test_an_ordinary_turn_is_the_first_option_twice():
    game = classic(SKY)
    assert game.options[0] == game.menu.default == "roll"
    game.choose("roll", dice=[4, 6])
    assert game.options[0] == game.menu.default == "end"
    assert game.choose("end").menu.seat == 1


def test_seats_may_have_gaps():
    game = Classic.seated(set_up(Classic), {6: "Gus", 2: "Cy"})
    game.start(ScriptedDice([]))
    position = classic()
    position.game = game
    assert position.menu.seat == 2
    assert position.land(JAIL).choose("end").menu.seat == 6
    assert (position.land(JAIL).choose("end").menu.seat, position.state.round) == (2, 2)


@pytest.mark.parametrize("stop", [GO, 1])
def test_passing_or_landing_on_go_pays_the_salary(stop):
    assert classic([1]).land(stop).cash == [1700, 1500]


def test_a_double_rolls_again():
    game = classic().choose("roll", dice=[5, 5])
    assert game.asked == (0, ["roll", "trade"])
    assert game.choose("roll", dice=[4, 6]).asked == (0, ["end", "trade"])


@pytest.mark.parametrize("choices", [["buy"], ["pass", "pass", "pass"], ["pass", "pass", "bid"]])
def test_a_double_rolls_again_after_a_purchase_or_an_auction(choices):
    game = classic().choose("roll", dice=[3, 3]).play(*choices)
    assert (game.menu.seat, game.menu.default) == (0, "roll")


def test_the_third_double_goes_to_jail_without_moving():
    game = classic(positions=[10]).choose("roll", dice=[5, 5])
    game.game.player.position = 0
    game.choose("roll", dice=[5, 5])
    game.game.player.position = 38
    game.choose("roll", dice=[1, 1])
    assert [(move["to"], move["steps"]) for move in game.happened("move")] == [(JAIL, 0)]
    assert (game.jailed, game.cash, game.menu.seat) == ([True, False], [1500, 1500], 1)


def test_doubles_are_counted_within_one_turn():
    game = classic().choose("roll", dice=[5, 5]).choose("roll", dice=[5, 5]).land(JAIL).choose("end")
    assert game.choose("roll", dice=[5, 5]).jailed == [False, False]


@pytest.mark.parametrize(("square", "tax"), [(LAND_TAX, 200), (STAMP_DUTY, 100)])
def test_a_tax_is_paid_to_the_bank(square, tax):
    assert classic().land(square).cash == [1500 - tax, 1500]


@pytest.mark.parametrize("square", [JAIL, FREE_PARKING, 6])
def test_nothing_happens_when_visiting_jail_on_free_parking_or_at_home(square):
    game = classic([6]).land(square)
    assert (game.cash, game.jailed, game.menu.default) == ([1500, 1500], [False, False], "end")


def test_buying_pays_the_list_price():
    game = classic().land(39)
    assert (game.options, game.menu.default) == (["buy", "pass"], "pass")
    assert game.menu.options[0].label == "Buy Zenith Point for $400"
    assert (game.choose("buy").cash, game.owners) == ([1100, 1500], {39: 0})


def test_exactly_the_price_is_enough():
    assert classic(cash=[400]).land(39).choose("buy").cash == [0, 1500]


def test_a_buyer_may_sell_and_mortgage_when_that_could_cover_the_price():
    game = classic([*COPPER, 5], levels=built(1, COPPER), cash=[190]).land(39)
    assert game.options == ["pass", "mortgage:5", "sell:1", "sell:3"]
    game.play("mortgage:5", "sell:1", "sell:3", "mortgage:1", "mortgage:3")
    assert game.options == ["buy", "pass"]
    assert game.choose("buy").cash == [0, 1500]


def test_a_property_that_nothing_could_pay_for_goes_straight_to_auction():
    game = classic([5], cash=[299]).land(39)
    assert game.happened("cannot_afford")
    assert game.asked == (0, ["bid", "pass", "bid_more"])


def test_worth_is_cash_plus_properties_and_buildings_at_cost_less_mortgages():
    game = classic([*COPPER, 5], levels={1: 4, 3: HOTEL}, mortgaged=[5], cash=[7])
    assert game.worth == [7 + 60 + 60 + 9 * 50 + 200 - 100, 1500]


@pytest.mark.parametrize(("owns", "winners"), [([1], [1]), ([], [0, 1])])
def test_at_the_round_limit_the_highest_worth_wins_and_a_tie_is_shared(owns, winners):
    game = classic([], owns, settings={"round_limit": 1})
    assert game.land(JAIL).choose("end").land(JAIL).choose("end").outcome == (winners, "round_limit")


def test_a_win_that_three_share_lists_them():
    game = classic(players=3, settings={"round_limit": 1}, turn=2, phase="end").choose("end")
    assert game.state.result.text.startswith("Ada, Bo and Cy share the win")
