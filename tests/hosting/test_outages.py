"""Servers outlive their PostgreSQL."""

import pytest

from tests.hosting.people import Person, play_through
from tests.support.servers import Server, error_of
from tests.support.waiting import eventually


def health(server):
    return server.http.get(f"{server.url}/healthz").status_code


def roll(server, code, tokens, menu):
    return server.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option="roll")


@pytest.fixture
def server(own_postgres):
    with Server(own_postgres.url()) as server:
        yield server


def test_while_postgres_is_away_choices_are_unavailable_and_then_the_same_socket_plays_on(own_postgres, server):
    code, tokens = server.started()
    menu = server.snapshot(code)["state"]["menu"]
    with server.socket(code, tokens[menu["seat"]]) as socket:
        own_postgres.stop()
        assert health(server) == 503
        assert error_of(roll(server, code, tokens, menu)) == (503, "unavailable")
        socket.send(type="choose", menu=menu["id"], option="roll")
        assert socket.receive()["code"] == "unavailable"
        own_postgres.start()
        eventually(lambda: health(server) == 200)
        socket.send(type="choose", menu=menu["id"], option="roll")
        assert socket.receive()["seq"] == 3
    assert f"game {code}: the database is unavailable" in server.log
    assert "Traceback" not in server.log
    assert own_postgres.password not in server.log


async def test_people_and_computers_on_two_servers_play_on_by_themselves_after_a_crash(own_postgres, server):
    def crash():
        own_postgres.stop("immediate")
        assert health(server) == health(other) == 503
        own_postgres.start()

    with Server(own_postgres.url()) as other:
        code, [token] = server.started(names=["Ada"], seats=["human", "computer"], computer_delay=0, preset="quick")
        people = [Person(server, code, token), Person(other, code)]
        await play_through(people, crash)
        for person in people:
            person.assert_saw_only_what_is_in(other.record(code))
        assert "Traceback" not in server.log + other.log


def test_while_postgres_hangs_requests_still_get_an_answer(own_postgres, server):
    code, tokens = server.started()
    menu = server.snapshot(code)["state"]["menu"]
    with own_postgres.frozen():
        assert error_of(roll(server, code, tokens, menu)) == (503, "unavailable")
        assert health(server) == 503
    eventually(lambda: health(server) == 200)
    eventually(lambda: roll(server, code, tokens, menu).status_code != 503)
    assert len(server.record(code)) == 3, "the roll counts once, whether or not its first try landed"


def test_a_write_that_hangs_does_not_keep_the_server_from_stopping(own_postgres, server):
    code, tokens = server.started()
    with server.socket(code, tokens[0]) as socket, own_postgres.frozen():
        socket.send(type="chat", text="Anyone there?")
        server.stop()
    assert "INFO stopped" in server.log
    assert "Traceback" not in server.log
