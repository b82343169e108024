"""Who may have a hint, and what it says."""

import pytest

from minipoly_server.computers.hints import advice
from minipoly_server.computers.registry import strategy
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_shared.actions import UseControl
from tests.matches.table import Table, hosted, texts
from tests.support.effort import examples


def alone():
    return Table("mini", ["Ada"], seats=["human", "computer"])


@pytest.mark.parametrize(
    ("ruleset", "settings"), [("ten", {}), ("mini", {}), ("classic", {}), ("classic", {"live": True})]
)
def test_every_hint_is_a_legal_answer_with_one_sentence(ruleset, settings):
    rules, said = RULESETS[ruleset], set()
    for seed in range(examples(6, 2)):
        game = rules.seated(set_up(rules, None, {"round_limit": 60, **settings}), {0: "Ada", 1: "Bo"})
        game.start(dice := SeededDice(seed))
        while menu := game.menu:
            choice, text = advice(game) if menu.seat == 0 else (strategy(ruleset, "computer")(game, menu), None)
            said |= {text.english} if text else set()
            game.choose(choice, dice)
    assert len(said) > 3
    assert all(sentence.endswith(".") and ": " in sentence for sentence in said)
    assert ruleset != "classic" or any(sentence.startswith("Build on") for sentence in said)


def test_a_hint_is_a_notice_until_the_game_moves_on():
    table = alone()
    menu = table.menu.id
    assert texts(table.use(0, "hint")) == ["Ada asks for a hint."]
    assert (table.notice(0), table.menu.id) == ("Roll: there is nothing better to do first.", menu)
    assert table.notice(None) == ""
    table.take_default()
    assert table.notice(0) == ""


def test_there_is_no_hint_for_another_seats_menu():
    table = Table("mini", ["Ada"], seats=["computer", "human"])
    assert table.refusal(1, UseControl(id="hint")) == "not_now"
    assert "waiting for your move" in table.reason


def test_there_is_no_hint_once_a_second_person_has_had_a_seat():
    together, removed, left = (
        Table(),
        hosted("mini", ["Bo"], start=True),
        hosted("classic", ["Bo"], seats=["human", "human", "computer"]),
    )
    removed.use(0, "remove:1")
    left.use(1, "leave")
    left.use(0, "start")
    admitted = hosted("mini", [], start=True, seats=["human", "computer"])
    assert "hint" in admitted.controls(0)
    admitted.use(0, admitted.ask("Bo", 1))
    admitted.use(0, "remove:1")
    for table in (together, removed, left, admitted):
        assert table.refusal(0, UseControl(id="hint")) == "not_now"
        assert "only ever had one person" in table.reason
