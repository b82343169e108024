"""What a club's game counts for: who is in which place, and whose seat is rated."""

import pytest

from minipoly_server.matches.club import ABANDONED_DAYS, DAY, STALLED_SECONDS, read_outcome
from minipoly_server.matches.hosting import ABSENCE_SECONDS
from minipoly_shared.actions import UseControl
from tests.matches.table import HOST_TOKEN, Table, token_of

MEMBERS = {"Ada": 1, "Bo": 2, "Cy": 3}


def club_table(*names, start=True, **request):
    """Ada is the host. Anyone who is not in MEMBERS is a guest."""
    table = Table("classic", (), club_id="club", hosted=True, **{"seats": ["human"] * len(names), **request})
    for name in names:
        table.join(name, HOST_TOKEN if name == "Ada" else None, [MEMBERS[name]] if name in MEMBERS else [])
    table.fetch_controls(*table.match.people())
    if start:
        table.use(0, "start")
    return table


def result(table):
    return [(each.name, each.place, each.exit) for each in read_outcome(table.change.club_result.document).seats]


def play_until_round(table, number):
    while table.state.round < number:
        table.take_default()


def make_richest(table, seat):
    table.match.game.table.players[seat].cash += 500


def test_the_result_goes_with_the_last_update_and_no_other():
    table = club_table("Ada", "Bo", "Guest", seats=["human"] * 3 + ["computer"])
    table.use(1, "resign")
    assert table.change.club_result is None
    table.use(2, "resign")
    table.use(0, "resign")
    assert result(table) == [
        ("Computer", 1, None),
        *((n, p, "resigned") for p, n in enumerate(["Ada", "Guest", "Bo"], 2)),
    ]
    table.use(0, "rematch")
    assert table.change.club_result is None


@pytest.mark.parametrize(
    ("names", "other_seat", "is_rated"),
    [(["Ada"], "human", True), (["Ada", "Bo"], "computer", True), (["Ada", "Guest"], "computer", False)],
)
def test_the_waiting_room_says_whether_the_game_can_be_rated(names, other_seat, is_rated):
    notice = club_table(*names, seats=["human"] * len(names) + [other_seat], start=False).notice(0)
    assert ("counts for the club's ratings" in notice, "game is not rated" in notice) == (is_rated, not is_rated)


def test_whoever_walks_away_goes_out_then_however_well_the_computer_plays():
    table = club_table("Ada", "Bo", "Cy")
    table.use(1, "autopilot")
    assert "counts this game as lost" in table.notice(1)
    play_until_round(table, 3)
    table.use(2, "resign")
    table.use(0, "resign")
    assert table.state.result.winners == [1]
    assert result(table) == [("Ada", 1, "resigned"), ("Cy", 2, "resigned"), ("Bo", 3, "walked_away")]


def test_whoever_takes_their_seat_back_has_not_walked_away():
    table = club_table("Ada", "Bo")
    table.use(1, "autopilot")
    play_until_round(table, 3)
    table.use(1, "take_back")
    table.use(0, "resign")
    assert result(table) == [("Bo", 1, None), ("Ada", 2, "resigned")]


def test_nobody_wins_by_hurrying_an_opponent_and_resigning():
    table = club_table("Ada", "Bo")
    table.now += 61
    table.use(1, "hurry")
    table.use(1, "resign")
    assert result(table) == [("Ada", 1, None), ("Bo", 2, "resigned")]


def test_a_seat_that_is_removed_or_given_away_is_marked_under_its_first_name():
    table = club_table("Ada", "Bo", "Cy")
    table.use(0, "remove:1")
    admit = table.ask("Di", 2)
    assert "no longer be rated" in table.notice(0)
    table.use(0, admit)
    table.use(2, "resign")
    table.use(0, "resign")
    assert result(table) == [("Bo", 1, "removed"), ("Ada", 2, "resigned"), ("Cy", 3, "removed")]


def test_removing_someone_who_has_already_lost_does_not_spare_them():
    table = club_table("Ada", "Bo", "Cy")
    table.use(1, "resign")
    table.use(2, "autopilot")
    play_until_round(table, 3)
    make_richest(table, 2)
    table.use(0, "remove:1")
    table.use(0, "remove:2")
    table.use(0, "finish")
    assert result(table) == [("Ada", 1, None), ("Cy", 2, "walked_away"), ("Bo", 3, "resigned")]


