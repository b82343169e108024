"""Who is offered which control, what they are told, and what happens to a control that arrives late or twice."""

import random
from pathlib import Path

import pytest

from docs.examples import wave
from minipoly_server.matches.actions import KEYS_KEPT
from minipoly_server.matches.controls import registry
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.actions import Chat, Choose, Hurry, UseControl
from tests.matches.table import Table

ALL = ["start", "leave", "resign", "autopilot", "take_back", "hurry", "rematch"]


def three():
    return Table("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3)


def test_before_the_start_one_can_leave_and_with_enough_players_start():
    table = Table("classic", ["Ada"], seats=["human"] * 3)
    assert (table.controls(0), table.notice(0)) == (["leave"], "Waiting for 2 more players.")
    assert (table.refusal(0, UseControl(id="start")), table.reason) == ("not_now", "It takes 2 players to start.")
    table.join("Bo")
    assert (table.controls(0), table.notice(0)) == (["start", "leave"], "Waiting for 1 more player.")


def test_leaving_never_resigns_a_game_that_has_started_meanwhile():
    table = Table(names=["Ada"])
    table.join("Bo")
    assert (table.refusal(0, UseControl(id="leave")), table.reason) == ("not_now", "The game has already started.")


def test_resigning_never_gives_up_a_seat_before_the_start():
    assert Table(names=["Ada"]).refusal(0, UseControl(id="resign")) == "not_now"


def test_autopilot_and_taking_the_seat_back_replace_each_other():
    table = Table()
    assert (table.controls(0), table.notice(0)) == (["autopilot", "resign", "pause", "finish"], "")
    table.use(0, "autopilot")
    assert (table.controls(0), table.notice(0)) == (
        ["take_back", "resign", "pause", "finish"],
        "The computer is playing for you.",
    )
    table.use(0, "take_back")
    assert table.controls(0) == ["autopilot", "resign", "pause", "finish"]


def test_only_players_still_in_can_hurry_and_someone_who_is_out_is_told_so():
    table = three()
    table.use(2, "resign")
    table.now += 60
    assert ["hurry" in table.controls(seat) for seat in range(3)] == [False, True, False]
    assert table.notice(0).startswith("Your time is up.")
    assert table.notice(1) == "Ada is out of time. If you hurry them, the computer plays their seat."
    assert table.notice(2) == "You are out of the game, but you can watch and chat. Ada is out of time."
    for hurry in (UseControl(id="hurry"), Hurry(menu=table.menu.id)):
        assert table.refusal(2, hurry) == "not_now"
        assert table.reason.startswith("You are out of the game")


def test_a_hurry_that_was_meant_for_an_earlier_menu_is_refused():
    table = three()
    table.now += 60
    seen = table.match.seq
    table.take_default()
    table.now += 60
    hurrier = (table.menu.seat + 1) % 3
    assert table.refusal(hurrier, UseControl(id="hurry", seq=seen)) == "not_now"
    assert table.use(hurrier, "hurry", seq=table.match.seq)


def test_chat_does_not_make_a_hurry_stale():
    table = Table()
    table.now += 60
    seen = table.match.seq
    table.act(0, Chat(text="One moment"))
    assert table.use(1, "hurry", seq=seen)["state"]["players"][0]["autopilot"]


def test_players_are_told_of_an_absent_person_for_whom_they_may_have_to_wait():
    table = three()
    assert table.notice(0, absent=[1, 2]).startswith("Bo and Cy are not connected. If their time runs out")
    table.use(1, "autopilot")
    table.use(2, "resign")
    assert table.notice(0, absent=[0, 1, 2]) == ""
    assert Table(turn_seconds=0).notice(0, absent=[1]).endswith("You can wait, or leave and resume later.")


def test_after_the_end_there_is_only_the_rematch():
    table = Table()
    table.use(0, "resign")
    assert (table.controls(0), table.controls(1), table.controls(None)) == (["rematch"], ["rematch"], [])
    table.use(0, "rematch")
    assert (table.controls(1), table.notice(None)) == (["rematch"], "A rematch is on offer.")


@pytest.mark.parametrize("seed", range(10))
def test_a_control_is_accepted_exactly_when_it_is_listed(seed):
    chance = random.Random(seed)
    table = Table("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 4)
    for _ in range(25):
        table.now += chance.choice([0, 60])
        seat = chance.choice([*table.match.progress.occupants])
        offered = table.controls(seat)
        assert {table.refusal(seat, UseControl(id=each)) for each in [*ALL, "fly"] if each not in offered} == {
            "not_now"
        }
        if offered and len(table.match.progress.occupants) > 1:
            assert table.use(seat, chance.choice(offered))["events"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_ordinary_move_changes_nobodys_controls(ruleset):
    """Rooms do not list controls again after such a move, unless a feature yields FollowsMoves, as `undo`'s does."""
    names = ["Ada", "Bo", "Cy"][: RULESETS[ruleset].max_players]
    poor = {"starting_cash": 200, "salary": 0, "round_limit": 60}
    table = Table(ruleset, names, seats=["human"] * len(names), settings=poor)

    def listed():
        seats = (*range(len(names)), None)
        return [({*table.controls(seat)} - {"undo"}, table.notice(seat, absent=[1])) for seat in seats]

    while menu := table.menu:
        before = listed()
        update = table.act(menu.seat, Choose(menu=menu.id, option=menu.options[0].id))
        assert listed() == before or not registry.is_ordinary_move(update["events"])
    assert listed() != before


def test_a_key_belongs_to_its_seat_and_is_not_used_up_by_a_refusal():
    table = Table()
    assert table.refusal(0, UseControl(id="take_back", key="k")) == "not_now"
    assert table.use(0, "autopilot", key="k")
    table.use(0, "take_back")
    assert table.use(0, "autopilot", key="k") is None
    assert table.use(1, "autopilot", key="k")


def test_only_the_latest_keys_are_kept():
    table = Table()
    for number in range(KEYS_KEPT + 1):
        table.act(0, Chat(text="hi", key=str(number)))
    assert table.act(0, Chat(text="hi", key="1")) is None
    assert table.act(0, Chat(text="hi", key="0"))


def test_the_example_in_the_docs_works(monkeypatch):
    monkeypatch.setattr(registry, "FEATURES", [*registry.FEATURES, wave.feature])
    table = three()
    table.use(2, "resign")
    assert ["wave" in table.controls(seat) for seat in range(3)] == [True, True, False]
    assert table.use(1, "wave")["events"][0]["text"] == "Bo waves."
    source = Path(wave.__file__)
    page = (source.parents[1] / "develop" / "controls.md").read_text(encoding="utf-8")
    assert source.read_text(encoding="utf-8").endswith(page.split("```python\n")[1].split("```")[0])
