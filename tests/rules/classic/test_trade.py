import pytest

from minipoly_shared.errors import ErrorCode, Refusal
from tests.rules.classic.position import (
    CARD,
    COPPER,
    JAIL,
    LAND_TAX,
    classic,
)


def test_the_turns_menu_has_one_trade_option_which_leads_to_the_terms():
    game = classic([1], [3], players=3).choose("trade")
    assert (game.options, game.menu.default) == (["offer:1", "offer:2", "cancel"], "cancel")
    assert [field.name for field in game.menu.option("offer:1").fields] == ["give", "give_cash", "take", "take_cash"]


def test_a_field_or_a_partner_with_nothing_to_choose_is_left_out():
    game = classic([], [3], players=3, cash=[0, 0, 0]).choose("trade")
    assert game.options == ["offer:1", "cancel"]
    assert [field.name for field in game.menu.option("offer:1").fields] == ["take"]


def test_a_trade_swaps_cash_properties_and_jail_cards():
    game = classic([1], [3, 5], jail_cards={0: [CARD]}).choose("trade")
    game.choose("offer:1", give=["1", "chance:10"], give_cash=100, take=["5", "3"], take_cash=30)
    assert (game.asked, game.menu.default) == ((1, ["accept", "decline", "counter"]), "decline")
    game.choose("accept")
    assert (game.owners, game.cash, game.notes) == ({1: 1, 3: 0, 5: 0}, [1430, 1570], [[], ["1 jail card"]])
    assert (game.menu.seat, game.menu.default) == (0, "roll")


def test_an_offer_says_what_changes_hands_and_what_follows():
    game = classic([1, 37], [3, 39], mortgaged=[37]).choose("trade")
    assert game.choose("offer:1", give=["37"], give_cash=5, take=["3"]).menu.details == [
        "You get: Velvet Mall (Indigo, $350, mortgaged) and $5.",
        "You give: Bog Lane (Copper, $60).",
        "You would have the whole Indigo group.",
        "You would owe the bank $18 in mortgage interest at once.",
        "Ada would have the whole Copper group.",
    ]


def test_declining_changes_nothing_and_is_remembered():
    game = classic([1]).land(JAIL).choose("trade").choose("offer:1", give=["1"], take_cash=500).choose("decline")
    assert (game.owners, game.cash, game.menu.default) == ({1: 0}, [1500, 1500], "end")
    assert [(each.offer.take.cash, each.round) for each in game.game.table.declined] == [(500, 1)]


def test_only_a_proposers_latest_twelve_refusals_are_remembered():
    game = classic()
    for amount in range(1, 27):
        game.choose("trade").choose(f"offer:{1 - game.state.turn}", take_cash=amount).choose("decline")
        game.land(JAIL).choose("end")
    assert [each.offer.take.cash for each in game.game.table.declined] == list(range(3, 27))


def test_a_counter_starts_from_the_offer_turned_round():
    game = classic([1]).choose("trade").choose("offer:1", give=["1"], take_cash=500)
    assert (game.field("counter", "take").default, game.field("counter", "give_cash").default) == (["1"], 500)
    game.choose("counter", give_cash=80)
    assert (game.menu.seat, game.choose("accept").owners, game.cash) == (0, {1: 1}, [1580, 1420])


def test_at_most_three_offers_a_turn_counters_included():
    game = classic().choose("trade").choose("offer:1", take_cash=9).choose("counter", give_cash=1)
    assert game.choose("counter", take_cash=5).asked == (1, ["accept", "decline"])
    assert game.choose("decline").options == ["roll"]
    assert "trade" in game.land(JAIL).choose("end").options


def test_going_back_costs_no_offer_but_cannot_go_on_for_ever():
    game = classic().play(*["trade", "cancel"] * 4, "trade")
    assert "Offers left this turn, counters included: 3." in game.menu.details
    assert game.choose("cancel").options == ["roll"]


@pytest.mark.parametrize(("terms", "cash"), [({"give_cash": 5}, [1495, 1505]), ({"take_cash": 5}, [1505, 1495])])
def test_a_gift_works_either_way(terms, cash):
    assert classic().choose("trade").choose("offer:1", **terms).choose("accept").cash == cash


