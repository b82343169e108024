"""Joining, menus and the clock, and the first release's action types. Time is passed in, so nothing here waits."""

import pytest

from minipoly_server.matches.match import Match
from minipoly_shared.actions import Autopilot, Chat, Choose, Hurry, Rematch, Resign, Start
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice
from tests.matches.table import Table, token_of


def test_the_game_starts_in_the_update_that_fills_the_last_seat():
    table = Table(names=["Ada"])
    assert (table.match.state().status, table.match.state().round) == ("waiting", 0)
    update = table.join("Bo")
    assert (update["seq"], update["state"]["status"], update["dice"]["entropy"]) == (2, "playing", "Ada,Bo")


def test_resigning_while_waiting_frees_the_seat_and_voids_the_token():
    table = Table(names=["Ada"])
    table.act(0, Resign())
    assert table.match.seat_of(token_of("Ada")) is None
    assert table.change.vacant
    table.join("Bo")
    assert table.match.seat_of(token_of("Bo")) == 0


def test_anyone_seated_can_start_early_and_seats_keep_their_numbers():
    table = Table("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 5)
    table.act(0, Resign())
    update = table.act(2, Start())
    assert [player["seat"] for player in update["state"]["players"]] == [1, 2]
    assert (update["state"]["turn"], update["dice"]["entropy"]) == (1, "Bo,Cy")


def test_a_game_does_not_start_short_of_players_or_twice():
    assert Table(names=["Ada"]).refusal(0, Start()) == "not_now"
    assert Table().refusal(0, Start()) == "not_now"


def test_a_choice_is_checked_for_its_menu_then_its_seat_then_its_option_then_its_args():
    table = Table()
    menu = table.menu.id
    assert table.refusal(1, Choose(menu="old", option="fly", args={"x": 1})) == "stale_menu"
    assert table.refusal(1, Choose(menu=menu, option="fly", args={"x": 1})) == "not_your_menu"
    assert table.refusal(0, Choose(menu=menu, option="fly", args={"x": 1})) == "unknown_option"
    assert table.refusal(0, Choose(menu=menu, option="roll", args={"x": 1})) == "invalid_request"


def test_chat_and_autopilot_move_neither_the_menu_nor_its_deadline():
    table = Table()
    menu = table.menu
    table.now += 30
    table.act(1, Chat(text="hello"))
    table.act(0, Autopilot(on=True))
    table.act(0, Autopilot(on=False))
    assert table.menu == menu
    assert menu.deadline == 1060


def test_a_third_players_resignation_leaves_the_menu_standing():
    table = Table("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3)
    menu = table.menu
    table.now += 30
    table.act(2, Resign())
    assert (table.menu.id, table.menu.deadline) == (menu.id, menu.deadline)


def test_there_is_no_clock_against_the_computer_unless_asked_for():
    assert Table(names=["Ada"], seats=["human", "computer"]).menu.deadline is None
    assert Table(names=["Ada"], seats=["human", "computer"], turn_seconds=5).menu.deadline == 1005
    assert Table(names=["Ada"], seats=["computer", "human"], turn_seconds=5).menu.deadline is None


def test_hurry_has_the_computer_answer_an_overdue_menu_and_take_the_seat():
    table = Table()
    hurry = Hurry(menu=table.menu.id)
    table.now += 59.9
    assert table.refusal(1, hurry) == "not_now"
    table.now += 0.2
    assert table.refusal(0, hurry) == "not_now"
    update = table.act(1, hurry)
    assert update["events"][0] == {"kind": "choice", "seat": 0, "menu": hurry.menu, "option": "roll", "by": "computer"}
    assert update["state"]["players"][0]["autopilot"]
    assert table.refusal(1, hurry) == "stale_menu"


def test_without_a_clock_nobody_can_be_hurried():
    table = Table(turn_seconds=0)
    table.now += 10**6
    assert table.refusal(1, Hurry(menu=table.menu.id)) == "not_now"


def test_an_overdue_menu_can_still_be_answered():
    table = Table()
    table.now += 10**6
    assert table.take_default()["events"][0]["by"] == "player"


def test_hurrying_alone_carries_a_big_game_to_its_end():
    table = Table("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3, preset="quick")
    while menu := table.menu:
        table.now += 60
        other = next(player.seat for player in table.match.game.still_in() if player.seat != menu.seat)
        table.act(other, Hurry(menu=menu.id))
    assert table.match.state().result.winners


def test_after_ten_menus_in_a_row_a_seat_gets_a_quarter_of_the_time():
    table = Table("classic", preset="quick")
    seconds = []
    for dawdle in ["trade", "cancel"] * 5 + ["mortgage:"] * 2:
        menu = table.menu
        seconds.append(menu.deadline - table.now)
        option = next(each.id for each in menu.options if each.id.startswith(dawdle))
        table.act(0, Choose(menu=menu.id, option=option))
    assert seconds == [60] * 10 + [15] * 2


def test_a_computers_delayed_choice_is_void_once_the_menu_is_answered_or_the_seat_taken_back():
    table = Table()
    menu = table.menu.id
    table.act(0, Autopilot(on=True))
    table.act(0, Autopilot(on=False))
    with pytest.raises(Refusal, match="taken back"):
        table.match.answer_as_computer(menu, Choice("roll"))
    table.act(0, Autopilot(on=True))
    table.take_default()
    with pytest.raises(Refusal, match="not the menu"):
        table.match.answer_as_computer(menu, Choice("roll"))


def test_no_menu_id_is_used_twice():
    table = Table("ten", preset="quick")
    ids = []
    while table.menu:
        ids.append(table.menu.id)
        table.take_default()
    assert len(ids) == len(set(ids)) > 30


def test_after_the_end_only_chat_and_a_rematch_are_left():
    table = Table()
    assert table.refusal(0, Rematch()) == "not_now"
    menu = table.menu.id
    assert table.act(0, Resign())["dice"]["secret"] == table.match.config.secret
    assert table.refusal(0, Choose(menu=menu, option="roll")) == "stale_menu"
    assert [table.refusal(1, action) for action in (Resign(), Start(), Autopilot(on=True))] == ["not_now"] * 3
    assert "dice" not in table.act(0, Chat(text="good game"))


def test_a_rematch_is_for_the_seats_that_played_and_has_its_own_secret():
    table = Table("classic", ["Ada"], seats=["human", "human", "expert"], preset="quick")
    table.act(0, Start())
    table.act(0, Resign())
    code = table.act(0, Rematch())["state"]["next_game"]
    old, new = table.match.config, Match(table.change.rematch).config
    assert (new.code, new.kinds, new.settings) == (code, ["human", "expert"], old.settings)
    assert new.secret != old.secret
    assert table.act(0, Rematch())["state"]["next_game"] == code


def test_setting_the_autopilot_to_what_it_already_is_does_no_harm():
    table = Table()
    seen = [table.act(0, Autopilot(on=on))["state"]["players"][0]["autopilot"] for on in (False, True, True)]
    assert seen == [False, True, True]


def test_a_game_that_started_with_an_empty_seat_says_so_to_a_latecomer():
    table = Table("classic", seats=["human"] * 3)
    table.act(0, Start())
    with pytest.raises(Refusal, match="already started, but you can watch") as refused:
        table.join("Cy")
    assert refused.value.code == "game_full"
