"""A hosted rematch."""

import pytest

from minipoly_server.matches.hosting import NO_SEAT
from tests.matches.table import HOST_TOKEN, hosted, token_of

NEW, NEWER = "a-token-for-the-rematch", "a-token-for-a-second-device"


@pytest.fixture
def finished():
    """Ada, the host, has won."""
    table = hosted(start=True)
    table.use(0, "mute:2")
    table.use(1, "resign")
    table.use(2, "resign")
    return table


def test_everyone_keeps_their_seat_and_the_host_the_role(finished):
    table = finished.rematch(1)
    assert table.refused_join("Di") == "The seats are kept for Ada, Bo and Cy, but you can watch."
    table.join("Cy")
    table.join("Robert", NEW, previous_token=token_of("Bo"))
    update = table.join("Ada", NEWER, previous_token=HOST_TOKEN)
    assert (table.names, update["state"]["status"], update["state"]["host"]) == (["Ada", "Robert", "Cy"], "waiting", 0)
    assert table.match.seat_of(HOST_TOKEN) == table.match.seat_of(NEWER) == 0
    assert {"start", "house_rules", "unmute:2"} <= {*table.controls(0)}


def test_a_second_device_shares_the_seat_even_after_the_start(finished):
    table = finished.rematch(0)
    table.join("Ada", HOST_TOKEN)
    table.join("Bo", NEW, previous_token=token_of("Bo"))
    table.use(0, "start")
    table.join("Bob", NEWER, previous_token=token_of("Bo"))
    assert (table.reply.seat, table.reply.entropy_unused, table.match.seat_of(NEW)) == (1, True, 1)
    table.use(0, "remove:1")
    assert table.match.seat_of(NEW) is table.match.seat_of(NEWER) is None
    assert "already started" in table.refused_join("Bo", previous_token=token_of("Bo"))


def test_a_name_takes_the_seat_but_not_the_role_and_yields_to_the_token(finished):
    table = finished.rematch(0)
    table.join("ada", NEW)
    assert (table.reply.seat, "house_rules" in table.controls(0)) == (0, False)
    table.join("Bo", NEWER)
    table.use(NO_SEAT, "remove:1")
    assert "kept for Bo and Cy" in table.refused_join("Di")
    table.join("Ada", HOST_TOKEN)
    assert (table.state.host, table.match.seat_of(NEW)) == (0, None)


def test_a_role_that_had_passed_on_stays_where_it_was_until_the_creator_is_back():
    table = hosted(start=True)
    table.use(0, "resign")
    table.use(2, "resign")
    table = table.rematch(2)
    assert table.join("Bo")["state"]["host"] == 1
    table.join("Ada", HOST_TOKEN)
    assert table.use(0, "start")["state"]["host"] == 0


def test_seats_are_kept_for_whoever_played_them_last():
    table = hosted(guests=["Bo"], seats=["human", "human", "expert"], start=True)
    table.use(0, "remove:1")
    table.use(0, table.ask("Di", 2))
    table.use(0, "finish")
    table.use(2, "agree")
    seats = table.rematch(0).match.describe("").seats
    assert [(seat.kind, seat.kept_for) for seat in seats] == [("human", "Ada"), ("computer", None), ("human", "Di")]


def test_one_kept_seat_is_told_in_the_singular(finished):
    table = finished.rematch(0)
    table.join("Bo")
    assert table.notice(1).startswith("Seats are kept for Ada and Cy.")
    table.join("Cy")
    assert table.notice(1).startswith("A seat is kept for Ada.")


def test_the_score_runs_through_the_series(finished):
    table = finished.rematch(0)
    assert table.notice(None).endswith("Wins after 1 game: Ada (1), Bo (0), Cy (0).")
    table.join("Ada", HOST_TOKEN)
    table.join("Bo")
    table.use(0, "start")
    table.use(1, "resign")
    assert table.notice(1) == "Wins after 2 games: Ada (2), Bo (0)."
    assert table.rematch(1).match.describe("").series.wins == {"Ada": 2, "Bo": 0}


def test_a_winner_who_sits_a_game_out_stays_in_the_score(finished):
    table = finished.rematch(0)
    table.join("Bo")
    table.join("Cy")
    table.use(NO_SEAT, "start")
    table.use(2, "resign")
    assert table.rematch(1).match.describe("").series.wins == {"Ada": 1, "Bo": 1, "Cy": 0}


def test_computers_keep_their_names_and_so_their_wins():
    table = hosted(guests=["Bo"])
    for control in ("add:computer", "add:computer", "start", "remove:1", "finish"):
        table.use(0, control)
    assert table.names == ["Ada", "Bo", "Computer", "Computer 2"]
    assert table.rematch(0).names == [None, "Computer 3", "Computer", "Computer 2"]
