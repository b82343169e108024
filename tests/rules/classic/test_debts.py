import pytest

from tests.rules.classic.position import (
    CARD,
    CHANCE,
    CHEST,
    COLLECT_10_EACH,
    COPPER,
    HOTEL,
    INDIGO,
    JAIL,
    LAND_TAX,
    PAY_EACH_50,
    TO_GO,
    built,
    classic,
)


def test_a_debtor_may_only_sell_mortgage_and_trade():
    game = classic([*COPPER, 5, 15], levels=built(1, COPPER), mortgaged=[15], cash=[120]).land(LAND_TAX)
    assert game.options == ["mortgage:5", "sell:1", "sell:3", "trade"]
    assert (game.menu.prompt, game.notes[0]) == ("You owe the bank $200 for Land Tax", ["owes $200"])


def test_a_debt_is_paid_whole_as_soon_as_the_cash_covers_it():
    game = classic([1, 3], [39], cash=[0]).land(39).choose("mortgage:1")
    assert game.cash == [30, 1500]
    assert (game.choose("mortgage:3").cash, game.menu.default) == ([10, 1550], "end")


def test_a_double_rolls_again_once_the_debt_is_paid():
    assert classic([39], cash=[0]).choose("roll", dice=[2, 2]).choose("mortgage:39").menu.default == "roll"


def test_the_default_gives_up_the_least():
    game = classic([*COPPER, *INDIGO, 5, 12], levels=built(1, COPPER, INDIGO), cash=[0]).land(LAND_TAX)
    assert game.menu.default == "mortgage:12"
    assert game.play("mortgage:12", "mortgage:5").menu.default == "sell:1"


def test_bankrupt_is_not_offered_while_everything_would_just_cover_the_debt():
    game = classic(COPPER, levels=built(1, COPPER), cash=[90]).land(LAND_TAX)
    assert "bankrupt" not in game.options
    assert game.play("sell:1", "sell:3", "mortgage:1", "mortgage:3").cash == [0, 1500]


def test_bankrupt_is_the_default_when_everything_would_not():
    assert classic(COPPER, levels=built(1, COPPER), cash=[89]).land(LAND_TAX).menu.default == "bankrupt"


def test_debts_are_settled_one_at_a_time_in_seat_order_whoever_is_on_turn():
    game = classic([], [1], players=4, cash=[0, 0, 10, 0]).land(CHEST, COLLECT_10_EACH)
    assert (game.menu.seat, game.state.turn, game.cash) == (1, 0, [0, 0, 10, 0])
    assert (game.choose("mortgage:1").cash, game.asked) == ([20, 20, 0, 0], (3, ["bankrupt", "trade"]))
    assert (game.choose("bankrupt").menu.seat, game.menu.default) == (0, "end")


def test_someone_who_cannot_pay_everyone_is_bankrupt_to_the_first_left_unpaid():
    game = classic(players=4, cash=[70]).land(CHANCE, PAY_EACH_50).choose("bankrupt")
    assert (game.cash, game.menu.seat) == ([0, 1550, 1520, 1500], 1)


def ruined_by_rent(**table):
    """Ada cannot pay Bo, and has houses, a mortgage and a jail card."""
    levels = built(1, COPPER) | built(HOTEL, INDIGO)
    owns = [*COPPER, 5], INDIGO
    return classic(*owns, players=3, levels=levels, mortgaged=[5], jail_cards={0: [CARD]}, **table).land(39)


def test_bankrupt_to_a_player_sells_the_buildings_and_the_creditor_takes_all_and_owes_the_interest():
    game = ruined_by_rent(cash=[7]).choose("bankrupt")
    assert game.cash == [0, 1500 + 7 + 50 - 10, 1500]
    assert (set(game.owners.values()), game.mortgaged, game.levels) == ({1}, [5], built(HOTEL, INDIGO))
    assert (game.notes, game.state.turn) == ([[], ["1 jail card"], []], 1)


def test_resigning_in_debt_is_bankruptcy_to_that_creditor():
    resigned, bankrupt = ruined_by_rent().resign(0), ruined_by_rent().choose("bankrupt")
    assert resigned.state == bankrupt.state


def test_a_bankrupts_mortgages_are_put_to_the_creditor_not_to_the_player_on_turn_or_the_next():
    game = classic([39], [], [6], players=3, mortgaged=[39], cash=[0, 0, 0]).land(6).choose("bankrupt")
    assert (game.menu.prompt, game.asked) == (
        "You owe the bank $20 for mortgage interest",
        (2, ["mortgage:6", "trade"]),
    )
    assert (game.choose("mortgage:6").cash, game.menu.seat) == ([0, 0, 30], 1)


