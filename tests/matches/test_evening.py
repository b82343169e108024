"""Pauses, finishing early, the time limit and who goes first."""

import pytest

from minipoly_server.matches.hosting import NO_SEAT
from minipoly_shared.actions import Choose, Hurry, UseControl
from tests.matches.table import Table, hosted, texts


def play_round(table):
    this_round = table.state.round
    while table.menu and table.state.round == this_round:
        update = table.take_default()
    return update


class TestPause:
    def test_it_stops_the_clock_and_keeps_the_menu(self):
        table = hosted(start=True, minutes=10)
        menu_id = table.menu.id
        table.now += 20
        state = table.use(1, "pause")["state"]
        assert (state["paused"], state["menu"]["id"], state["menu"]["deadline"]) == (True, menu_id, None)
        table.now += 3600
        assert table.refusal(1, Hurry(menu=menu_id)) == "not_now"
        state = table.use(2, "resume")["state"]
        assert (state["menu"]["id"], state["menu"]["deadline"] - table.now) == (menu_id, 40)
        assert (state["paused"], state["ends_at"] - table.now) == (False, 580)

    def test_a_person_may_still_choose_and_the_next_clock_starts_on_resuming(self):
        table = hosted(start=True)
        table.use(0, "pause")
        table.now += 500
        assert table.take_default()["state"]["paused"]
        table.now += 500
        assert table.use(0, "resume")["state"]["menu"]["deadline"] == table.now + 60

    def test_computers_wait(self):
        table = Table(names=["Ada"], seats=["computer", "human"])
        table.use(1, "pause")
        assert table.match.computer_to_move() is None
        table.use(1, "resume")
        assert table.match.computer_to_move() == "computer"

    def test_one_person_cannot_keep_pausing(self):
        table = hosted(start=True)
        for _ in range(3):
            table.use(1, "pause")
            table.use(0, "resume")
        assert table.refusal(1, UseControl(id="pause")) == "not_now"
        assert "pause" in table.controls(2)
        play_round(table)
        assert "pause" in table.controls(1)

    def test_it_ends_when_nobody_is_left_to_end_it(self):
        table = Table("classic", ["Ada"], seats=["human", "computer", "computer"])
        table.use(0, "pause")
        assert not table.use(0, "resign")["state"]["paused"]


class TestFinishingNow:
    def test_the_richest_wins_once_all_agree(self):
        table = hosted(start=True)
        table.match.game.table.players[2].cash += 1
        menu_id = table.menu.id
        table.use(1, "finish")
        table.use(0, "agree")
        assert (table.menu.id, table.notice(0)) == (menu_id, "Finishing now needs the agreement of Cy.")
        update = table.use(2, "agree")
        assert (update["state"]["result"]["winners"], update["state"]["result"]["reason"]) == ([2], "agreed")
        assert update["dice"]["secret"]

    def test_computers_and_those_who_are_out_have_no_vote(self):
        table = hosted(guests=["Bo"], seats=["human", "human", "computer"], start=True)
        table.use(1, "resign")
        assert table.refusal(1, UseControl(id="finish")) == "not_now"
        assert table.use(0, "finish")["state"]["status"] == "finished"

    def test_an_agreement_is_not_taken_for_a_later_vote(self):
        table = hosted(start=True)
        seen = table.use(0, "finish")["seq"]
        table.use(1, "disagree")
        assert table.refusal(2, UseControl(id="agree")) == "not_now"
        table.use(1, "finish")
        assert table.refusal(2, UseControl(id="agree", seq=seen)) == "not_now"

    def test_a_vote_lapses_after_the_next_round(self):
        table = hosted(start=True)
        table.use(0, "finish")
        play_round(table)
        assert "agree" in table.controls(1)
        assert texts(play_round(table))[-1] == "The proposal to finish has lapsed."

    @pytest.mark.parametrize(("option", "status"), [("agree", "finished"), ("disagree", "playing")])
    def test_a_client_without_controls_gets_it_as_a_menu(self, option, status):
        table = Table()
        menu = table.use(0, "finish")["state"]["menu"]
        assert (menu["seat"], menu["kind"], menu["default"]) == (1, "vote", "disagree")
        update = table.act(1, Choose(menu=menu["id"], option=option))
        assert (update["events"][0]["kind"], update["state"]["status"]) == ("choice", status)
        assert table.menu is None or (table.menu.seat, table.menu.kind) == (0, "roll")

    def test_hurrying_that_menu_casts_no_vote(self):
        table = Table()
        table.use(0, "finish")
        table.now += 60
        assert table.use(0, "hurry")["state"]["menu"]["kind"] == "roll"
        assert "agree" in table.controls(1)


class TestTimeLimit:
    def test_the_round_in_progress_is_the_last_and_everyone_is_warned(self):
        table = hosted(start=True, minutes=10, turn_seconds=0)
        play_round(table)
        table.now += 599
        assert table.notice(None) == "The last round comes within five minutes."
        table.now += 1
        warning = "Time is up: this round is the last, and then the richest wins."
        assert table.notice(None) == warning
        assert texts(table.take_default())[-1] == warning
        assert table.state.last_round
        state = play_round(table)["state"]
        assert (state["round"], state["result"]["reason"]) == (2, "time_limit")

    def test_it_holds_if_the_first_move_afterwards_ends_the_round(self):
        table = Table(minutes=1, settings={"starting_cash": 90})
        table.take_default()
        while table.menu.seat == 0:
            table.take_default()
        table.now += 60
        assert play_round(table)["state"]["round"] == 1


def test_the_dice_pick_who_goes_first_and_every_round_begins_there():
    firsts = set()
    while len(firsts) < 3:
        table = Table(
            "classic",
            ["Ada", "Bo", "Cy"],
            hosted=True,
            seats=["human"] * 3,
            order="random",
            preset="quick",
            settings={"round_limit": 2},
        )
        drawn = table.use(NO_SEAT, "start")["events"][0]
        first = table.state.turn
        assert (drawn["sides"], drawn["dice"]) == (3, [first + 1])
        turns = []
        while table.menu:
            turns.append((table.state.round, table.state.turn))
            table.take_default()
        assert [*dict.fromkeys(turns)] == [(number, (first + place) % 3) for number in (1, 2) for place in range(3)]
        firsts.add(first)
