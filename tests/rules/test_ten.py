"""The ten-space game, rule by rule."""

import ast
import inspect
from dataclasses import asdict, fields

import pytest

from minipoly_server.rules.registry import set_up
from minipoly_server.rules.ten import Ten, board, ownership
from minipoly_server.rules.ten.game import TenTable
from minipoly_shared.errors import Refusal
from tests.rules.position import Position

GO, LAKE_HOUSE, TELEPHONE, BEACH_HOUSE, JAIL, TOWER, LUCK, RAILROAD, IGLOO, FARMHOUSE = range(10)
HOUSES = [  # Position, price, rent, renovated rent.
    (LAKE_HOUSE, 20, 4, 9),
    (BEACH_HOUSE, 60, 12, 25),
    (TOWER, 100, 20, 41),
    (IGLOO, 20, 4, 9),
    (FARMHOUSE, 40, 8, 17),
]
ADA, BO, ADA_RENOVATED, BO_RENOVATED = 1, 2, 3, 4


def ten(**position):
    return Position(Ten, **position)


def digits(owners):
    return sum(digit * 10 ** (position - 1) for position, digit in owners.items())


def landing_on(position, owners=None, **rest):
    """Ada has just stepped onto that space, from the one before."""
    return ten(positions=[position - 1, GO], ownership=digits(owners or {}), **rest).choose("roll", dice=[1])


def labels(game):
    return [option.label for option in game.menu.options]


class TestBoard:
    def test_both_start_on_go_with_200_and_the_bank_owns_everything(self):
        game = ten()
        assert (game.cash, game.positions, game.state.deeds) == ([200, 200], [GO, GO], [])

    def test_the_spaces_and_their_prices(self):
        assert [(square.name, square.price) for square in Ten.board(set_up(Ten)).squares] == [
            ("Go", None),
            ("Lake House", 20),
            ("Telephone Company", 150),
            ("Beach House", 60),
            ("Jail Time", None),
            ("Tower", 100),
            ("?", None),
            ("Railroad", 100),
            ("Igloo", 20),
            ("Farmhouse", 40),
        ]

    def test_the_ring_is_4_wide_and_3_high_and_runs_clockwise_from_the_bottom_left(self):
        drawn = Ten.board(set_up(Ten))
        at = {(square.row, square.column): square.position for square in drawn.squares}
        grid = [[at.get((row, column)) for column in range(drawn.columns)] for row in range(drawn.rows)]
        assert grid == [[2, 3, 4, 5], [1, None, None, 6], [0, 9, 8, 7]]

    def test_the_board_shows_the_rents_of_its_own_settings(self):
        squares = Ten.board(set_up(Ten, None, {"railroad_rent": 70, "telephone_multiplier": 3})).squares
        assert (squares[RAILROAD].rent, squares[TELEPHONE].rent) == ("$70", "$3 x die")


class TestConstraintsOnTheCode:
    def test_a_houses_figures_follow_from_any_position_even_one_off_the_board(self):
        assert (board.price(13), board.house_rent(13, False), board.house_rent(13, True)) == (120, 24, 49)

    def test_no_figure_of_a_house_is_written_in_the_code(self):
        modules = (board, ownership, inspect.getmodule(Ten))
        nodes = [node for module in modules for node in ast.walk(ast.parse(inspect.getsource(module)))]
        assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & {60, 12, 25, 41, 40, 17}

    def test_the_state_has_no_place_for_ownership_but_the_integer(self):
        assert {field.name for field in fields(TenTable)} == {
            "players",
            "went_out",
            "first",
            "time_is_up",
            "round",
            "turn",
            "result",
            "phase",
            "ownership",
        }

    def test_a_purchase_changes_the_integer_and_the_cash_and_nothing_else(self):
        bought, passed = (landing_on(TOWER).choose(option).game for option in ("buy", "pass"))
        expected = asdict(passed.table) | {"ownership": 10_000}
        expected["players"][0]["cash"] -= 100
        assert asdict(bought.table) == expected
        assert vars(bought).keys() == vars(ten().game).keys()

    def test_the_integer_alone_decides_deeds_and_worth(self):
        game = ten(ownership=401_000_320)
        assert [(deed.position, deed.owner, deed.level, deed.rent) for deed in game.state.deeds] == [
            (TELEPHONE, 1, 0, "$8 x die"),
            (BEACH_HOUSE, 0, 1, "$25"),
            (RAILROAD, 0, 0, "$35"),
            (FARMHOUSE, 1, 1, "$17"),
        ]
        assert game.worth == [200 + 60 + 100, 200 + 150 + 40]

    def test_the_rules_never_read_the_deeds_or_the_drawn_board(self, monkeypatch):
        game = ten(positions=[JAIL, GO], ownership=digits({TOWER: BO, BEACH_HOUSE: ADA}), cash=[0, 200])
        monkeypatch.setattr(Ten, "deeds", None)
        monkeypatch.setattr(board, "drawn", None)
        game.choose("roll", dice=[1]).choose("sell:3").choose("roll", dice=[1]).choose("buy")
        assert game.game.table.ownership == 20_002

    def test_players_see_the_integer_padded_to_nine_digits(self):
        assert ten().state.panel == {"Ownership": "000000000"}
        assert landing_on(BEACH_HOUSE).choose("buy").state.panel == {"Ownership": "000000100"}


