from copy import deepcopy

import pytest

from minipoly_server.rules.classic.undo import MAX_UNDOS
from tests.rules.classic.position import AMBER, COPPER, HOTEL, JAIL, LAND_TAX, built, classic, live


@pytest.mark.parametrize("step", ["build:16", "sell:16", "mortgage:5", "lift:15"])
def test_a_step_is_taken_back_with_its_cash_and_can_be_made_again(step):
    game = classic([*AMBER, 5, 15], levels=built(2, AMBER), mortgaged=[15])
    before = deepcopy((game.cash, game.state.deeds, game.options))
    game.choose(step)
    paid = 1500 - game.cash[0]
    assert game.controls(0)["undo"].cost == -paid
    assert not game.controls(1)
    game.use(0, "undo")
    assert (game.cash, game.state.deeds, game.options) == before
    assert [(each["amount"], each["reason"]) for each in game.happened("payment")] == [(abs(paid), "undo")]
    assert not game.controls(0)


def test_steps_are_taken_back_latest_first():
    game = classic([*COPPER, 5], cash=[0]).play("mortgage:5", "build:1").use(0, "undo")
    assert (game.levels, game.mortgaged) == ({}, [5])
    assert (game.use(0, "undo").mortgaged, game.cash[0]) == ([], 0)


def test_a_plan_is_one_step():
    game = live(AMBER).use(0, "build_to:16:5").use(0, "undo")
    assert (game.levels, game.cash[0]) == ({}, 1500)


def test_an_undo_does_not_forget_an_earlier_sale():
    game = classic(AMBER, levels=built(HOTEL, AMBER)).play("sell:16", "sell:18").use(0, "undo")
    assert game.offered("build") == []


@pytest.mark.parametrize(
    "then",
    [
        lambda game: game.land(JAIL),
        lambda game: game.choose("trade").choose("offer:1", give_cash=1),
        lambda game: game.choose("trade").choose("offer:1", give_cash=1).choose("decline"),
        lambda game: game.resign(2),
    ],
    ids=["dice", "another must answer", "another answered", "another resigned"],
)
def test_it_is_too_late_after(then):
    game = classic([5], players=3).choose("mortgage:5")
    assert "undo" not in then(game).controls(0)


def test_it_is_too_late_once_the_turn_has_ended():
    assert not classic([5]).land(JAIL).play("mortgage:5", "end").controls(0)


def test_it_is_too_late_once_the_cash_has_paid_something():
    game = classic([5, 15], cash=[0]).land(LAND_TAX).choose("mortgage:5")
    assert "undo" in game.controls(0)
    assert not game.choose("mortgage:15").controls(0)
    assert not classic([5], cash=[300]).land(39).play("mortgage:5", "buy").controls(0)


def test_in_a_live_game_it_is_too_late_once_someone_else_acts_or_the_cash_is_bid():
    game = live([5], [15]).use(0, "mortgage:5").use(1, "mortgage:15")
    assert ["undo" in game.controls(seat) for seat in (0, 1)] == [False, True]
    assert "undo" not in game.use(1, "undo").controls(0)
    game = live([], [15], cash=[1500, 0]).land(39).choose("pass").use(1, "mortgage:15").use(1, "bid", amount=100)
    assert "undo" not in game.controls(1)


def test_looking_at_the_trade_form_changes_nothing():
    assert "undo" in classic([5]).play("mortgage:5", "trade", "cancel").controls(0)


def test_a_turn_has_only_so_many_undos():
    game = classic([5])
    for _ in range(MAX_UNDOS):
        game.choose("mortgage:5").use(0, "undo")
    assert list(game.choose("mortgage:5").hindrances(0)) == ["undo"]
    assert not game.controls(0)
