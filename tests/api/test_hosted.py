"""A hosted game over real requests and sockets."""

import time

import pytest

from tests.support.servers import error_of
from tests.support.waiting import eventually

NEW_PHONE = "the-token-on-the-new-phone"


def use(server, code, token, control, **more):
    return server.act(code, token, type="control", id=control, **more).raise_for_status()


def ids(message):
    return [control["id"] for control in message["controls"]]


def said(server, code):
    return [event["text"] for event in server.snapshot(code)["events"] if "chat" in event["kind"]]


def test_only_the_reply_to_creating_it_has_the_host_token(server):
    game = server.create(preset="quick", hosted=True, public=True, order="random", minutes=45)
    assert (game["hosted"], game["order"], game["minutes"]) == (True, "random", 45)
    assert game["summary"] == "Round limit: 30. 60 seconds for each choice. A time limit of 45 minutes."
    for path in ("/games", f"/games/{game['code']}", f"/games/{game['code']}/record"):
        assert game["host_token"] not in server.http.get(path).text
    assert "host_token" not in server.create()


def test_a_game_of_computers_waits_for_its_host(server):
    game = server.create(preset="quick", hosted=True, seats=["computer"] * 2, computer_delay=0)
    assert game["status"] == "waiting"
    use(server, game["code"], game["host_token"], "start")
    eventually(lambda: server.snapshot(game["code"])["state"]["result"], "the game to end")


def test_the_hosts_socket_follows_them_into_a_seat(server):
    game = server.create(hosted=True)
    with server.socket(game["code"], game["host_token"], controls=True) as host:
        assert host.first["seat"] is None
        assert "leave" not in ids(host.receive("controls"))
        server.join(game["code"], "Ada", token=game["host_token"])
        assert "leave" in ids(host.receive("controls"))
        eventually(lambda: host.receive("presence")["connected"] == [0], "the host to be shown in seat 0")


def test_letting_someone_in_closes_the_old_socket(server):
    code, (ada, bo) = server.hosted()
    use(server, code, ada, "start")
    ask = {"name": "Bo", "seat": 1, "token": NEW_PHONE}
    with server.socket(code, ada, controls=True) as host, server.socket(code, bo) as old:
        host.receive("controls")
        asked = server.http.post(f"/games/{code}/players", json=ask)
        controls = host.receive("controls")
        admit = f"admit:{asked.json()['code']}"
        assert (asked.status_code, admit in ids(controls)) == (202, True)
        assert f"Let Bo in (code {asked.json()['code']})" in [each["label"] for each in controls["controls"]]
        assert error_of(server.act(code, NEW_PHONE, type="chat", text="hi")) == (401, "bad_token")
        use(server, code, ada, admit)
        assert old.receive("error")["code"] == "bad_token"
    assert error_of(server.act(code, bo, type="chat", text="hi")) == (401, "bad_token")
    assert server.http.post(f"/games/{code}/players", json=ask).status_code == 201
    server.act(code, NEW_PHONE, type="chat", text="hi").raise_for_status()


def test_a_spectator_chats_on_their_socket(server):
    code, (ada, _) = server.hosted()
    use(server, code, ada, "spectator_chat:on")
    with server.socket(code) as spectator:
        spectator.send(type="chat", text="good luck", name="Di")
        assert spectator.receive()["events"][0]["text"] == "Di (watching): good luck"


def test_fetching_controls_spares_a_seat_the_votes_menu_and_makes_no_update(server):
    code, (ada, bo) = server.started()
    server.controls(code, bo)
    assert use(server, code, ada, "finish").json()["seq"] == 3
    assert server.snapshot(code)["state"]["menu"]["kind"] == "roll"


def test_everyone_is_warned_when_the_time_runs_out_though_nobody_moves(server):
    code, _ = server.started(minutes=0.005, turn_seconds=0)
    with server.socket(code, controls=True) as spectator:
        eventually(lambda: "this round is the last" in spectator.receive("controls").get("notice", ""), "the warning")


def test_computers_go_on_after_a_pause(server):
    code, [ada] = server.started(names=["Ada"], seats=["human", "computer"], computer_delay=0, preset="quick")
    use(server, code, ada, "pause")
    use(server, code, ada, "autopilot")
    assert use(server, code, ada, "resume").json()["seq"] == 4
    eventually(lambda: server.snapshot(code)["state"]["result"], "the game to end")


def test_time_that_the_server_was_off_counts_against_nobody(own_server):
    code, _ = own_server.started(turn_seconds=30, minutes=1)
    own_server.kill()
    off_until = time.time()
    state = own_server.start().snapshot(code)["state"]
    assert state["menu"]["deadline"] >= off_until + 30
    assert state["ends_at"] >= off_until + 60


class TestRematch:
    @pytest.fixture
    def games(self, server):
        code, tokens = server.hosted()
        server.act(code, tokens[1], type="chat", text="good luck")
        use(server, code, tokens[0], "start")
        use(server, code, tokens[1], "resign")
        use(server, code, tokens[0], "rematch")
        return code, server.snapshot(code)["state"]["next_game"], tokens

    def test_the_chat_is_carried_along_and_does_not_split(self, server, games):
        code, rematch, (ada, bo) = games
        server.join(rematch, "Ada", token=ada)
        server.act(rematch, ada, type="chat", text="coming?")
        server.act(code, bo, type="chat", text="in a minute")
        use(server, code, bo, "rematch")
        assert said(server, rematch) == ["Bo: good luck", "coming?", "Bo: in a minute"]
        assert said(server, code) == ["good luck", "Ada: coming?", "in a minute"]

    def test_declining_frees_the_seat(self, server, games):
        code, rematch, (_, bo) = games
        use(server, code, bo, "decline_rematch")
        assert "decline_rematch" not in ids(server.controls(code, bo))
        assert server.http.post(f"/games/{rematch}/players", json={"name": "Di"}).json()["seat"] == 1


class TestLog:
    def test_it_pages_back_from_a_snapshot_to_the_first_event(self, server):
        code, tokens = server.started(preset="quick")
        server.finish(code, tokens)
        page = server.snapshot(code)
        events = page["events"]
        while page.get("earlier"):
            page = server.http.get(f"/games/{code}/log", params={"before": page["earlier"]}).json()
            events = page["events"] + events
        assert events == [event for update in server.record(code) for event in update["events"]]

    def test_without_a_cursor_it_starts_from_the_end(self, server):
        assert server.http.get(f"/games/{server.create()['code']}/log").json() == {"events": [], "earlier": None}
        code, _ = server.started()
        assert server.http.get(f"/games/{code}/log").json() == {
            "events": server.snapshot(code)["events"],
            "earlier": None,
        }
        assert error_of(server.http.get(f"/games/{code}/log?before=x")) == (422, "invalid_request")
