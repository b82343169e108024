import copy
import itertools
import random

import pytest

from minipoly_server.computers.classic_expert.odds import odds_of
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.view import view_of
from minipoly_shared.menu import Choice
from tests.computers.playing import (
    choices,
    computer,
    expert,
    plays,
    plays_to_the_end_of_its_turn,
    result,
    seated,
)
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

HOUSE_RULES = "auctions free_parking_pot double_salary_on_go rent_in_jail even_building building_shortage"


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
    assert [plays(expert, game), plays(expert, game)] == ["mortgage:5", "buy"]


def test_it_buys_at_auction_when_no_rival_could_pay_the_list_price():
    game = classic(cash=[1500, 110]).land(39)
    assert [plays(expert, game), plays(expert, game)] == ["pass", "bid_more"]
    assert (game.owners, game.cash) == ({39: 0}, [1500 - 101, 110])


def test_without_auctions_it_pays_the_list_price():
    assert plays(expert, classic(cash=[1500, 110], settings={"auctions": False}).land(39)) == "buy"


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
    assert (plays(expert, game) != "pass") == bids


def test_it_mortgages_to_have_cash_for_an_auction_only_when_one_is_likely():
    assert plays(expert, classic([39], cash=[100, 100]).land(JAIL)) == "mortgage:39"
    assert plays(expert, classic([39], cash=[100, 1500]).land(JAIL)) == "end"
    assert plays(expert, classic([39], cash=[100, 100], settings={"auctions": False}).land(JAIL)) == "end"


# Building, debts and jail.


def test_it_builds_three_houses_on_its_best_group_before_it_starts_another():
    game = classic([*COPPER, *AMBER], mortgaged=COPPER, cash=[900]).land(JAIL)
    plays_to_the_end_of_its_turn(expert, game)
    assert game.levels == built(3, AMBER)


def test_without_even_building_it_starts_with_one_street():
    game = classic(AMBER, cash=[300], settings={"even_building": False}).land(JAIL)
    plays_to_the_end_of_its_turn(expert, game)
    assert list(game.levels.values()) == [3]


def test_it_mortgages_idle_land_to_build():
    game = classic([*AMBER, 39], cash=[0]).land(JAIL)
    plays_to_the_end_of_its_turn(expert, game)
    assert (game.mortgaged, sum(game.levels.values())) == ([39], 2)


def test_it_keeps_its_cash_when_hotels_lie_just_ahead():
    safe, risky = (classic(SKY, AMBER, levels=built(HOTEL, AMBER), cash=[300]) for _ in range(2))
    assert (plays(expert, safe.land(20)).partition(":")[0], plays(expert, risky.land(JAIL))) == ("build", "end")


@pytest.mark.parametrize(("shortage", "hotels"), [(True, 0), (False, 3)])
def test_it_holds_on_to_houses_that_a_rival_needs(shortage, hotels):
    levels = built(4, SKY, RUBY) | built(2, ROSE)
    game = classic(SKY, ROSE + RUBY + INDIGO, levels=levels, cash=[5000], settings={"building_shortage": shortage})
    plays_to_the_end_of_its_turn(expert, game.land(JAIL))
    assert list(game.levels.values()).count(HOTEL) == hotels


@pytest.mark.parametrize(("round_limit", "option"), [(1000, "lift:5"), (1, "end")])
def test_it_lifts_a_mortgage_only_with_time_to_earn_the_interest_back(round_limit, option):
    assert plays(expert, classic([5], mortgaged=[5], settings={"round_limit": round_limit}).land(JAIL)) == option


def test_in_debt_it_mortgages_what_earns_least_and_keeps_its_houses():
    game = classic([*COPPER, *RAILROADS, 39], levels=built(1, COPPER), cash=[0]).land(LAND_TAX)
    assert plays(expert, game) == "mortgage:39"


def test_it_leaves_jail_while_there_is_land_to_buy_and_stays_among_hotels():
    def way_out(*owns, **table):
        game = classic(*owns, jailed=[True], **table)
        return expert(game.game, game.menu).option

    assert (way_out(), way_out(jail_cards={0: [CARD]})) == ("pay_fine", "use_card")
    assert way_out([], AMBER + RUBY, levels=built(HOTEL, AMBER, RUBY)) == "roll"


# Whole games.


def test_tables_of_experts_end_in_bankruptcy():
    assert sum(result(seated(4), [expert] * 4, seed).reason != "bankruptcy" for seed in range(examples(20))) <= 2


def test_it_beats_the_baseline():
    def plain(game, menu):
        return Choice(baseline(view_of(game, ["human"] * 2), menu))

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
