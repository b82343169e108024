"""What the host can do, and who the host is."""

import pytest

from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.actions import Chat, Start, UseControl
from tests.matches.table import HOST_TOKEN, Table, hosted, texts, token_of

NEW_PHONE = "the-token-on-the-new-phone"


class TestBeforeTheStart:
    def test_a_full_table_waits_for_the_host(self):
        table = hosted()
        assert (table.state.status, table.notice(1)) == ("waiting", "Ada is the host, and starts the game.")
        assert (table.refusal(1, Start()), table.reason) == ("not_now", "Only the host can do that.")
        assert table.refused_join("Di") == "Every seat is taken, but you can watch."
        assert table.use(0, "start")["state"]["status"] == "playing"

    def test_a_guest_on_a_new_device_is_told_how_to_get_their_seat_back(self):
        table = hosted(seats=["human"] * 4)
        assert "have the host remove that seat" in table.refused_join("bo", NEW_PHONE)
        assert table.refused_join("Ada", NEW_PHONE).endswith("choose another name.")

    def test_a_host_need_not_play(self):
        table = Table(hosted=True)
        assert table.match.seat_of(HOST_TOKEN) == NO_SEAT
        assert "leave" not in table.controls(NO_SEAT)
        assert texts(table.act(NO_SEAT, Chat(text="ready?"))) == ["The host: ready?"]
        assert "host" not in table.use(NO_SEAT, "start")["state"]
        assert table.controls(NO_SEAT) == ["mute:0", "remove:0", "mute:1", "remove:1", "spectator_chat:on"]

    def test_seats_are_added_swapped_and_taken_away_round_the_people(self):
        table = hosted(guests=["Bo"], seats=["human", "computer", "human"])
        for control, names in [
            ("add:expert", ["Ada", "Computer", "Bo", "Expert"]),
            ("add:computer", ["Ada", "Computer", "Bo", "Expert", "Computer 2"]),
            ("remove:1", ["Ada", None, "Bo", "Expert", "Computer 2"]),
            ("drop_seat", ["Ada", "Computer 2", "Bo", "Expert"]),
            ("add:human", ["Ada", "Computer 2", "Bo", "Expert", None]),
            ("fill:expert", ["Ada", "Computer 2", "Bo", "Expert", "Expert 2"]),
        ]:
            assert [seat["name"] for seat in table.use(0, control)["setup"]["seats"]] == table.names == names
        kinds = [player["kind"] for player in table.use(0, "start")["state"]["players"]]
        assert kinds == ["human", "computer", "human", "expert", "expert"]

    def test_a_computer_is_not_given_a_persons_name(self):
        table = hosted(guests=["computer"])
        assert texts(table.use(0, "add:computer")) == ["Computer 2 joins the game."]

    def test_someone_who_is_removed_frees_the_seat_and_leaves_no_entropy(self):
        table = hosted()
        table.use(0, "remove:1")
        assert table.match.seat_of(token_of("Bo")) is None
        table.join("Di")
        assert table.use(0, "start")["dice"]["entropy"] == "Ada,Di,Cy"

    def test_removing_is_refused_if_the_seat_has_changed_hands(self):
        table = hosted()
        seen = table.match.seq
        table.use(1, "leave")
        table.join("Di")
        assert table.refusal(0, UseControl(id="remove:1", seq=seen)) == "not_now"

    def test_everyone_is_told_of_new_house_rules_and_the_game_has_them(self):
        table = hosted("ten", ["Bo"], preset="original")
        update = table.use(0, "house_rules", args={"starting_cash": 300, "railroad_rent": 70, "cash_target": 900})
        assert texts(update) == [
            "The host changes the house rules. Starting cash: 300. Railroad rent: 70. Cash target: 900."
        ]
        assert update["setup"]["summary"].endswith("Cash target: 900. 60 seconds for each choice.")
        assert [player["cash"] for player in update["state"]["players"]] == [300, 300]
        assert [70] in [square.get("rents") for square in update["board"]["squares"]]
        assert [70] in [square.rents for square in table.match.board.squares]

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_the_form_has_every_setting_and_starts_from_the_games_own(self, ruleset):
        table = hosted(ruleset, ["Bo"], settings={"salary": 123})
        before = table.match.config.settings
        assert table.use(0, "house_rules")["setup"]["settings"] == before

    def test_switches_are_one_field(self):
        update = hosted().use(0, "house_rules", args={"switches": ["free_parking_pot"]})
        assert (update["setup"]["settings"]["auctions"], update["setup"]["settings"]["free_parking_pot"]) == (
            False,
            True,
        )

    def test_rules_that_contradict_each_other_are_refused(self):
        table = hosted("mini", ["Bo"])
        assert table.refusal(0, UseControl(id="house_rules", args={"starting_cash": 1500})) == "invalid_request"
        assert "must be at least the starting cash of $1500" in table.reason

    def test_the_clocks_can_be_changed(self):
        table = hosted()
        assert texts(table.use(0, "clocks", args={"seconds": 120, "minutes": 90})) == [
            "The host sets the clocks. 2 minutes for each choice. A time limit of 90 minutes."
        ]
        state = table.use(0, "start")["state"]
        assert (state["menu"]["deadline"], state["ends_at"]) == (1120, 6400)


