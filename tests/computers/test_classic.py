import itertools

import pytest

from minipoly_server.computers.registry import strategy
from minipoly_server.rules import frozen
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.menu import Choice
from tests.computers.playing import autopilot, computer, plays, plays_to_the_end_of_its_turn
from tests.rules.classic.position import AMBER, CARD, COPPER, HOTEL, INDIGO, JAIL, LAND_TAX, RUBY, built, classic


def choice(game, player=computer):
    return player(game.game, game.menu)


def whole_game(players, seed, **settings):
    """Yields the game before each choice, with that choice."""
    game = Classic.seated(set_up(Classic, overrides=settings), {seat: f"P{seat}" for seat in range(len(players))})
    dice = SeededDice(seed)
    game.start(dice)
    while menu := game.menu:
        chosen = players[menu.seat](game, menu)
        yield game, chosen
        game.choose(chosen, dice)


def test_it_buys_what_it_can_pay_for():
    assert plays(computer, classic(cash=[400]).land(39)) == "buy"


def test_it_mortgages_other_groups_only_for_the_last_street_of_a_group():
    game = classic([5, 37], cash=[300]).land(39)
    assert [plays(computer, game), plays(computer, game)] == ["mortgage:5", "buy"]
    assert plays(computer, classic([5, 34], cash=[300]).land(39)) == "pass"


@pytest.mark.parametrize(
    ("owns", "standing", "bids"),
    [(([], []), 360, True), (([], []), 400, False), (([], [37]), 600, True), (([37], []), 500, True)],
    ids=["up to the list price", "not beyond", "but for its own group", "or against a rival's"],
)
def test_it_bids(owns, standing, bids):
    game = classic(*owns).land(39).choose("pass").choose("bid_more", amount=standing)
    assert (plays(computer, game) != "pass") == bids


def test_an_auction_between_computers_takes_a_few_bids_not_dozens():
    game = classic().land(39).choose("pass")
    assert len(plays_to_the_end_of_its_turn(computer, game)) < 10
    assert 340 <= 3000 - sum(game.cash) <= 400


def test_it_bids_no_more_than_it_takes_to_beat_its_rivals():
    game = classic(cash=[1500, 77]).land(39).choose("pass")
    plays(computer, game)
    assert (game.owners, game.cash) == ({39: 0}, [1430, 77])


def test_it_builds_down_to_a_reserve_that_grows_with_the_rents_against_it():
    safe, risky = classic(AMBER, cash=[1000]), classic(AMBER, RUBY, levels=built(3, RUBY), cash=[1000])
    for game in safe, risky:
        plays_to_the_end_of_its_turn(computer, game.land(JAIL))
    assert (safe.cash[0], risky.cash[0]) == (100, 400)


def test_it_frees_a_whole_group_then_builds_then_lifts_the_rest():
    game = classic([*INDIGO, 1], mortgaged=[1, 39], cash=[560]).land(JAIL)
    assert plays_to_the_end_of_its_turn(computer, game) == ["lift:39", "build:39", "lift:1"]


def test_it_mortgages_and_then_sells_before_it_gives_up():
    game = classic([*COPPER, 5], levels=built(1, COPPER), cash=[0]).land(LAND_TAX)
    assert plays_to_the_end_of_its_turn(computer, game) == [
        "mortgage:5",
        "sell:1",
        "sell:3",
        "mortgage:1",
        "mortgage:3",
    ]


def test_it_gives_up_when_nothing_would_be_enough():
    assert plays(computer, classic([1], cash=[0]).land(LAND_TAX)) == "bankrupt"


def test_it_leaves_jail_at_once_until_there_are_buildings_to_fear():
    assert choice(classic(jailed=[True])).option == "pay_fine"
    assert choice(classic(jailed=[True], jail_cards={0: [CARD]})).option == "use_card"
    assert choice(classic([], RUBY, levels=built(HOTEL, RUBY), jailed=[True])).option == "roll"


def test_it_buys_the_last_street_of_a_group_for_more_than_its_price():
    game = classic([16, 18], [19]).land(JAIL)
    assert [plays(computer, game) for _ in range(3)] == ["trade", "offer:1", "accept"]
    assert game.owners[19] == 0
    assert game.cash[1] > 1500 + 2 * 200


def test_it_swaps_streets_so_that_both_have_a_group():
    game = classic([16, 18, 24], [19, 21, 23]).land(JAIL)
    assert [plays(computer, game) for _ in range(3)] == ["trade", "offer:1", "accept"]
    assert game.owners == dict.fromkeys(AMBER, 0) | dict.fromkeys(RUBY, 1)


