"""Every sentence that could be a turning point is true of its roll."""

import re

import pytest

from minipoly_server.review import moments
from tests.review.games import played

GAMES = {
    "ten": lambda: played("ten", "at_random", "expert", round_limit=60),
    "mini": lambda: played("mini", "eager", "computer", seed=2),
    "classic": lambda: played("classic", "at_random", "computer", "hoarder", round_limit=70, seed=1),
}


def outcome(game, seq):
    """The events of that update, and of the debts and the throw for luck that it led to."""
    events = []
    for update in game.updates[seq - 1 :]:
        events += update.events
        menu = update.state.menu
        if not menu or not (menu.kind == "debt" or "luck" in menu.prompt):
            break
    return events


def receipts(events, seat):
    """Cash that was raised for a debt is no gain."""
    payments = [each for each in events if each["kind"] == "payment" and each["reason"] not in ("mortgage", "sale")]
    paid = [-each["amount"] for each in payments if each["payer"] == seat]
    return paid + [each["amount"] for each in payments if each["payee"] == seat]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_roll_is_told_with_the_square_that_it_led_to_and_the_money_that_it_brought(monkeypatch, ruleset):
    monkeypatch.setattr(moments, "MOST_MOMENTS", 10**6)
    monkeypatch.setattr(moments, "LEAST_SWING", 0)
    game = GAMES[ruleset]()
    squares = game.plan.rules.board(game.plan.setup).squares
    arrivals = [each for each in game.review().moments if re.search("landed on|reached", each.text)]
    assert len(arrivals) > 10
    for moment in arrivals:
        events = outcome(game, moment.seq)
        move = [each for each in events if each["kind"] == "move"][-1]
        changes = receipts(events, move["seat"])
        assert f" {squares[move['to']].name}, " in moment.text
        assert "Jail Time" not in moment.text
        if "nothing to pay" in moment.text:
            assert changes == []
        elif "reached" in moment.text:
            gain = sum(changes)
            told = f"${gain} richer." if gain > 0 else f"${-gain} poorer." if gain else "no richer and no poorer."
            assert moment.text.endswith(told)