class TestMoving:
    def test_one_die_moves_the_token(self):
        game = ten().choose("roll", dice=[3])
        assert game.positions == [BEACH_HOUSE, GO]
        assert [(event["sides"], event["dice"]) for event in game.happened("roll")] == [(6, [3])]

    def test_landing_on_go_pays_the_salary_once(self):
        game = ten(positions=[IGLOO, GO]).choose("roll", dice=[2])
        assert (game.cash, game.asked) == ([400, 200], (1, ["roll"]))

    def test_leaving_go_pays_nothing(self):
        assert ten().choose("roll", dice=[1]).cash == [200, 200]

    def test_the_salary_comes_first_so_it_can_pay_for_the_space(self):
        assert ten(positions=[FARMHOUSE, GO], cash=[0, 200]).choose("roll", dice=[3]).asked == (0, ["buy", "pass"])

    def test_the_worked_example(self):
        game = ten(positions=[FARMHOUSE, GO], ownership=20).choose("roll", dice=[3])
        assert [(each["reason"], each["amount"]) for each in game.happened("payment")] == [
            ("salary", 200),
            ("rent", 24),
        ]
        assert game.cash == [376, 224]


class TestBuying:
    def test_the_menu_names_the_property_and_its_price(self):
        game = landing_on(BEACH_HOUSE)
        assert labels(game) == ["Buy Beach House for $60", "Leave it with the bank"]
        assert (game.asked, game.menu.default) == ((0, ["buy", "pass"]), "pass")

    @pytest.mark.parametrize(
        ("position", "price"), [house[:2] for house in HOUSES] + [(TELEPHONE, 150), (RAILROAD, 100)]
    )
    def test_exactly_the_price_buys_a_property_and_ends_the_turn(self, position, price):
        game = landing_on(position, cash=[price, 200]).choose("buy")
        assert (game.cash, game.asked) == ([0, 200], (1, ["roll"]))
        assert game.game.table.ownership == digits({position: ADA})

    def test_the_second_seat_is_digit_2(self):
        assert ten(turn=1).choose("roll", dice=[3]).choose("buy").game.table.ownership == 200

    def test_a_property_that_is_passed_stays_with_the_bank(self):
        game = landing_on(BEACH_HOUSE).choose("pass")
        assert (game.cash, game.state.deeds, game.asked) == ([200, 200], [], (1, ["roll"]))
        assert game.events[0]["text"] == "Ada leaves Beach House with the bank."

    def test_a_dollar_short_gets_a_message_and_no_menu(self):
        game = landing_on(BEACH_HOUSE, cash=[59, 200])
        assert game.happened("cannot_afford")
        assert game.asked == (1, ["roll"])


