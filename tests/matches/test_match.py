"""The table's own rules: seats, the clock and the rematch. Time is passed in, so nothing here waits."""

import json
from copy import deepcopy
from dataclasses import replace

import pytest
from minipoly_server.rooms.founding import new_game
from minipoly_server.rooms.match import Match

from minipoly_shared.actions import Autopilot, Chat, Choose, Hurry, Rematch, Resign, Start
from minipoly_shared.errors import Refusal
from minipoly_shared.games import NewGame
from minipoly_shared.menu import Choice


class Sitting:
    """A match that is stored and loaded again after every update."""

    def __init__(self, ruleset="mini", names=("Ada", "Bo"), **request):
        self.now = 1000
        self.stored = new_game(NewGame(ruleset=ruleset, **request), self.now)
        self.match = Match(self.stored)
        for name in names:
            self.join(name)

    def join(self, name):
        return self._seal(self.match.join(name, f"token of {name}", entropy=name))

    def act(self, seat, action):
        return self._seal(self.match.act(seat, action, self.now))

    def refusal(self, seat, action):
        before = deepcopy(self.match.state())
        with pytest.raises(Refusal) as refused:
            self.match.act(seat, action, self.now)
        assert self.match.state() == before
        return refused.value.code

    def take_default(self):
        return self.act(self.menu.seat, Choose(menu=self.menu.id, option=self.menu.default))

    @property
    def menu(self):
        return self.match.state().menu

    def _seal(self, events):
        self.change = change = self.match.seal(events, self.now)
        self.stored = replace(self.stored, seq=change.seq, status=change.status, state=change.state)
        self.match = Match(self.stored)
        return json.loads(change.update)


def test_the_game_starts_in_the_update_that_fills_the_last_seat():
    sitting = Sitting(names=["Ada"])
    assert (sitting.match.state().status, sitting.match.state().round) == ("waiting", 0)
    update = sitting.join("Bo")
    assert (update["seq"], update["state"]["status"], update["dice"]["entropy"]) == (2, "playing", "Ada,Bo")


def test_resigning_while_waiting_frees_the_seat_and_voids_the_token():
    sitting = Sitting(names=["Ada"])
    sitting.act(0, Resign())
    assert sitting.match.seat_of("token of Ada") is None
    assert sitting.change.vacant
    sitting.join("Bo")
    assert sitting.match.seat_of("token of Bo") == 0


