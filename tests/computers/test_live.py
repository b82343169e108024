"""Both computers in a live game of `classic`."""

import itertools

import pytest

from minipoly_server.computers.registry import control_choice, has_a_say, strategy
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_server.simulator.games import Plan, play
from tests.rules.classic.position import AMBER, COPPER, JAIL, LAND_TAX, built, live

both = pytest.mark.parametrize("role", ["computer", "expert"])


def wish(game, seat, role):
    return control_choice(game, seat, role) if has_a_say(game, seat) else None


def uses(position, seat, role):
    """Lets a computer use controls for as long as it wants to, and returns their ids."""
    used = []
    while chosen := wish(position.game, seat, role):
        position.use(seat, chosen.option, **(chosen.args or {}))
        used.append(chosen.option)
    return used


def updates(roles, seed, **settings):
    """Plays a game, and yields it with each update's events. A seat without a role ignores all offers."""
    setup = set_up(Classic, None, {"live": True, **settings})
    game, dice = Classic.seated(setup, {seat: f"P{seat}" for seat in range(len(roles))}), SeededDice(seed)
    game.uses_controls = lambda seat: roles[seat] is None
    game.start(dice)
    while menu := game.menu:
        wishes = ((seat, wish(game, seat, role)) for seat, role in enumerate(roles) if role)
        if aside := next((each for each in wishes if each[1]), None):
            yield game, game.use(*aside, dice)
        else:
            yield game, game.choose(strategy("classic", roles[menu.seat] or "autopilot")(game, menu), dice)


@both
def test_it_builds_in_one_step_once_its_turn_is_over(role):
    game = live(AMBER, by_menu=[0])
    assert uses(game, 0, role) == []
    assert uses(game.land(JAIL), 0, role) == ["plan"]
    assert min(game.levels.values()) >= 3


@both
def test_it_raises_a_debt_in_one_step(role):
    game = live([*COPPER, 5], levels=built(1, COPPER), cash=[0], by_menu=[0]).land(LAND_TAX)
    assert uses(game, 0, role) == ["plan"]
    assert (game.cash[0], game.menu.seat) == (10, 1)


@both
def test_it_answers_offers_and_bids_while_another_has_the_menu(role):
    game = live([], [5], by_menu=[0, 1])
    assert uses(game.use(0, "offer:1", give_cash=5), 1, role) == ["accept:1"]
    assert uses(game.use(0, "offer:1", take_cash=5), 1, role) == ["decline:2"]
    assert uses(game.land(39).choose("pass"), 1, role) == ["bid"]
    assert uses(game.choose("bid_more", amount=1400), 1, role) == []  # The menu is now its own.


@both
def test_it_answers_an_offer_during_an_auction_so_that_a_bidder_can_raise_cash(role):
    game = live([5], players=3, by_menu=[1]).land(39).choose("pass").choose("pass")
    assert game.menu.kind == "auction"
    assert uses(game.use(0, "offer:1", give=["5"], take_cash=50), 1, role) == ["accept:1"]


@both
def test_it_says_so_when_it_must_keep_its_cash_for_its_bid(role):
    game = live([5], players=3, cash=[5000], by_menu=[1]).land(39).choose("pass")
    game.use(0, "offer:1", give=["5"], take_cash=50)
    chosen = wish(game.choose("bid_more", amount=1490).game, 1, role)
    assert chosen.option == "decline:1"
    assert chosen.remark["text"].endswith("must keep $1490 for the bid.")


@both
def test_it_does_not_pester_someone_who_ignores_it(role):
    made, withdrawn = [], 0
    for game, events in updates([role, None], 1, round_limit=60, starting_cash=5000):
        assert len(game.table.offers) <= 1
        made += [(game.table.round, event["take"]["positions"]) for event in events if event["kind"] == "offer"]
        withdrawn += events[0]["kind"] == "withdraw"
    rounds, wanted = zip(*made, strict=True)
    assert withdrawn
    assert len(made) < 15
    assert sum(later - earlier < 2 for earlier, later in itertools.pairwise(rounds)) == 0
    assert max(map(wanted.count, wanted)) <= 3


def test_four_computers_take_at_most_1_7_updates_for_a_roll():
    tally = play(Plan(Classic, set_up(Classic, None, {"live": True}), ["computer"] * 4), range(10))
    assert tally.rolls < tally.updates <= 1.7 * tally.rolls
