"""The offers that the `expert` of `classic` makes, and its answers to those of others."""

import itertools

import pytest

from minipoly_server.computers.classic.trading import with_cash
from minipoly_server.computers.classic_expert import trading
from minipoly_server.rules.classic import trade_menus
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_server.rules.classic.titles import owned_in_group
from tests.computers.playing import (
    autopilot,
    choices,
    expert,
    plays,
    plays_to_the_end_of_its_turn,
    seated,
)
from tests.rules.classic.position import (
    AMBER,
    CARD,
    JAIL,
    RUBY,
    classic,
)

# Seat 0 proposes, and the expert in seat 1 answers.
HOLDINGS = [1, 12, 16, 18, 24, 37], [5, 6, 8, 9, 15, 19, 21, 23, 31, 39]
LOPSIDED = {
    "a group's last street for its list price": {"take": ["19"], "give_cash": 200},
    "the dearest group's last street for half as much again": {"take": ["39"], "give_cash": 600},
    "a group's last street for a dearer street of no use": {"take": ["19"], "give": ["12"], "give_cash": 100},
    "a street for $1": {"take": ["31"], "give_cash": 1},
    "a street for its mortgage": {"take": ["31"], "give_cash": 150},
    "a street for nothing": {"take": ["31"]},
    "a street for a jail card": {"take": ["31"], "give": ["chance:10"]},
    "a railroad for the cheapest street": {"take": ["5"], "give": ["1"]},
    "a whole group for its list price": {"take": ["6", "8", "9"], "give_cash": 320},
    "two groups for one": {"take": ["19", "39"], "give": ["24"]},
    "a group each, and all its cash": {"take": ["19"], "give": ["24"], "take_cash": 1500},
    "the cheapest street for $500": {"give": ["1"], "take_cash": 500},
    "a jail card for $200": {"give": ["chance:10"], "take_cash": 200},
    "$1 for nothing": {"take_cash": 1},
    "$100 for $99": {"give_cash": 99, "take_cash": 100},
}


def offered(players=4, **terms):
    return classic(*HOLDINGS, players=players, jail_cards={0: [CARD]}).choose("trade").choose("offer:1", **terms)


@pytest.mark.parametrize("players", [2, 4, 8])
@pytest.mark.parametrize("terms", LOPSIDED.values(), ids=LOPSIDED)
def test_it_refuses(terms, players):
    assert plays(expert, offered(players, **terms)) != "accept"


@pytest.mark.parametrize(
    "terms",
    [{"give_cash": 1}, {"give": ["1"]}, {"give": ["24"], "take_cash": 240}, {"take": ["31"], "give_cash": 900}],
    ids=["a dollar", "a street", "its group's last street for the list price", "thrice the price of a lone street"],
)
def test_it_accepts(terms):
    assert plays(expert, offered(**terms)) == "accept"


def test_it_answers_an_offer_on_a_board_with_nothing_to_buy():
    kinds = ["go", "jail", *["free_parking"] * 10]
    board = "format = 1\n" + "".join(f'[[squares]]\nname = "Square"\nkind = "{kind}"\n' for kind in kinds)
    assert plays(expert, classic(board_toml=board).choose("trade").choose("offer:1", take_cash=1)) == "decline"


def test_at_no_point_of_a_game_does_it_sell_for_a_dollar_or_complete_a_group_for_the_list_price():
    answers = []
    for seed in range(3):
        game = seated(4, round_limit=25)
        for chosen in choices(game, [expert, autopilot, autopilot, autopilot], seed):
            if chosen.option == "end" and game.table.turn == 0:
                answers += [answer_to(game, offer) for offer in cheap_offers(game)]
    assert len(answers) > 100
    assert "accept" not in answers


def cheap_offers(game):
    for position, title in game.table.titles.items():
        place = game.places[position]
        for buyer in game.still_in()[1:] if title.owner == 0 and not title.level else ():
            is_last = place.kind == "street" and owned_in_group(game, place, buyer.seat) == len(place.group) - 1
            yield Offer(buyer.seat, 0, Bundle(place.price if is_last else 1), Bundle(properties=(position,)))


def answer_to(game, offer):
    return trading.reply(game, offer, trade_menus.offer_menu(game, offer)).option


@pytest.mark.parametrize("players", [2, 4])
def test_two_experts_swap_streets_so_that_both_have_a_group(players):
    game = classic([16, 18, 24], [19, 21, 23], players=players).land(JAIL)
    plays_to_the_end_of_its_turn(expert, game)
    assert sorted([game.owners[street] for street in group] for group in (AMBER, RUBY)) == [[0, 0, 0], [1, 1, 1]]


@pytest.mark.parametrize("street", [13, 18, 19])
def test_it_pays_over_the_list_price_only_to_add_to_a_group(street):
    price = classic().game.places[street].price
    assert least_it_takes([street], [], give=[street], take=[]) >= -price
    assert least_it_takes([street], [11, 16], give=[street], take=[]) < -price


def least_it_takes(mine, its, give, take):
    """The least that seat 0 must add to a swap for the expert to accept. It is negative if the expert would pay."""
    game = classic(mine, its).game
    swap = Offer(0, 1, Bundle(properties=tuple(give)), Bundle(properties=tuple(take)))
    return next(paid for paid in range(-1500, 1500, 10) if answer_to(game, with_cash(swap, paid)) == "accept")


@pytest.mark.parametrize(
    ("kept", "one", "other"),
    [(([], []), AMBER, RUBY), (([6, 8, 16, 18], [11, 13, 21, 23]), [9, 24], [14, 19])],
    ids=["whole groups", "streets that complete a group each and break another"],
)
def test_swapping_there_and_back_takes_no_cash_from_it(kept, one, other):
    there = least_it_takes(kept[0] + one, kept[1] + other, give=one, take=other)
    back = least_it_takes(kept[0] + other, kept[1] + one, give=other, take=one)
    assert there + back >= 0


@pytest.mark.parametrize("seed", range(3))
def test_it_does_not_pester_those_who_decline(seed):
    game = seated(4, round_limit=150)
    offers = [
        (game.table.round, game.table.interruption)
        for chosen in choices(game, [expert, autopilot, autopilot, autopilot], seed)
        if chosen.option == "decline"
    ]
    wanted = [(offer.partner, offer.take.properties) for _, offer in offers]
    assert offers
    assert len({offer for _, offer in offers}) == len(offers)
    assert max(map(wanted.count, wanted)) <= 2
    for partner in 1, 2, 3:
        rounds = [each for each, offer in offers if offer.partner == partner]
        assert all(b - a >= 2 * refusals for refusals, (a, b) in enumerate(itertools.pairwise(rounds), 1))


def test_it_does_not_repeat_a_counter_offer():
    game = offered(take=["19"], give=["24"], take_cash=1500)
    assert plays(expert, game) == "counter"
    game.choose("counter", take=["19"], give=["24"], give_cash=0, take_cash=1500)
    game.game.table.this_turn.offers = 0
    assert answer_to(game.game, game.game.table.interruption) == "decline"
