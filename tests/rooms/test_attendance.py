import time

import pytest

from minipoly_server.rooms.attendance import Attendance
from tests.matches.table import hosted


@pytest.fixture
async def table(monkeypatch):
    """A started game, whose `now` is the time for all."""
    table = hosted(start=True, minutes=10)
    monkeypatch.setattr(time, "time", lambda: table.now)
    table.attendance = Attendance()
    return table


def wait(table, seconds):
    for _ in range(seconds // 10):
        table.now += 10
        table.attendance.apply(table.match)


async def test_the_host_is_away_from_when_they_were_last_seen(table):
    wait(table, 100)
    table.attendance.note_seen(table.match, [0])
    wait(table, 110)
    assert "claim_host" not in table.controls(1)
    table.attendance.note_seen(table.match, [1, 2])
    wait(table, 10)
    assert "claim_host" in table.controls(1)


async def test_a_computer_that_slept_gives_the_time_back_once(table):
    table.now += 5000
    wait(table, 20)
    assert (table.menu.deadline - table.now, table.state.ends_at - table.now) == (50, 590)
    assert "claim_host" not in table.controls(1)


async def test_time_off_during_a_pause_is_not_given_back_twice(table):
    table.use(0, "pause")
    table.now += 5000
    wait(table, 10)
    assert table.use(0, "resume")["state"]["menu"]["deadline"] - table.now == 60
