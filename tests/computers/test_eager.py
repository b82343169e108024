"""The `computer` of the small games."""

import pytest

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.ten import Ten
from tests.rules.position import Position


@pytest.fixture(params=["computer", "autopilot"])
def pick(request):
    return lambda position: strategy(position.game.id, request.param)(position.game, position.menu).option


@pytest.mark.parametrize(("rules", "die"), [(Ten, 3), (Mini, 1)])
def test_it_buys_with_its_last_dollar(pick, rules, die):
    assert pick(Position(rules, cash=[60]).choose("roll", dice=[die])) == "buy"


def test_it_renovates_with_its_last_dollar(pick):
    assert pick(Position(Ten, cash=[50], ownership=1).choose("roll", dice=[1])) == "renovate"


def test_it_sells_its_cheapest_property_first_and_of_equals_the_lowest(pick):
    game = Position(Ten, cash=[0], positions=[6], ownership=112_010_013, settings={"railroad_rent": 99})
    game.choose("roll", dice=[1])
    sold = []
    while game.menu.seat == 0:
        sold.append(pick(game))
        game.choose(sold[-1])
    assert sold == ["sell:1", "sell:8", "sell:9", "sell:5", "sell:2"]
