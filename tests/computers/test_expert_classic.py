import copy
import itertools
import random

import pytest

from minipoly_server.computers.classic.trading import with_cash
from minipoly_server.computers.classic_expert import trading
from minipoly_server.computers.classic_expert.odds import odds_of
from minipoly_server.computers.registry import strategy
from minipoly_server.rules.classic import Classic, trade_menus
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_server.rules.classic.titles import owned_in_group
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.menu import Choice
from tests.rules.classic.position import (
    AMBER,
    CARD,
    COPPER,
    HOTEL,
    INDIGO,
    JAIL,
    LAND_TAX,
    RAILROADS,
    ROSE,
    RUBY,
    SKY,
    built,
    classic,
)
from tests.support.effort import examples
from tests.support.landing import IN_JAIL, PUBLISHED
from tests.support.opponents import baseline

expert, computer, autopilot = (strategy("classic", role) for role in ("expert", "computer", "autopilot"))

HOUSE_RULES = "auctions free_parking_pot double_salary_on_go rent_in_jail even_building building_shortage"


def plays(game):
    """Lets the expert answer one menu, and returns the option that it picked."""
    chosen = expert(game.game, game.menu)
    game.choose(chosen.option, **(chosen.args or {}))
    return chosen.option


def plays_to_the_end_of_its_turn(game):
    return list(iter(lambda: plays(game), "end"))


def seated(players, board_toml=None, **settings):
    return Classic.seated(set_up(Classic, None, settings, board_toml), {seat: f"P{seat}" for seat in range(players)})


def choices(game, players, seed):
    """Plays to the end, and yields each choice before it is made. The rules refuse one that is not legal."""
    dice = SeededDice(seed)
    game.start(dice)
    while menu := game.menu:
        chosen = players[menu.seat](game, menu)
        yield chosen
        game.choose(chosen, dice)


def result(game, players, seed):
    list(choices(game, players, seed))
    return game.table.result


