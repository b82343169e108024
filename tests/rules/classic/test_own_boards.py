"""Boards with their own money, long names, taxes on worth and squares that pay."""

import json
from dataclasses import asdict

import pytest

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.board_file import USUAL_BOARD
from minipoly_server.rules.classic.short_names import short_names
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.errors import Refusal
from tests.rules.classic.position import JAIL, LAND_TAX, classic
from tests.support.boards import town


def with_land_tax(keys):
    return USUAL_BOARD.replace('kind = "tax"\namount = 200', keys)


def events_of(board, kind, rounds=25):
    """Of a game between three computers of that kind, with each menu's options as well."""
    game = Classic.seated(set_up(Classic, "quick", {"round_limit": rounds}, board), dict(enumerate("ABC")))
    dice = SeededDice(1)
    events, menus = game.start(dice), []
    while game.menu:
        menus.append(game.menu)
        events += game.choose(strategy("classic", kind)(game, game.menu), dice)
    return events, menus


@pytest.mark.parametrize(
    ("keys", "cash"),
    [
        ('kind = "tax"\npercent = 10', 1500 - 190),
        ('kind = "tax"\npercent = 10\namount = 150', 1500 - 150),
        ('kind = "tax"\npercent = 10\namount = 200', 1500 - 190),
        ('kind = "bonus"\namount = 75', 1500 + 75),
    ],
)
def test_a_tax_can_be_a_share_of_worth_and_a_square_can_pay(keys, cash):
    game = classic([39], board_toml=with_land_tax(keys))
    game.land(LAND_TAX)
    assert game.cash[0] == cash


def test_a_tax_needs_a_size():
    with pytest.raises(Refusal, match=r"Land Tax.*an amount, a percent, or both"):
        set_up(Classic, board_toml=with_land_tax('kind = "tax"'))


def test_a_board_brings_its_cash_and_salary_and_a_house_rule_overrides_them():
    board = town(starting_cash=15_000_000_000, salary=2)
    assert set_up(Classic, board_toml=board).settings.starting_cash == 15_000_000_000
    settings = set_up(Classic, None, {"starting_cash": 7}, board).settings
    assert (settings.starting_cash, settings.salary) == (7, 2)


@pytest.mark.parametrize(("times", "step", "fine"), [(0.01, 1, 1), (1, 10, 50), (10_000, 100_000, 500_000)])
def test_bids_and_the_fine_are_in_proportion(times, step, fine):
    game = classic(board_toml=town(times), settings={"starting_cash": int(1500 * times)})
    game.land(39)
    game.choose("pass")
    assert (game.game.menu.facts["least"], game.game.places[JAIL].charge) == (step, fine)


@pytest.mark.parametrize("kind", ["computer", "expert"])
@pytest.mark.parametrize("times", [0.01, 10_000_000])
def test_computers_buy_and_build_in_any_money_and_nothing_is_in_dollars(kind, times):
    board = town(times, currency="€", currency_after=True, starting_cash=int(1500 * times), salary=int(200 * times))
    events, menus = events_of(board, kind)
    assert {"purchase", "building"} <= {event.get("reason") for event in events}
    drawn = asdict(Classic.board(set_up(Classic, board_toml=board)))
    written = json.dumps([events, drawn], ensure_ascii=False) + repr(menus)
    assert ("€" in written, "$" in written) == (True, False)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Avenue Aster", "Avenue de la Brume", "Avenue d'Ivoire", "Quai Nord"], ["Aster", "Brume", "Ivoire", None]),
        (["Union Avenue", "Union Way", "Elm Avenue"], ["U. Avenue", "U. Way", None]),
        (["Place Lavande", "Place de la Falaise"], ["Lavande", "Falaise"]),
        (["Société Générale des Sources", "Société Générale de l'Éclairage"], ["Sources", "Éclairage"]),
        (["St. Anne Place", "St. Bride Place"], [None, None]),
        (["Rue A", "Rue B", "Rue Cour", "Cour"], ["A", "B", None, None]),
    ],
)
def test_names_that_begin_alike_get_short_ones_that_differ(names, short):
    assert [*map(short_names(names).get, names)] == short


def test_a_name_can_have_sixty_characters_and_a_short_one_of_its_own():
    def board(name):
        return USUAL_BOARD.replace('name = "Acorn Row"', f'name = "{name}"\nshort = "Oaks"')

    square = Classic.board(set_up(Classic, board_toml=board("x" * 60))).squares[1]
    assert (square.name, square.short) == ("x" * 60, "Oaks")
    with pytest.raises(Refusal, match="up to 60 characters"):
        set_up(Classic, board_toml=board("x" * 61))


def test_only_the_usual_board_is_translated():
    assert [Classic.board(set_up(Classic, board_toml=each)).translatable for each in (None, town())] == [True, False]