def test_the_interest_can_bankrupt_the_creditor_too():
    game = classic([], [39], players=3, mortgaged=[39], cash=[0, 0, 10]).land(CHEST, COLLECT_10_EACH)
    assert game.choose("bankrupt").asked == (0, ["bankrupt", "trade"])
    assert game.choose("bankrupt").outcome == ([2], "bankruptcy")


def test_the_game_ends_the_moment_that_one_is_left_before_any_interest_is_due():
    game = classic([], [39], mortgaged=[39], cash=[0, 0]).land(CHEST, COLLECT_10_EACH).choose("bankrupt")
    assert (game.outcome, game.owners, game.notes) == (([0], "bankruptcy"), {39: 0}, [[], []])


@pytest.mark.parametrize(("players", "outcome", "turn"), [(2, ([1], "bankruptcy"), None), (3, None, 1)])
def test_a_bankruptcy_on_a_double_ends_the_game_or_passes_the_turn(players, outcome, turn):
    game = classic(players=players, cash=[0]).choose("roll", dice=[2, 2]).choose("bankrupt")
    assert (game.outcome, game.state.turn) == (outcome, turn)


def test_bankrupt_to_the_bank_cancels_mortgages_and_auctions_the_properties_in_board_order():
    game = classic([39, 5], players=3, mortgaged=[5, 39], cash=[3]).land(LAND_TAX).choose("bankrupt")
    assert (game.menu.prompt, game.menu.seat) == ("Auction of Upland Line: no bid yet", 1)
    game.play("bid", "pass", "pass", "bid")
    assert (game.owners, game.mortgaged, game.cash) == ({5: 1, 39: 2}, [], [0, 1490, 1490])
    assert (game.menu.seat, game.menu.default) == (1, "roll")


def test_a_resigners_cash_buildings_and_jail_cards_go_back():
    game = classic([], COPPER, players=3, levels=built(4, COPPER), jail_cards={1: [CARD]}).resign(1)
    assert (game.cash, game.owners, game.state.panel["Houses left"]) == ([1500, 0, 1500], {}, "32")
    assert game.land(CHANCE, TO_GO).happened("card")[0]["sides"] == 16


def test_a_resigners_properties_are_auctioned_when_the_current_turn_ends():
    game = classic([], [5], players=3).resign(1)
    assert game.land(JAIL).menu.default == "end"
    assert game.choose("end").menu.prompt == "Auction of Upland Line: no bid yet"
    assert game.play("pass", "pass").asked == (2, ["roll", "trade"])


def test_a_resigners_property_that_was_bought_meanwhile_is_not_auctioned():
    game = classic([], [5], players=3).resign(1).land(5).play("buy", "end")
    assert (game.owners, game.asked) == ({5: 0}, (2, ["roll", "trade"]))


def test_debts_to_a_player_who_goes_out_lapse():
    game = ruined_by_rent(cash=[7]).resign(1)
    assert (game.cash[0], game.menu.seat, game.menu.default) == (7, 0, "end")


def test_resigning_further_back_in_the_queue_is_bankruptcy_to_that_creditor_too():
    game = classic([], [1], [5], players=3, cash=[0, 0, 10]).land(CHEST, COLLECT_10_EACH).resign(2)
    assert (game.owners, game.cash, game.menu.seat) == ({1: 1, 5: 0}, [10, 0, 0], 1)


def test_resigning_at_the_buy_menu_passes_the_turn():
    assert classic(players=3).land(39).resign(0).asked == (1, ["roll", "trade"])


def test_the_last_player_left_wins_when_the_other_resigns():
    assert classic().land(39).choose("pass").resign(1).outcome == ([0], "resigned")


def test_the_option_to_go_bankrupt_says_who_takes_all():
    assert ruined_by_rent(cash=[7]).menu.options[0].label == "Go bankrupt: Bo takes all, and you are out"
    assert classic(cash=[7]).land(LAND_TAX).menu.options[0].label == "Go bankrupt: the bank takes all, and you are out"


def test_a_debtor_whose_last_rival_resigns_wins_and_owes_nothing():
    game = classic(cash=[7]).land(LAND_TAX).resign(1)
    assert (game.outcome, game.notes) == (([0], "resigned"), [[], []])


def test_what_a_bankrupt_leaves_to_the_bank_does_not_feed_the_pot():
    game = classic(players=3, cash=[7], settings={"free_parking_pot": True}).land(LAND_TAX).choose("bankrupt")
    assert game.state.panel["Pot"] == "$0"


def test_bankruptcy_has_a_warning_to_confirm():
    assert "A trade might still save you" in classic([1], cash=[0]).land(LAND_TAX).menu.option("bankrupt").confirm