class TestRent:
    @pytest.mark.parametrize(("position", "_", "bare", "renovated"), HOUSES)
    def test_a_house_charges_its_bare_or_renovated_rent(self, position, _, bare, renovated):
        assert landing_on(position, {position: BO}).cash == [200 - bare, 200 + bare]
        assert landing_on(position, {position: BO_RENOVATED}).cash == [200 - renovated, 200 + renovated]

    @pytest.mark.parametrize("die", range(1, 7))
    def test_telephone_rent_is_eight_times_the_die(self, die):
        game = ten(positions=[(TELEPHONE - die) % 10, GO], ownership=20).choose("roll", dice=[die])
        assert game.cash[1] == 200 + 8 * die

    def test_railroad_rent_is_35(self):
        assert landing_on(RAILROAD, {RAILROAD: BO}).cash == [165, 235]

    def test_the_first_seat_collects_too(self):
        assert ten(turn=1, ownership=300).choose("roll", dice=[3]).cash == [225, 175]

    def test_a_jailed_owner_still_collects(self):
        assert landing_on(TOWER, {TOWER: BO}, jailed=[False, True]).cash == [180, 220]

    def test_exactly_the_rent_is_enough(self):
        game = landing_on(TOWER, {TOWER: BO, IGLOO: ADA}, cash=[20, 200])
        assert (game.cash, game.asked) == ([0, 220], (1, ["roll"]))


class TestRenovating:
    def test_ones_own_house_may_be_renovated_for_50(self):
        game = landing_on(TOWER, {TOWER: ADA}, cash=[50, 200])
        assert (game.options, game.menu.default) == (["renovate", "pass"], "pass")
        assert labels(game)[0] == "Renovate Tower for $50"
        game.choose("renovate")
        assert (game.cash, game.game.table.ownership, game.asked) == ([0, 200], 30_000, (1, ["roll"]))

    def test_the_second_seats_renovation_is_digit_4(self):
        assert ten(turn=1, ownership=200).choose("roll", dice=[3]).choose("renovate").game.table.ownership == 400

    def test_passing_leaves_the_house_as_it_is(self):
        game = landing_on(TOWER, {TOWER: ADA}).choose("pass")
        assert (game.cash, game.game.table.ownership, game.asked) == ([200, 200], 10_000, (1, ["roll"]))

    def test_a_dollar_short_gets_a_message_and_no_menu(self):
        game = landing_on(TOWER, {TOWER: ADA}, cash=[49, 200])
        assert game.happened("cannot_afford")
        assert game.asked == (1, ["roll"])

    @pytest.mark.parametrize(("position", "digit"), [(TOWER, ADA_RENOVATED), (TELEPHONE, ADA), (RAILROAD, ADA)])
    def test_any_other_property_of_ones_own_does_nothing(self, position, digit):
        game = landing_on(position, {position: digit})
        assert (game.cash, game.asked) == ([200, 200], (1, ["roll"]))

    def test_renovations_add_nothing_to_worth_and_the_help_says_so(self):
        assert landing_on(TOWER, {TOWER: ADA}).choose("renovate").worth[0] == 150 + 100
        assert "Renovations add nothing to worth" in Ten.help.english


class TestJail:
    def test_the_next_turn_passes_without_a_menu_and_counts_in_the_round(self):
        game = landing_on(JAIL)
        assert game.state.players[0].jailed
        game.choose("roll", dice=[1]).choose("pass")
        assert (game.state.round, game.asked) == (2, (1, ["roll"]))
        assert not game.state.players[0].jailed

    def test_only_one_turn_is_missed(self):
        game = landing_on(JAIL).choose("roll", dice=[1]).choose("pass").choose("roll", dice=[1]).choose("pass")
        assert (game.state.round, game.asked) == (3, (0, ["roll"]))

    def test_when_both_are_jailed_a_whole_round_passes(self):
        game = landing_on(JAIL).choose("roll", dice=[4])
        assert [event["seat"] for event in game.happened("missed_turn")] == [0, 1]
        assert (game.state.round, game.asked) == (3, (0, ["roll"]))

    def test_a_missed_turn_can_be_the_games_last(self):
        game = landing_on(JAIL, settings={"round_limit": 2}).choose("roll", dice=[4])
        assert (game.outcome, game.state.round) == (([0, 1], "round_limit"), 2)


