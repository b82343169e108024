"""The `expert` of ten and mini: its decisions, its model of the games, and its strength on a few seeds."""

import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minipoly_server.computers.registry import strategy
from minipoly_server.computers.small import mini, ten
from minipoly_server.computers.small.walk import Walk
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.registry import set_up
from minipoly_server.rules.ten import Ten
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.games import Plan
from minipoly_shared.menu import Choice
from tests.rules.position import Position
from tests.support.effort import examples, some_of
from tests.support.opponents import NEVER_BUYS

TELEPHONE, TOWER, RAILROAD, SYDNEY = 2, 5, 7, 13


def choice_on(rules, position, **rest):
    """What the expert picks, having just stepped onto that square."""
    game = Position(rules, positions=[position - 1], **rest).choose("roll", dice=[1])
    assert len(game.options) > 1
    return strategy(rules.id, "expert")(game.game, game.menu).option


class TestDecisions:
    def test_it_saves_its_cash_in_a_short_race_and_invests_in_a_long_one(self):
        assert choice_on(Mini, SYDNEY) == "pass"
        assert choice_on(Mini, SYDNEY, settings={"cash_limit": 10_000}) == "buy"

    def test_it_buys_what_the_settings_make_worth_buying(self):
        assert choice_on(Mini, SYDNEY, settings={"rent_percent": 200}) == "buy"
        assert choice_on(Ten, RAILROAD, settings={"cash_target": 2000}) == "buy"
        assert choice_on(Ten, RAILROAD, settings={"cash_target": 2000, "railroad_rent": 5}) == "pass"

    def test_it_stops_buying_near_the_target(self):
        assert choice_on(Ten, RAILROAD, settings={"cash_target": 2000}, cash=[1700, 1700]) == "pass"

    def test_it_buys_late_when_worth_decides_since_a_property_keeps_its_price(self):
        assert choice_on(Ten, TOWER, preset="quick", round=29) == "buy"

    def test_it_renovates_only_while_that_can_pay_for_itself(self):
        assert choice_on(Ten, TOWER, preset="quick", ownership=10_000, cash=[400, 500]) == "renovate"
        assert choice_on(Ten, TOWER, preset="quick", ownership=10_000, cash=[400, 500], round=26) == "pass"

    def test_without_a_salary_it_keeps_a_reserve(self):
        assert choice_on(Ten, TELEPHONE, preset="cutthroat", cash=[150]) == "pass"
        assert choice_on(Ten, TELEPHONE, preset="cutthroat", cash=[400]) == "buy"

    def test_in_debt_it_makes_one_sale_that_is_enough_and_not_a_cheaper_one_first(self):
        assert choice_on(Ten, RAILROAD, preset="cutthroat", cash=[5], ownership=2_000_101) == "sell:3"

    def test_in_debt_it_keeps_the_better_earner(self):
        renovated_tower_and_railroad = {"ownership": 1_030_020, "cash": [0], "preset": "cutthroat"}
        assert choice_on(Ten, TELEPHONE, **renovated_tower_and_railroad) == "sell:7"
        assert choice_on(Ten, TELEPHONE, **renovated_tower_and_railroad, settings={"railroad_rent": 90}) == "sell:5"


class TestModel:
    @pytest.mark.parametrize("rules", [Ten, Mini])
    def test_the_chain_forecasts_what_the_real_rules_pay(self, rules):
        rounds, games = 8, 2000
        setup = set_up(
            rules,
            None,
            {"round_limit": rounds, "starting_cash": 5000} | ({"cash_limit": 10**5} if rules is Mini else {}),
        )
        chain = ten.chain(setup.settings) if rules is Ten else mini.chain(setup.settings.salary)
        dice, gained, stops = SeededDice(1), 0, 0
        for _ in range(games):
            game = rules.seated(setup, {0: "Ada", 1: "Bo"})
            game.start(dice)
            while game.menu:
                stops += sum(event.get("to") == 3 for event in game.choose(Choice(game.menu.default), dice))
            gained += sum(player.cash - 5000 for player in game.still_in())
        bank, rent = chain.from_bank(0, rounds), chain.rent_paid(0, rounds, {3: 1})
        assert bank.start + rounds * bank.drift == pytest.approx(gained / games / 2, rel=0.02)
        assert rent.start + rounds * rent.drift == pytest.approx(stops / games / 2, rel=0.05)

    @pytest.mark.parametrize("drift", [-3, 0, 3])
    def test_a_walk_stays_solvent_as_often_as_a_sampled_one(self, drift):
        step, samples = random.Random(1).gauss, 3000

        def stays_solvent():
            cash = 100
            return all((cash := cash + step(drift, 30)) >= 0 for _ in range(25))

        sampled = sum(stays_solvent() for _ in range(samples)) / samples
        assert Walk(100, drift, 30**2).stays_above(0, 25) == pytest.approx(sampled, abs=0.03)


dollars = st.sampled_from([0, 1, 50, 200, 999_999])
ranges = st.tuples(dollars, dollars).map(sorted)
ANY_SETTINGS = {
    Ten: st.fixed_dictionaries(
        {
            "railroad_rent": dollars,
            "telephone_multiplier": st.sampled_from([0, 8, 10_000]),
            "renovation_cost": dollars,
            "luck_gain": ranges,
            "luck_loss": ranges,
            "cash_target": st.sampled_from([None, 10**6]),
        }
    ),
    Mini: st.fixed_dictionaries({"cash_limit": st.just(999_999), "rent_percent": st.sampled_from([0, 10, 1000])}),
}


@pytest.mark.parametrize("rules", [Ten, Mini])
@settings(max_examples=examples(60), deadline=None, derandomize=True, database=None)
@given(data=st.data(), cash=dollars, salary=dollars, limit=st.sampled_from([1, 2, 30, 10_000]), seed=st.integers())
def test_in_any_settings_it_picks_from_the_menu_the_same_way_twice_and_changes_nothing(
    rules, data, cash, salary, limit, seed
):
    terms = data.draw(ANY_SETTINGS[rules]) | {"starting_cash": cash, "salary": salary, "round_limit": limit}
    game, dice = Position(rules, settings=terms).game, SeededDice(seed)
    expert = strategy(rules.id, "expert")
    while game.menu and game.table.round < 20:
        before = copy.deepcopy(game.table)
        choice = expert(game, game.menu)
        assert (game.table, expert(game, game.menu)) == (before, choice)
        game.choose(choice, dice)


@pytest.mark.parametrize(
    ("rules", "preset", "terms", "opponent"),
    some_of(
        [
            (Mini, "original", {}, "computer"),
            (Ten, "quick", {}, NEVER_BUYS),
            (Ten, "cutthroat", {}, NEVER_BUYS),
            (Ten, "original", {"cash_target": 1000}, "computer"),
        ]
    ),
)
def test_on_the_same_dice_it_wins_clearly_more_than_the_computer_would(rules, preset, terms, opponent):
    def share(player):
        return simulate(Plan(rules, set_up(rules, preset, terms), [player, opponent], seed=5), 300, cores=1).share(0)

    assert share("expert").share > share("computer").share + 0.03