def test_an_empty_offer_is_refused_and_the_next_one_works():
    game = classic([1]).choose("trade")
    with pytest.raises(Refusal, match="must give or ask for something") as refused:
        game.choose("offer:1")
    assert refused.value.code == ErrorCode.INVALID_REQUEST
    assert game.choose("offer:1", give=["1"]).choose("accept").owners == {1: 1}


def test_an_empty_counter_is_refused_and_the_offer_stands():
    game = classic().choose("trade").choose("offer:1", give_cash=5)
    with pytest.raises(Refusal, match="must give or ask for something"):
        game.choose("counter", take_cash=0)
    assert (game.game.table.declined, game.choose("accept").cash) == ([], [1495, 1505])


def test_a_group_with_a_building_cannot_be_traded():
    game = classic([*COPPER, 5], levels={1: 1}).choose("trade")
    assert [item.label for item in game.field("offer:1", "give").choices] == ["Upland Line (railroad, $200)"]


def test_whoever_receives_a_mortgaged_property_owes_a_tenth_at_once():
    game = classic([39], [12], mortgaged=[12, 39]).choose("trade").choose("offer:1", give=["39"], take=["12"])
    assert (game.choose("accept").cash, game.mortgaged) == ([1492, 1480], [12, 39])


def test_the_tenth_is_a_debt_like_any_other():
    game = classic([39], [1], mortgaged=[39], cash=[1500, 0]).choose("trade").choose("offer:1", give=["39"])
    assert game.choose("accept").asked == (1, ["mortgage:1", "trade"])
    assert (game.choose("mortgage:1").cash, game.menu.seat) == ([1500, 10], 0)


def test_an_offer_is_refused_if_someone_could_not_pay_the_tenth():
    game = classic([39], mortgaged=[39], cash=[1500, 19]).choose("trade")
    with pytest.raises(Refusal, match=r"Bo would owe \$20, and could raise only \$19"):
        game.choose("offer:1", give=["39"])
    assert game.choose("offer:1", give=["39"], give_cash=1).choose("accept").cash == [1499, 0]


def test_a_debtor_may_trade_and_the_debt_is_paid_as_soon_as_the_cash_covers_it():
    game = classic([1], cash=[0]).land(LAND_TAX).choose("trade").choose("offer:1", give=["1"], take_cash=200)
    assert (game.choose("accept").cash, game.menu.default) == ([0, 1300], "end")


def test_a_debtor_cannot_trade_away_what_the_debt_needs():
    game = classic([39], cash=[0]).land(LAND_TAX).choose("trade")
    with pytest.raises(Refusal, match=r"Ada would owe \$200, and could raise only \$199"):
        game.choose("offer:1", give=["39"], take_cash=199)


def test_nor_can_a_counter_leave_the_debtor_short():
    game = classic([39], cash=[0]).land(LAND_TAX).choose("trade").choose("offer:1", give=["39"], take_cash=400)
    with pytest.raises(Refusal, match="Ada would owe"):
        game.choose("counter", give_cash=199)


@pytest.mark.parametrize(("leaver", "asked"), [(0, 1), (1, 0)])
def test_an_offer_lapses_when_either_side_goes_out(leaver, asked):
    game = classic(players=3).choose("trade").choose("offer:1", give_cash=5).resign(leaver)
    assert game.asked == (asked, ["roll", "trade"])


def test_an_offer_stands_when_someone_else_goes_out():
    game = classic(players=3).choose("trade").choose("offer:1", give_cash=5).resign(2)
    assert game.choose("accept").cash == [1495, 1505, 0]


def test_an_offer_lapses_with_the_debt_that_it_was_made_for():
    game = classic([1], [], [39], players=3, cash=[0]).land(39).choose("trade")
    game.choose("offer:1", give=["1"], take_cash=60).resign(2)
    assert (game.menu.seat, game.menu.default, game.cash) == (0, "end", [0, 1500, 0])


def test_the_menu_says_why_the_trade_form_is_gone():
    assert classic().play(*["trade", "cancel"] * 5).menu.details == [
        "The trade form can be opened and closed 5 times in a turn."
    ]


def test_a_counter_offer_says_what_it_changed():
    game = (
        classic([], [5]).choose("trade").choose("offer:1", take=["5"], give_cash=200).choose("counter", take_cash=260)
    )
    assert "Changed: you also give $60." in game.menu.details
    assert game.menu.facts["instead_of"]["take"]["cash"] == 200