class TestLuck:
    def test_luck_is_a_second_roll_menu(self):
        assert landing_on(LUCK).asked == (0, ["roll"])

    @pytest.mark.parametrize("die", [2, 3, 5])
    @pytest.mark.parametrize(("draw", "amount"), [(1, 100), (101, 200)])
    def test_2_3_or_5_collects_100_to_200(self, die, draw, amount):
        game = landing_on(LUCK).choose("roll", dice=[die, draw])
        assert (game.cash, game.positions[0], game.asked) == ([200 + amount, 200], LUCK, (1, ["roll"]))
        assert game.happened("luck")[0]["sides"] == 101

    @pytest.mark.parametrize("die", [4, 6])
    @pytest.mark.parametrize(("draw", "amount"), [(1, 50), (51, 100)])
    def test_4_or_6_pays_the_bank_50_to_100(self, die, draw, amount):
        game = landing_on(LUCK).choose("roll", dice=[die, draw])
        assert (game.cash, game.asked) == ([200 - amount, 200], (1, ["roll"]))
        assert game.happened("luck")[0]["sides"] == 51

    def test_1_goes_to_jail_without_salary_or_fine(self):
        game = landing_on(LUCK).choose("roll", dice=[1])
        assert (game.cash, game.positions[0], game.state.players[0].jailed) == ([200, 200], JAIL, True)
        assert game.happened("move")[0]["steps"] == 0

    def test_a_fixed_amount_is_still_drawn(self):
        game = landing_on(LUCK, settings={"luck_gain": [70, 70]}).choose("roll", dice=[2, 1])
        assert (game.cash[0], game.happened("luck")[0]["sides"]) == (270, 1)


class TestDebt:
    def test_properties_are_sold_one_at_a_time_for_half_until_the_rent_is_paid(self):
        game = landing_on(RAILROAD, {RAILROAD: BO, LAKE_HOUSE: ADA, TOWER: ADA, FARMHOUSE: ADA}, cash=[5, 200])
        assert game.asked == (0, ["sell:1", "sell:5", "sell:9"])
        assert labels(game)[0] == "Sell Lake House for $10"
        game.choose("sell:1")
        assert (game.cash, game.asked) == ([15, 200], (0, ["sell:5", "sell:9"]))
        game.choose("sell:9")
        assert (game.cash, game.asked) == ([0, 235], (1, ["roll"]))
        assert game.game.table.ownership == digits({RAILROAD: BO, TOWER: ADA})

    def test_the_default_is_the_cheapest_and_of_equals_the_lowest(self):
        game = landing_on(RAILROAD, {RAILROAD: BO, TELEPHONE: ADA, LAKE_HOUSE: ADA, IGLOO: ADA}, cash=[0, 200])
        assert game.menu.default == "sell:1"
        assert game.choose("sell:1").menu.default == "sell:8"

    def test_a_renovation_is_lost_and_not_refunded(self):
        game = landing_on(RAILROAD, {RAILROAD: BO, TOWER: ADA_RENOVATED}, cash=[0, 200]).choose("sell:5")
        assert game.cash == [50 - 35, 235]
        game.choose("roll", dice=[5]).choose("buy")
        assert game.game.table.ownership == digits({RAILROAD: BO, TOWER: BO})

    def test_the_menu_appears_with_one_option_even_if_that_is_not_enough(self):
        game = landing_on(RAILROAD, {RAILROAD: BO, IGLOO: ADA}, cash=[3, 200])
        assert game.asked == (0, ["sell:8"])
        game.choose("sell:8")
        assert (game.cash, game.outcome) == ([0, 213], ([1], "bankruptcy"))

    def test_with_nothing_to_sell_the_player_hands_over_what_there_is_and_loses(self):
        game = landing_on(RAILROAD, {RAILROAD: BO}, cash=[34, 200])
        assert (game.cash, game.outcome) == ([0, 234], ([1], "bankruptcy"))
        assert [player.out for player in game.state.players] == [True, False]

    def test_telephone_rent_keeps_its_die_while_properties_are_sold(self):
        game = ten(ownership=digits({TELEPHONE: BO, TOWER: ADA}), cash=[0, 200]).choose("roll", dice=[2])
        assert game.choose("sell:5").cash == [50 - 16, 216]

    def test_bad_luck_forces_sales_too(self):
        game = landing_on(LUCK, {TOWER: ADA}, cash=[10, 200]).choose("roll", dice=[4, 1]).choose("sell:5")
        assert (game.cash, game.asked) == ([10, 200], (1, ["roll"]))

    def test_bankruptcy_by_bad_luck_pays_the_bank(self):
        game = landing_on(LUCK, cash=[49, 200]).choose("roll", dice=[6, 1])
        assert (game.cash, game.outcome) == ([0, 200], ([1], "bankruptcy"))

    def test_resigning_in_debt_gives_everything_to_the_bank_not_the_creditor(self):
        game = landing_on(RAILROAD, {RAILROAD: BO, TOWER: ADA_RENOVATED}, cash=[5, 200]).resign(0)
        assert (game.cash, game.outcome) == ([0, 200], ([1], "resigned"))
        assert game.game.table.ownership == digits({RAILROAD: BO})