def test_anyone_seated_can_start_early_and_seats_keep_their_numbers():
    sitting = Sitting("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 5)
    sitting.act(0, Resign())
    update = sitting.act(2, Start())
    assert [player["seat"] for player in update["state"]["players"]] == [1, 2]
    assert (update["state"]["turn"], update["dice"]["entropy"]) == (1, "Bo,Cy")


def test_a_game_does_not_start_short_of_players_or_twice():
    assert Sitting(names=["Ada"]).refusal(0, Start()) == "not_now"
    assert Sitting().refusal(0, Start()) == "not_now"


def test_a_choice_is_checked_for_its_menu_then_its_seat_then_its_option_then_its_args():
    sitting = Sitting()
    menu = sitting.menu.id
    assert sitting.refusal(1, Choose(menu="old", option="fly", args={"x": 1})) == "stale_menu"
    assert sitting.refusal(1, Choose(menu=menu, option="fly", args={"x": 1})) == "not_your_menu"
    assert sitting.refusal(0, Choose(menu=menu, option="fly", args={"x": 1})) == "unknown_option"
    assert sitting.refusal(0, Choose(menu=menu, option="roll", args={"x": 1})) == "invalid_request"


def test_chat_and_autopilot_move_neither_the_menu_nor_its_deadline():
    sitting = Sitting()
    menu = sitting.menu
    sitting.now += 30
    sitting.act(1, Chat(text="hello"))
    sitting.act(0, Autopilot(on=True))
    sitting.act(0, Autopilot(on=False))
    assert sitting.menu == menu
    assert menu.deadline == 1060


def test_a_third_players_resignation_leaves_the_menu_standing():
    sitting = Sitting("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3)
    menu = sitting.menu
    sitting.now += 30
    sitting.act(2, Resign())
    assert (sitting.menu.id, sitting.menu.deadline) == (menu.id, menu.deadline)


def test_there_is_no_clock_against_the_computer_unless_asked_for():
    assert Sitting(names=["Ada"], seats=["human", "computer"]).menu.deadline is None
    assert Sitting(names=["Ada"], seats=["human", "computer"], turn_seconds=5).menu.deadline == 1005
    assert Sitting(names=["Ada"], seats=["computer", "human"], turn_seconds=5).menu.deadline is None


def test_hurry_has_the_computer_answer_an_overdue_menu_and_take_the_seat():
    sitting = Sitting()
    hurry = Hurry(menu=sitting.menu.id)
    sitting.now += 59.9
    assert sitting.refusal(1, hurry) == "not_now"
    sitting.now += 0.2
    assert sitting.refusal(0, hurry) == "not_now"
    update = sitting.act(1, hurry)
    assert update["events"][0] == {"kind": "choice", "seat": 0, "menu": hurry.menu, "option": "roll", "by": "computer"}
    assert update["state"]["players"][0]["autopilot"]
    assert sitting.refusal(1, hurry) == "stale_menu"


def test_without_a_clock_nobody_can_be_hurried():
    sitting = Sitting(turn_seconds=0)
    sitting.now += 10**6
    assert sitting.refusal(1, Hurry(menu=sitting.menu.id)) == "not_now"


def test_an_overdue_menu_can_still_be_answered():
    sitting = Sitting()
    sitting.now += 10**6
    assert sitting.take_default()["events"][0]["by"] == "player"


def test_hurrying_alone_carries_a_big_game_to_its_end():
    sitting = Sitting("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3, preset="quick")
    while menu := sitting.menu:
        sitting.now += 60
        sitting.act((menu.seat + 1) % 3, Hurry(menu=menu.id))
    assert sitting.match.state().result.winners


def test_after_ten_menus_in_a_row_a_seat_gets_a_quarter_of_the_time():
    sitting = Sitting("classic", preset="quick")
    seconds = []
    for dawdle in ["trade", "cancel"] * 5 + ["mortgage:"] * 2:
        menu = sitting.menu
        seconds.append(menu.deadline - sitting.now)
        option = next(each.id for each in menu.options if each.id.startswith(dawdle))
        sitting.act(0, Choose(menu=menu.id, option=option))
    assert seconds == [60] * 10 + [15] * 2


def test_a_computers_delayed_choice_is_void_once_the_menu_is_answered_or_the_seat_taken_back():
    sitting = Sitting()
    menu = sitting.menu.id
    sitting.act(0, Autopilot(on=True))
    sitting.act(0, Autopilot(on=False))
    with pytest.raises(Refusal, match="taken back"):
        sitting.match.answer_as_computer(menu, Choice("roll"))
    sitting.act(0, Autopilot(on=True))
    sitting.take_default()
    with pytest.raises(Refusal, match="not the menu"):
        sitting.match.answer_as_computer(menu, Choice("roll"))


def test_no_menu_id_is_used_twice():
    sitting = Sitting("ten", preset="quick")
    ids = []
    while sitting.menu:
        ids.append(sitting.menu.id)
        sitting.take_default()
    assert len(ids) == len(set(ids)) > 30


def test_after_the_end_only_chat_and_a_rematch_are_left():
    sitting = Sitting()
    assert sitting.refusal(0, Rematch()) == "not_now"
    menu = sitting.menu.id
    assert sitting.act(0, Resign())["dice"]["secret"] == sitting.match.terms.secret
    assert sitting.refusal(0, Choose(menu=menu, option="roll")) == "stale_menu"
    assert [sitting.refusal(1, action) for action in (Resign(), Start(), Autopilot(on=True))] == ["not_now"] * 3
    assert "dice" not in sitting.act(0, Chat(text="good game"))


def test_a_rematch_is_for_the_seats_that_played_and_has_its_own_secret():
    sitting = Sitting("classic", ["Ada"], seats=["human", "human", "expert"], preset="quick")
    sitting.act(0, Start())
    sitting.act(0, Resign())
    code = sitting.act(0, Rematch())["state"]["next_game"]
    old, new = sitting.match.terms, Match(sitting.change.rematch).terms
    assert (new.code, new.kinds, new.settings) == (code, ["human", "expert"], old.settings)
    assert new.secret != old.secret
    assert sitting.act(0, Rematch())["state"]["next_game"] == code
    assert sitting.change.rematch is None