class TestGuests:
    def test_after_the_start_a_computer_plays_a_removed_seat(self):
        table = hosted(start=True)
        bo = table.use(0, "remove:1")["state"]["players"][1]
        assert (bo["kind"], bo["played_by"], bo["autopilot"]) == ("human", "computer", True)
        assert (table.match.seat_of(token_of("Bo")), table.match.computer_role(1)) == (None, "computer")

    def test_a_muted_guest_is_told_so_and_still_plays(self):
        table = hosted(start=True)
        table.use(0, "mute:1")
        assert (table.refusal(1, Chat(text="hi")), table.notice(1)) == ("not_now", "The host has muted you.")
        assert table.use(1, "pause")
        table.use(0, "unmute:1")
        assert texts(table.act(1, Chat(text="hi"))) == ["hi"]

    def test_spectators_chat_under_a_name_once_the_host_says(self):
        table = hosted()
        assert table.refusal(None, Chat(text="hi", name="Di")) == "not_a_player"
        assert table.use(0, "spectator_chat:on")["state"]["spectator_chat"]
        assert table.refusal(None, Chat(text="hi")) == "invalid_request"
        assert table.refusal(None, Chat(text="hi", name="ADA")) == "name_taken"
        assert table.refusal(None, Start()) == "not_a_player"
        assert texts(table.act(None, Chat(text="hi", name="Di", key="k"))) == ["Di (watching): hi"]
        assert table.act(None, Chat(text="hi", name="Di", key="k")) is None


class TestLettingIn:
    def test_a_guest_gets_their_seat_back_on_a_new_device(self):
        table = hosted(start=True)
        asked = table.join("Bo", NEW_PHONE, seat=1)
        code = table.reply.code
        assert f"Let Bo in (code {code})" in [control.label for control in table.message(0).controls]
        assert table.notice(0, connected=[0, 1]) == "Someone asks to come back as Bo. Bo is still connected."
        assert table.notice(0, connected=[0]) == "Someone asks to come back as Bo."
        assert texts(asked) == ["Someone asks the host for the seat of Bo."]
        assert (table.join("Bo", NEW_PHONE, seat=1), table.reply.code) == (None, code)
        assert table.match.seat_of(NEW_PHONE) is None
        assert table.refusal(2, UseControl(id=f"admit:{code}")) == "not_now"
        assert texts(table.use(0, f"admit:{code}")) == ["The host lets Bo back in, on another device."]
        assert (table.match.seat_of(NEW_PHONE), table.match.seat_of(token_of("Bo"))) == (1, None)
        assert (table.join("Bo", NEW_PHONE, seat=1), table.reply.seat) == (None, 1)

    def test_a_late_friend_takes_over_a_computer_with_a_whole_clock(self):
        table = hosted(guests=["Bo"], seats=["computer", "human", "human"])
        table.use(1, "start")
        state = table.use(1, table.ask("Di", 0))["state"]
        assert [state["players"][0][field] for field in ("name", "kind", "played_by")] == ["Di", "computer", "human"]
        assert (state["menu"]["deadline"], state["menu"]["waiting"]) == (1060, "Waiting for Di.")
        assert table.match.computer_to_move() is None

    def test_a_request_stands_until_it_is_answered_or_expires(self):
        table = hosted(start=True)
        table.use(0, table.ask("Di", 1).replace("admit", "turn_away"))
        assert table.refused_join("Di", seat=1) == "The host did not let you in."
        seen, admit = table.match.seq, table.ask("Ed", 1)
        assert table.refusal(0, UseControl(id=admit, seq=seen)) == "not_now"
        table.now += 300
        assert admit not in table.controls(0)
        assert "did not answer in time" in table.refused_join("Ed", seat=1)

    def test_a_stranger_who_keeps_asking_does_not_crowd_out_a_friend(self):
        table = hosted(start=True)
        strangers = [table.ask("Bo", 1, token_of(f"stranger {n}"), origin="far") for n in range(2)]
        assert "Too many requests" in table.refused_join("Bo", token_of("once more"), origin="far", seat=1)
        friend = table.ask("Bo", 1, NEW_PHONE, origin="near")
        assert {*strangers, friend} <= {*table.controls(0)}
        assert table.notice(0, connected=[0]) == "Someone asks to come back as Bo."
        table.use(0, friend)
        assert table.match.seat_of(NEW_PHONE) == 1
        assert table.refused_join("Bo", token_of("stranger 0"), seat=1) == "The host did not let you in."

    def test_requests_from_many_addresses_do_not_pile_up(self):
        table = hosted(start=True)
        for n in range(8):
            table.ask(f"Di {n}", 1, origin=str(n))
        assert "Too many requests" in table.refused_join("Ed", seat=1)
        table.now += 300
        table.ask("Ed", 1)
        assert len(table.match.hosting.requests) == 1

    def test_a_key_answers_a_request_only_while_there_is_no_other(self):
        def keys():
            return {control.id: control.shortcut for control in table.message(0).controls if control.shortcut}

        table = hosted(start=True)
        admit = table.ask("Di", 1)
        assert keys() == {admit: "i", admit.replace("admit", "turn_away"): "t"}
        table.join("Ed", seat=2)
        assert keys() == {}

    def test_what_cannot_be_asked_for(self):
        table = hosted()
        assert "only in a running game that has a host" in table.refused_join("Di", seat=1)
        assert "only in a running game that has a host" in Table().refused_join("Di", seat=1)
        table.use(0, "start")
        table.use(2, "resign")
        assert "cannot be given away" in table.refused_join("Di", seat=0)
        assert "Nobody who is still in" in table.refused_join("Di", seat=2)
        assert "Nobody who is still in" in table.refused_join("Di", seat=99)
        assert "already called Ada" in table.refused_join("Ada", NEW_PHONE, seat=1)