class TestCashTarget:
    def test_exactly_the_target_wins_before_the_rent_is_due(self):
        game = ten(settings={"cash_target": 400}, positions=[FARMHOUSE, GO], ownership=20).choose("roll", dice=[3])
        assert (game.outcome, game.cash, game.positions[0]) == (([0], "cash_target"), [400, 200], TELEPHONE)

    def test_a_dollar_short_plays_on(self):
        assert ten(settings={"cash_target": 401}, positions=[FARMHOUSE, GO]).choose("roll", dice=[1]).outcome is None

    def test_rent_can_win_it_for_the_owner(self):
        assert landing_on(TOWER, {TOWER: BO}, settings={"cash_target": 220}).outcome == ([1], "cash_target")

    def test_good_luck_can_win_it(self):
        game = landing_on(LUCK, settings={"cash_target": 300}).choose("roll", dice=[2, 1])
        assert game.outcome == ([0], "cash_target")

    def test_even_a_forced_sale_can_win_it(self):
        settings = {"cash_target": 250, "railroad_rent": 500}
        game = landing_on(RAILROAD, {RAILROAD: BO, TOWER: ADA}, settings=settings).choose("sell:5")
        assert game.outcome == ([0], "cash_target")

    def test_without_a_target_no_amount_wins(self):
        assert ten(cash=[10**7, 200], positions=[FARMHOUSE, GO]).choose("roll", dice=[1]).outcome is None


class TestSettings:
    def test_the_original_settings_are_the_default(self):
        assert set_up(Ten).settings.model_dump(mode="json") == {
            "starting_cash": 200,
            "salary": 200,
            "railroad_rent": 35,
            "telephone_multiplier": 8,
            "renovation_cost": 50,
            "luck_gain": [100, 200],
            "luck_loss": [50, 100],
            "cash_target": None,
            "round_limit": 1000,
        }

    def test_the_presets_in_the_order_of_the_menu(self):
        assert [(preset.id, preset.settings, preset.description) for preset in Ten.presets] == [
            ("quick", {"round_limit": 30}, "the original rules; richest after 30 rounds"),
            ("cutthroat", {"salary": 0, "round_limit": 100}, "no salary; play to bankruptcy"),
            ("original", {}, "exactly as written; rarely ends by itself"),
        ]

    def test_cutthroat_pays_no_salary(self):
        game = ten(preset="cutthroat", positions=[FARMHOUSE, GO]).choose("roll", dice=[1])
        assert (game.cash, game.happened("payment")) == ([200, 200], [])

    def test_each_amount_is_the_one_that_is_played(self):
        assert landing_on(RAILROAD, {RAILROAD: BO}, settings={"railroad_rent": 1}).cash[0] == 199
        assert landing_on(TELEPHONE, {TELEPHONE: BO}, settings={"telephone_multiplier": 2}).cash[0] == 198
        assert landing_on(TOWER, {TOWER: ADA}, settings={"renovation_cost": 3}).choose("renovate").cash[0] == 197
        assert landing_on(LUCK, settings={"luck_loss": [3, 9]}).choose("roll", dice=[4, 2]).cash[0] == 196

    @pytest.mark.parametrize(
        "settings",
        [
            {"cash_target": 200},
            {"luck_gain": [200, 100]},
            {"luck_loss": [50]},
            {"luck_loss": [-1, 5]},
            {"railroad_rent": -1},
            {"renovation_cost": 1.5},
        ],
    )
    def test_a_wrong_setting_is_refused_by_name(self, settings):
        with pytest.raises(Refusal, match=next(iter(settings))):
            set_up(Ten, None, settings)