@pytest.mark.parametrize("control", ["remove:1", "admit"])
@pytest.mark.parametrize("host_is", ["behind", "out"])
def test_a_host_cannot_take_the_seat_of_a_member_who_is_beating_them(control, host_is):
    table = club_table("Ada", "Bo", "Cy")
    admit = table.ask("Di", 1)
    make_richest(table, 1) if host_is == "behind" else table.use(0, "resign")
    assert table.refusal(0, UseControl(id=admit if control == "admit" else control)) == "not_now"
    assert table.reason.startswith("Bo is ahead of you")


def test_without_a_clock_a_leader_who_has_long_held_up_the_game_can_be_removed():
    table = club_table("Ada", "Bo", turn_seconds=0)
    while table.menu.seat != 1:
        table.take_default()
    make_richest(table, 1)
    table.refusal(0, UseControl(id="remove:1"))
    table.now += STALLED_SECONDS + 1
    table.use(0, "remove:1")
    assert table.match.played_by(1) == "computer"


@pytest.mark.parametrize(("days", "marked"), [(7, "removed"), (ABANDONED_DAYS + 1, "walked_away")])
def test_without_a_clock_whoever_never_answers_again_has_walked_away(days, marked):
    table = club_table("Ada", "Bo", turn_seconds=0)
    while table.menu.seat != 1:
        table.take_default()
    table.now += days * DAY
    table.use(0, "remove:1")
    table.use(0, "resign")
    assert {name: how for name, _, how in result(table)}["Bo"] == marked
    assert result(table)[0][0] == ("Bo" if marked == "removed" else "Ada")


def taken_over_by(seat, *names):
    table = club_table(*names, turn_seconds=DAY)
    table.now += ABSENCE_SECONDS + 1
    table.use(seat, "claim_host")
    return table


@pytest.mark.parametrize(("returns", "marked"), [(False, "removed"), (True, None)])
def test_nobody_loses_by_walking_away_because_a_new_host_had_the_computer_stand_in(returns, marked):
    table = taken_over_by(1, "Ada", "Bo")
    table.use(1, "stand_in")
    assert "as lost" not in table.notice(0)
    play_until_round(table, 4)
    if returns:
        table.use(0, "take_back")
    table.use(1, "resign")
    assert result(table) == [("Ada", 1, marked), ("Bo", 2, "resigned")]


def test_a_new_host_cannot_have_the_computer_stand_in_for_a_member_who_is_beating_them():
    table = taken_over_by(1, "Ada", "Bo")
    make_richest(table, 0)
    table.refusal(1, UseControl(id="stand_in"))
    assert table.reason.startswith("Ada is ahead of you")


@pytest.mark.parametrize("control", ["remove:1", "admit", "stand_in"])
def test_a_host_who_is_a_guest_can_replace_a_guest_but_no_member(control):
    table = taken_over_by(2, "Ada", "Bo", "Guest", "Other")
    make_richest(table, 2)
    admit = table.ask("Di", 1)
    table.refusal(2, UseControl(id=admit if control == "admit" else control))
    assert "a guest cannot take" in table.reason
    table.use(2, "remove:3")


def test_someone_who_has_become_the_host_cannot_give_their_own_seat_away():
    table = club_table("Ada", "Bo", "Cy")
    table.use(0, "resign")
    table.refusal(1, UseControl(id=table.ask("Di", 1)))
    assert "their own seat" in table.reason


@pytest.mark.parametrize("start", [False, True])
def test_a_member_who_joins_again_gets_the_same_seat_also_after_a_merge(start):
    table = club_table("Ada", "Bo", seats=["human"] * 3, start=start)
    table.join("Bo again", member_ids=[7, MEMBERS["Bo"]])
    assert table.reply.seat == table.match.seat_of(token_of("Bo")) == 1
    assert table.names == ["Ada", "Bo", None]


def test_a_rematch_stays_in_the_club_and_keeps_its_members_by_either_token():
    table = club_table("Ada", "Bo", "Cy")
    table.use(1, "resign")
    table.use(2, "resign")
    rematch = table.rematch(0)
    rematch.join("Ada", HOST_TOKEN)
    rematch.join("Bob", member_ids=[MEMBERS["Bo"]])
    rematch.join("Cy", token_of("an impostor"))
    assert rematch.match.config.club == table.change.rematch.club == "club"
    assert [each.member for each in rematch.match.progress.occupants.values()] == [1, 2, None]
    assert "Cy is a guest, and is not rated." in rematch.notice(0)
