import pytest

from minipoly_shared.errors import Refusal
from tests.rules.classic.position import (
    classic,
)


def auction(players=3, **table):
    return classic(players=players, **table).land(39).choose("pass")


def test_bids_go_round_the_table_starting_with_the_player_who_landed():
    game = auction(turn=1)
    assert [game.menu.seat] + [game.choose("bid").menu.seat for _ in range(3)] == [1, 2, 0, 1]
    assert game.state.turn == 1


def test_bidding_opens_at_ten_and_the_default_drops_out():
    game = auction()
    assert (game.menu.option("bid").label, game.menu.default) == ("Bid $10", "pass")


@pytest.mark.parametrize(("bid", "least"), [(10, 20), (100, 110), (101, 112), (250, 275)])
def test_a_bid_rises_by_at_least_ten_or_a_tenth(bid, least):
    game = auction().choose("bid_more", amount=bid)
    with pytest.raises(Refusal, match=f"from {least} to 1500"):
        game.choose("bid_more", amount=least - 1)
    assert game.menu.option("bid").label == f"Bid ${least}"


def test_a_bid_is_limited_to_cash_in_hand():
    game = classic([5], cash=[450]).land(39).choose("pass")
    assert (game.field("bid_more", "amount").max, game.options) == (450, ["bid", "pass", "bid_more"])


def test_the_last_bidder_left_pays_the_bank_and_the_turn_goes_on():
    game = auction().play("bid", "bid", "pass", "pass")
    assert (game.owners, game.cash, game.asked) == ({39: 1}, [1500, 1480, 1500], (0, ["end", "trade"]))


def test_whoever_drops_out_stays_out():
    assert auction().play("pass", "bid", "bid").menu.seat == 1


def test_whoever_cannot_afford_the_next_bid_is_out_without_being_asked():
    game = auction(cash=[1500, 19, 20]).choose("bid")
    assert game.asked == (2, ["bid", "pass"])


def test_the_last_to_speak_may_still_open_the_bidding():
    assert auction().play("pass", "pass", "bid").cash == [1500, 1500, 1490]


def test_no_bid_no_sale():
    game = auction().play("pass", "pass", "pass")
    assert (game.owners, game.menu.default) == ({}, "end")


def test_an_auction_that_nobody_can_afford_asks_nobody():
    assert classic(cash=[9, 9]).land(39).asked == (0, ["end", "trade"])


def test_an_auction_starts_again_when_its_leader_goes_out():
    game = auction().choose("pass").choose("bid_more", amount=900).resign(1)
    assert (game.menu.seat, game.menu.option("bid").label) == (0, "Bid $10")


def test_an_auction_goes_on_when_another_bidder_goes_out():
    game = auction().choose("bid").resign(1)
    assert (game.menu.seat, game.menu.option("bid").label) == (2, "Bid $20")


def test_the_leader_wins_when_the_last_rival_goes_out():
    assert auction().play("bid", "pass").resign(2).owners == {39: 0}


def test_an_auction_is_finished_after_the_player_who_landed_resigns():
    game = auction().resign(0).play("bid", "pass")
    assert (game.owners, game.state.turn, game.menu.default) == ({39: 1}, 1, "roll")


def test_a_bidder_is_told_the_price_the_rents_and_who_has_the_group():
    game = classic([], [37]).land(39).play("pass", "bid")
    assert game.menu.prompt == "Auction of Zenith Point: Ada bids $10"
    assert game.menu.details[:2] == [
        "List price $400. Indigo group. Rent $50, up to $2000 with a hotel.",
        "In its group: Velvet Mall (Bo).",
    ]