@pytest.mark.parametrize(
    ("terms", "accepted"),
    [
        ({"give_cash": 1}, True),
        ({"give": ["1"]}, True),
        ({"take": ["5"], "give_cash": 300}, True),
        ({"take": ["19"], "give_cash": 900}, True),
        ({"take": ["19"], "give_cash": 200}, False),
        ({"take": ["5"], "give_cash": 1}, False),
        ({"take": ["5"], "give": ["1"]}, False),
        ({"give": ["1"], "take_cash": 400}, False),
        ({"take_cash": 1}, False),
    ],
)
def test_it_accepts_only_what_leaves_it_better_off(terms, accepted):
    game = classic([1, 16, 18], [5, 19]).choose("trade").choose("offer:1", **terms)
    assert (plays(computer, game) == "accept") == accepted


def test_it_does_not_spend_its_last_cash_on_a_trade():
    game = classic([19], [16, 18], cash=[0, 250]).choose("trade").choose("offer:1", give=["19"], take_cash=200)
    assert plays(computer, game) != "accept"


def test_it_counters_a_low_offer_with_its_price_but_never_twice_with_the_same():
    game = classic([16, 18], [19]).choose("trade").choose("offer:1", take=["19"], give_cash=200)
    assert plays(computer, game) == "counter"
    assert game.game.table.interruption.take.cash > 400
    game.choose("decline").land(JAIL).choose("end")
    game.land(JAIL).choose("end").choose("trade").choose("offer:1", take=["19"], give_cash=200)
    assert plays(computer, game) == "decline"


def test_the_autopilot_neither_makes_nor_accepts_an_offer():
    game = classic([16, 18], [19]).land(JAIL)
    assert (choice(game).option, choice(game, autopilot).option) == ("trade", "end")
    assert choice(game.choose("trade"), autopilot) == Choice("cancel")
    assert plays(autopilot, game.choose("offer:1", give_cash=1500)) == "decline"


def test_the_autopilot_leaves_building_lifting_and_the_fine_to_its_owner():
    game = classic([*AMBER, 5], mortgaged=[5], jailed=[True], jail_cards={0: [CARD]})
    assert choice(game, autopilot).option == "roll"
    assert choice(game.choose("roll", dice=[1, 2]), autopilot).option == "end"


def test_the_autopilot_buys_only_for_cash_in_hand_and_the_list_price_at_most():
    assert choice(classic().land(39), autopilot).option == "buy"
    assert choice(classic([5, 37], cash=[300]).land(39), autopilot).option == "pass"
    game = classic([], [37]).land(39).choose("pass").choose("bid_more", amount=400)
    assert (choice(game).option, choice(game, autopilot).option) == ("bid", "pass")


def test_it_pays_little_over_the_list_price_for_a_last_street_just_before_the_round_limit():
    def most_it_pays(round_number):
        def accepts(price):
            game = classic([19], [16, 18], settings={"round_limit": 40}, round=round_number)
            return choice(game.choose("trade").choose("offer:1", give=["19"], take_cash=price)).option == "accept"

        return max(filter(accepts, range(100, 1000, 10)))

    assert most_it_pays(1) > 500
    assert most_it_pays(39) <= 200


@pytest.mark.parametrize("role", ["computer", "expert"])
@pytest.mark.parametrize("terms", [{"take": ["5"]}, {"take": ["19"], "give_cash": 50}, {"take_cash": 100}])
def test_when_it_declines_it_says_what_would_have_persuaded_it(role, terms):
    def answer(more):
        game = classic([16, 18], [5, 19], cash=[5000]).choose("trade")
        game.game.table.this_turn.offers = 2  # So that it cannot counter.
        game.choose("offer:1", **terms | {"give_cash": terms.get("give_cash", 0) + more})
        return choice(game, strategy("classic", role))

    amount = answer(0).remark["amount"]
    assert (answer(amount - 10).option, answer(amount).option) == ("decline", "accept")


def never_trades(game, menu):
    """Plays as the computer, but declines every offer and makes none."""
    options = [option for option in menu.options if option.id != "trade"]
    return Choice("decline") if menu.kind == "offer" else computer(game, frozen.replace(menu, options=options))


@pytest.mark.parametrize("seed", range(5))
def test_it_does_not_pester_someone_who_declines(seed):
    offers = [
        (game.table.round, game.table.interruption)
        for game, chosen in whole_game([computer, never_trades], seed, round_limit=150, starting_cash=5000)
        if chosen.option == "decline"
    ]
    rounds, wanted = [each for each, _ in offers], [offer.take.properties for _, offer in offers]
    assert offers
    assert len({offer for _, offer in offers}) == len(offers)
    assert max(map(wanted.count, wanted)) <= 2
    assert all(later - earlier >= 5 for earlier, later in itertools.pairwise(rounds))


@pytest.mark.parametrize("players", [2, 4, 8])
def test_most_tables_of_computers_end_in_bankruptcy(players):
    endings = [list(whole_game([computer] * players, seed, round_limit=300))[-1][0].table.result for seed in range(10)]
    assert sum(result.reason == "bankruptcy" for result in endings) >= 8
