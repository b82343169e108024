"""The rules that every game has, tried on each ruleset."""

import pytest

from minipoly_server.rules.frozen import to_json
from minipoly_server.rules.registry import RULESETS, check_seat_count, find_rules, set_up
from minipoly_shared.errors import Refusal
from tests.rules.position import Position

# A first roll that reaches a property priced $60, in each ruleset.
TO_A_60_DOLLAR_PROPERTY = {"ten": [3], "mini": [1], "classic": [1, 2]}
# A first roll that reaches the jail's square, where nothing is bought or paid.
TO_THE_JAIL = {"ten": [4], "mini": [4], "classic": [4, 6]}


@pytest.fixture(params=RULESETS)
def rules(request):
    return RULESETS[request.param]


def take_turn(game, rolls, *options):
    game.choose("roll", dice=rolls[game.game.id])
    for option in options:
        game.choose(option)
    if game.menu and "end" in game.options:
        game.choose("end")
    return game


def test_the_lowest_seat_moves_first(rules):
    game = Position(rules)
    assert (game.state.round, game.state.turn, game.menu.seat, game.menu.default) == (1, 0, 0, "roll")


def test_a_round_is_one_turn_for_each_player(rules):
    game = take_turn(Position(rules), TO_A_60_DOLLAR_PROPERTY, "buy")
    assert (game.state.round, game.state.turn) == (1, 1)
    take_turn(game, TO_A_60_DOLLAR_PROPERTY)
    assert (game.state.round, game.state.turn) == (2, 0)


def test_the_safe_option_at_a_property_is_to_pass(rules):
    assert Position(rules).choose("roll", dice=TO_A_60_DOLLAR_PROPERTY[rules.id]).menu.default == "pass"


def test_worth_is_cash_plus_the_price_of_each_property(rules):
    game = take_turn(Position(rules, cash=[100, 100]), TO_A_60_DOLLAR_PROPERTY, "buy")
    assert (game.cash, game.worth) == ([40, 100], [100, 100])


def test_the_highest_worth_wins_at_the_round_limit_whoever_has_more_cash(rules):
    game = Position(rules, cash=[101, 100], settings={"round_limit": 1})
    assert take_turn(game, TO_A_60_DOLLAR_PROPERTY, "buy").outcome is None
    assert take_turn(game, TO_THE_JAIL).outcome == ([0], "round_limit")
    assert (game.state.status, game.state.round, game.state.turn, game.menu) == ("finished", 1, None, None)


def test_a_tie_at_the_round_limit_is_shared(rules):
    game = take_turn(take_turn(Position(rules, settings={"round_limit": 1}), TO_THE_JAIL), TO_THE_JAIL)
    assert game.outcome == ([0, 1], "round_limit")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_may_resign_on_anyones_turn_and_the_bank_takes_their_cash(rules, seat):
    game = Position(rules, cash=[70, 70]).resign(seat)
    assert (game.outcome, game.cash[seat], game.cash[1 - seat]) == (([1 - seat], "resigned"), 0, 70)
    assert [(each["payer"], each["payee"], each["amount"]) for each in game.happened("payment")] == [(seat, None, 70)]
    assert game.state.players[seat].out


def test_the_bank_takes_the_properties_of_a_player_who_resigns(rules):
    game = take_turn(Position(rules), TO_A_60_DOLLAR_PROPERTY, "buy").resign(0)
    assert (game.state.deeds, game.worth[0]) == ([], 0)


def test_a_finished_game_takes_no_choice_and_no_resignation(rules):
    game = Position(rules).resign(0)
    with pytest.raises(Refusal, match="no menu to answer"):
        game.choose("roll")
    with pytest.raises(Refusal, match="running game"):
        game.resign(1)


def test_an_option_that_is_not_on_the_menu_is_refused_and_changes_nothing(rules):
    game = Position(rules)
    before = to_json(game.state)
    with pytest.raises(Refusal) as refusal:
        game.choose("buy")
    assert (refusal.value.code, to_json(game.state)) == ("unknown_option", before)


def test_the_round_limit_is_1000_unless_set_and_may_be_1_to_10000(rules):
    assert set_up(rules).settings.round_limit == 1000
    assert [set_up(rules, None, {"round_limit": limit}).settings.round_limit for limit in (1, 10_000)] == [1, 10_000]


@pytest.mark.parametrize(
    "settings",
    [{"round_limit": 0}, {"round_limit": 10_001}, {"salary": -1}, {"salary": "200"}, {"salary": True}, {"salry": 1}],
)
def test_a_wrong_setting_is_refused_by_name(rules, settings):
    with pytest.raises(Refusal, match=f"settings.{next(iter(settings))}"):
        set_up(rules, None, settings)


def test_starting_cash_is_a_setting(rules):
    assert Position(rules, settings={"starting_cash": 123}).cash == [123, 123]


def test_salary_is_a_setting(rules):
    last = len(rules.board(set_up(rules)).squares) - 1
    dice = TO_A_60_DOLLAR_PROPERTY[rules.id]
    game = Position(rules, settings={"salary": 7}, positions=[last + 1 - sum(dice)], cash=[0]).choose("roll", dice=dice)
    assert (game.positions[0], game.cash[0]) == (0, 7)


def test_a_setting_overrides_its_preset():
    settings = set_up(find_rules("ten"), "cutthroat", {"round_limit": 5}).settings
    assert (settings.salary, settings.round_limit) == (0, 5)


def test_an_unknown_preset_is_refused_with_those_there_are(rules):
    with pytest.raises(Refusal, match=r"preset: This must be one of .*original"):
        set_up(rules, "nonesuch")


@pytest.mark.parametrize("ruleset", ["ten", "mini"])
@pytest.mark.parametrize("count", [1, 3])
def test_the_small_games_are_for_exactly_two(ruleset, count):
    with pytest.raises(Refusal, match="is for 2 players"):
        check_seat_count(find_rules(ruleset), count)