def random_board(chance, count):
    """Groups of any size, rents in no order, and a bank that may have no buildings."""
    lines = [f"format = 1\nhouses = {chance.choice([0, 5, 32, 1000])}\nhotels = {chance.choice([0, 12])}\n[groups]"]
    groups = [f"G{number}" for number in range(chance.randint(1, count // 3))]
    lines += [f'{group} = "#808080"' for group in groups]
    others = ["railroad", "utility", "tax", "chance", "free_parking", "go_to_jail"]
    for position, kind in enumerate(["go", "jail", *chance.choices(["street"] * 12 + others, k=count - 2)]):
        price, rents = f"price = {chance.randint(2, 400)}", [chance.randint(0, 30 * 2**level) for level in range(6)]
        keys = {
            "street": f'{price}\nrents = {rents}\ngroup = "{chance.choice(groups)}"\nhouse_cost = {position * 3}',
            "railroad": f"{price}\nrents = {rents}",
            "utility": f"{price}\nmultipliers = [4, 10]",
            "tax": "amount = 100",
        }
        lines.append(f'[[squares]]\nid = "s{position}"\nname = "S{position}"\nkind = "{kind}"\n{keys.get(kind, "")}')
    cards = ['"go_to_jail"', '"jail_free"', '"pay_each_player"\namount = 50', '"advance_to"\nsquare = "s0"']
    return "\n".join(lines + [f"[[chance]]\neffect = {card}" for card in cards])


def test_its_landing_chances_match_the_published_table():
    visits = odds_of(classic().game.layout).visits
    published = PUBLISHED[:IN_JAIL]
    published[JAIL] += PUBLISHED[IN_JAIL]
    ours = [100 * each / sum(visits) for each in visits]
    assert ours.pop(JAIL) == pytest.approx(published.pop(JAIL), abs=0.4)  # It leaves out the third double.
    assert ours == pytest.approx(published, abs=0.05)


# Buying.


def test_it_mortgages_to_buy():
    game = classic([5], cash=[300]).land(39)
    assert [plays(game), plays(game)] == ["mortgage:5", "buy"]


def test_it_buys_at_auction_when_no_rival_could_pay_the_list_price():
    game = classic(cash=[1500, 110]).land(39)
    assert [plays(game), plays(game)] == ["pass", "bid_more"]
    assert (game.owners, game.cash) == ({39: 0}, [1500 - 101, 110])


def test_without_auctions_it_pays_the_list_price():
    assert plays(classic(cash=[1500, 110], settings={"auctions": False}).land(39)) == "buy"


@pytest.mark.parametrize(
    ("owns", "settings", "standing", "bids"),
    [
        (([], []), {}, 200, True),
        (([], []), {}, 600, False),
        (([], []), {"round_limit": 1}, 200, False),
        (([], [16, 18]), {}, 400, True),
        (([16, 18], []), {}, 400, True),
    ],
    ids=["just over the list price", "not far over", "nor in the last round", "but for a group", "or against one"],
)
def test_it_bids(owns, settings, standing, bids):
    game = classic(*owns, settings=settings).land(19).choose("pass").choose("bid_more", amount=standing)
    assert (plays(game) != "pass") == bids


def test_it_mortgages_to_have_cash_for_an_auction_only_when_one_is_likely():
    assert plays(classic([39], cash=[100, 100]).land(JAIL)) == "mortgage:39"
    assert plays(classic([39], cash=[100, 1500]).land(JAIL)) == "end"
    assert plays(classic([39], cash=[100, 100], settings={"auctions": False}).land(JAIL)) == "end"


# Building, debts and jail.


def test_it_builds_three_houses_on_its_best_group_before_it_starts_another():
    game = classic([*COPPER, *AMBER], mortgaged=COPPER, cash=[900]).land(JAIL)
    plays_to_the_end_of_its_turn(game)
    assert game.levels == built(3, AMBER)


def test_without_even_building_it_starts_with_one_street():
    game = classic(AMBER, cash=[300], settings={"even_building": False}).land(JAIL)
    plays_to_the_end_of_its_turn(game)
    assert list(game.levels.values()) == [3]


def test_it_mortgages_idle_land_to_build():
    game = classic([*AMBER, 39], cash=[0]).land(JAIL)
    plays_to_the_end_of_its_turn(game)
    assert (game.mortgaged, sum(game.levels.values())) == ([39], 2)


def test_it_keeps_its_cash_when_hotels_lie_just_ahead():
    safe, risky = (classic(SKY, AMBER, levels=built(HOTEL, AMBER), cash=[300]) for _ in range(2))
    assert (plays(safe.land(20)).partition(":")[0], plays(risky.land(JAIL))) == ("build", "end")


@pytest.mark.parametrize(("shortage", "hotels"), [(True, 0), (False, 3)])
def test_it_holds_on_to_houses_that_a_rival_needs(shortage, hotels):
    levels = built(4, SKY, RUBY) | built(2, ROSE)
    game = classic(SKY, ROSE + RUBY + INDIGO, levels=levels, cash=[5000], settings={"building_shortage": shortage})
    plays_to_the_end_of_its_turn(game.land(JAIL))
    assert list(game.levels.values()).count(HOTEL) == hotels


@pytest.mark.parametrize(("round_limit", "option"), [(1000, "lift:5"), (1, "end")])
def test_it_lifts_a_mortgage_only_with_time_to_earn_the_interest_back(round_limit, option):
    assert plays(classic([5], mortgaged=[5], settings={"round_limit": round_limit}).land(JAIL)) == option


def test_in_debt_it_mortgages_what_earns_least_and_keeps_its_houses():
    game = classic([*COPPER, *RAILROADS, 39], levels=built(1, COPPER), cash=[0]).land(LAND_TAX)
    assert plays(game) == "mortgage:39"


def test_it_leaves_jail_while_there_is_land_to_buy_and_stays_among_hotels():
    def way_out(*owns, **table):
        game = classic(*owns, jailed=[True], **table)
        return expert(game.game, game.menu).option

    assert (way_out(), way_out(jail_cards={0: [CARD]})) == ("pay_fine", "use_card")
    assert way_out([], AMBER + RUBY, levels=built(HOTEL, AMBER, RUBY)) == "roll"


# Trades.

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
    assert plays(offered(players, **terms)) != "accept"


@pytest.mark.parametrize(
    "terms",
    [{"give_cash": 1}, {"give": ["1"]}, {"give": ["24"], "take_cash": 240}, {"take": ["31"], "give_cash": 900}],
    ids=["a dollar", "a street", "its group's last street for the list price", "thrice the price of a lone street"],
)
def test_it_accepts(terms):
    assert plays(offered(**terms)) == "accept"


def test_it_answers_an_offer_on_a_board_with_nothing_to_buy():
    kinds = ["go", "jail", *["free_parking"] * 10]
    board = "format = 1\n" + "".join(f'[[squares]]\nname = "Square"\nkind = "{kind}"\n' for kind in kinds)
    assert plays(classic(board_toml=board).choose("trade").choose("offer:1", take_cash=1)) == "decline"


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
    plays_to_the_end_of_its_turn(game)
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
    assert plays(game) == "counter"
    game.choose("counter", take=["19"], give=["24"], give_cash=0, take_cash=1500)
    game.game.table.this_turn.offers = 0
    assert answer_to(game.game, game.game.table.interruption) == "decline"


# Whole games.


def test_tables_of_experts_end_in_bankruptcy():
    assert sum(result(seated(4), [expert] * 4, seed).reason != "bankruptcy" for seed in range(examples(20))) <= 2


def test_it_beats_the_baseline():
    def plain(game, menu):
        return Choice(baseline(game.view(["human"] * 2), menu))

    tables = [[expert, plain], [plain, expert]] * 20
    wins = (
        result(seated(2, round_limit=100), players, seed).winners == [players.index(expert)]
        for seed, players in enumerate(tables)
    )
    assert 26 in itertools.accumulate(wins)  # The games after the 26th win need not be played.


def test_a_choice_changes_nothing_and_depends_on_neither_history_nor_names():
    game = seated(3, round_limit=30)
    for chosen in choices(game, [expert] * 3, seed=0):
        twin = Classic(game.setup, copy.deepcopy(game.table))
        twin.table.titles = dict(reversed(twin.table.titles.items()))
        for player in twin.table.players.values():
            player.name = "Someone"
        before = copy.deepcopy(twin.table)
        assert expert(twin, twin.menu) == chosen
        assert twin.table == before


@pytest.mark.parametrize("seed", range(examples(30)))
def test_it_plays_to_the_end_on_any_board_under_any_house_rules(seed):
    chance = random.Random(seed)
    players = [expert, *chance.choices([expert, expert, computer], k=chance.randint(1, 7))]
    game = seated(
        len(players),
        random_board(chance, chance.choice([12, 25, 60])) if seed % 3 else None,
        **{rule: chance.random() < 0.5 for rule in HOUSE_RULES.split()},
        starting_cash=chance.choice([0, 300, 1500, 1500, 1_000_000]),
        salary=chance.choice([0, 200, 1000]),
        dealt_properties=chance.randint(0, 3),
        round_limit=chance.randint(1, 40),
    )
    assert result(game, players, seed).winners
