"""The operator's commands, beside two running servers that share a database."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import Server, error_of
from tests.support.waiting import eventually

VISITOR = {"X-Forwarded-For": "203.0.113.7"}
FORBIDDEN, NEEDS_KEY = (403, "forbidden"), (403, "needs_key")


@pytest.fixture
def servers(database):
    flags = ("--trusted-proxies", "127.0.0.1", "--no-rate-limits")
    with Server(database, *flags) as one, Server(database, *flags) as two:
        yield one, two


def create(server, headers):
    return server.http.post("/games", json={"ruleset": "ten"}, headers=headers)


def test_games_are_listed_and_shown_then_ended_and_deleted_before_everyones_eyes(servers, admin):
    one, two = servers
    waiting = create(one, VISITOR).json()["code"]
    code, tokens = one.hosted("classic", seats=["human"] * 3)
    one.act(code, tokens[0], type="start").raise_for_status()
    one.act(code, tokens[1], type="chat", text="Something rude").raise_for_status()
    one.act(code, tokens[1], type="control", id="pause").raise_for_status()

    _, newest, oldest = (line.split() for line in admin("list").splitlines())
    assert (newest[:4], newest[-3:]) == ([code, "playing", "private", "classic"], ["127.0.0.1", "Ada,", "Bo"])
    assert (oldest[0], oldest[-3]) == (waiting, "203.0.113.7")
    for only in (["--address", "203.0.113.7"], ["--status", "waiting"]):
        assert [line.split()[0] for line in admin("list", *only).splitlines()] == ["code", waiting]
    assert "not a network" in admin("list", "--address", "203.0.113.0/24", exits=2)
    assert "Bo joins the game." in admin("show", code.lower())
    assert admin("show", f"<{one.url}/g/{code}?replay>.") == admin("show", code)
    assert admin("show", code, "--chat").partition("\n\n")[2].split()[1:] == ["Bo:", "Something", "rude"]
    assert "has not started" in admin("end", waiting, exits=1)

    with one.socket(code, tokens[0]) as ada, two.socket(code) as fan:
        admin("end", code)
        for socket in (ada, fan):
            update = socket.receive()
            assert update["state"]["result"]["text"].startswith("Whoever runs this server has ended the game. ")
            assert (update["state"]["result"]["reason"], update["state"]["menu"]) == ("stopped", None)
            assert update["dice"]["secret"]
        assert "already over" in admin("end", code, exits=1)
        admin("delete", code)
        assert [socket.receive()["message"] for socket in (ada, fan)] == [
            "This game has been deleted from the server."
        ] * 2
    assert error_of(two.http.get(f"/games/{code}/record")) == (404, "unknown_game")
    for command in ("show", "end", "delete"):
        assert "There is no game" in admin(command, code, exits=1)


def test_a_block_closes_connections_survives_a_restart_and_can_be_lifted(servers, admin):
    one, two = servers
    code, tokens = one.started()
    with two.socket(code, additional_headers=VISITOR) as visitor, two.socket(code, tokens[0]) as ada:
        admin("block", "203.0.113.0/24")
        with pytest.raises(ConnectionClosed):
            visitor.receive()
        ada.send(type="ping")
        assert ada.receive()["type"] == "pong"
    with two.socket(code, additional_headers=VISITOR) as visitor:
        assert "blocked your address" in visitor.first["message"]
    one.stop()
    assert error_of(create(one.start(), VISITOR)) == FORBIDDEN
    assert "203.0.113.0/24 until" in admin("settings")
    assert "There is no block" in admin("unblock", "203.0.113.7", exits=1)
    assert "give an IP address" in admin("block", "example.org", exits=2)
    admin("unblock", "203.0.113.0/24")
    eventually(lambda: all(create(server, VISITOR).is_success for server in servers))


def test_chat_the_list_and_open_creation_are_turned_off_and_on(servers, admin):
    one, two = servers
    code, tokens = one.started(public=True)
    admin("chat", "off")
    admin("public-list", "off")
    key = {"X-Minipoly-Key": admin("key", "on").split()[-1]}
    assert admin("settings").split() == ["chat", "off", "public-list", "off", "key", "on"]
    for server in servers:
        eventually(lambda server=server: create(server, {}).is_error)
        assert error_of(create(server, {})) == error_of(create(server, {"X-Minipoly-Key": "a guess"})) == NEEDS_KEY
        assert error_of(server.act(code, tokens[0], type="chat", text="Hello")) == FORBIDDEN
        assert server.http.get("/games").json() == {"games": [], "next": None}

    assert two.join(create(one, key).json()["code"], "A guest")
    two.act(code, tokens[0], type="resign").raise_for_status()
    two.http.headers.update(VISITOR)
    two.act(code, tokens[1], type="rematch").raise_for_status()
    assert "203.0.113.7" in admin("show", two.snapshot(code)["state"]["next_game"])

    assert "8 to 200" in admin("key", "on", "--use", "clé", exits=2)
    for words in (("chat", "on"), ("public-list", "on"), ("key", "off")):
        admin(*words)
    eventually(lambda: create(one, {}).is_success)
    assert one.act(code, tokens[0], type="chat", text="Hello").is_success
    assert one.http.get("/games").json()["games"]


def test_a_database_that_no_server_has_used_is_neither_made_nor_migrated(admin, tmp_path):
    refusal = admin("chat", "off", exits=1)
    assert "There is no database at" in refusal or "start one first" in refusal
    assert admin("list", exits=1) == refusal
    assert not (tmp_path / "games.db").exists()