class TestTheRole:
    @pytest.mark.parametrize(("start", "going"), [(False, "leave"), (True, "resign")])
    def test_it_passes_over_a_client_without_controls(self, start, going):
        table = hosted(start=start)
        table.match.progress.occupants[1].uses_controls = False
        update = table.use(0, going)
        assert (update["state"]["host"], texts(update)[-1]) == (2, "Cy is now the host.")
        assert "remove:1" in table.controls(2)

    def test_with_nobody_to_inherit_it_anyone_may_start(self):
        table = Table("classic", ["Bo", "Cy"], hosted=True, seats=["human"] * 3)
        table.join("Ada", HOST_TOKEN)
        assert "host" not in table.use(2, "leave")["state"]
        assert "claim_host" in table.controls(0)
        assert table.act(0, Start())

    def test_it_can_be_claimed_after_two_minutes_and_the_creator_takes_it_back(self):
        table = hosted(start=True)
        table.now += 119
        assert table.refusal(1, UseControl(id="claim_host")) == "not_now"
        table.now += 1
        assert table.use(1, "claim_host")["state"]["host"] == 1
        assert {"remove:0", "mute:0", "remove:1"}.isdisjoint(table.controls(1))
        assert "claim_host" not in table.controls(2)
        assert texts(table.use(0, "mute:2")) == ["The host mutes Cy.", "Ada is now the host."]
        assert "mute:2" not in table.controls(1)

    def test_a_game_with_no_clock_goes_on_without_the_creator(self):
        table = hosted(start=True, turn_seconds=0)
        assert "stand_in" not in table.controls(0) + table.controls(1)
        table.now += 120
        table.use(1, "claim_host")
        assert "stand_in" not in table.controls(2)
        assert texts(table.use(1, "stand_in")) == ["Ada is on autopilot."]
        assert (table.match.computer_to_move(), "stand_in" in table.controls(1)) == ("autopilot", False)
        assert table.use(0, "take_back")["state"]["host"] == 0

    def test_a_table_can_finish_without_a_creator_who_has_gone(self):
        table = hosted(start=True)
        table.use(0, "autopilot")
        table.use(1, "finish")
        table.use(2, "agree")
        table.now += 120
        assert table.notice(1).endswith("Finishing now needs the agreement of Ada. The host is away, and is needed.")
        assert table.use(1, "claim_host")["state"]["result"]["reason"] == "agreed"

    def test_a_new_host_is_shown_how_to_finish_without_the_creator(self):
        table = hosted(guests=["Bo"], start=True, turn_seconds=0)
        table.now += 120
        table.use(1, "claim_host")
        table.use(1, "finish")
        assert [control.id for control in table.message(1).controls if control.urgent] == ["stand_in"]
        assert table.use(1, "stand_in")["state"]["result"]["reason"] == "agreed"

    def test_a_creator_who_is_back_has_a_vote_again(self):
        table = hosted(start=True)
        table.now += 120
        table.use(1, "claim_host")
        table.use(1, "stand_in")
        table.use(1, "finish")
        table.use(0, "take_back")
        assert table.use(2, "agree")["state"]["status"] == "playing"

    def test_a_creator_who_has_left_the_table_can_still_take_it_back(self):
        table = hosted()
        table.use(0, "leave")
        assert texts(table.use(NO_SEAT, "claim_host")) == ["Whoever made this game is the host again."]
        assert "start" not in table.controls(1)
