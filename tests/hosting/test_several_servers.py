"""Three servers on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.servers import Server, error_of
from tests.support.waiting import eventually

SHORT = {"settings": {"round_limit": 5}}


@pytest.fixture(scope="module")
def servers(postgres):
    """They all start at once, on an empty database."""
    database = postgres.new_database()
    with ExitStack() as started, ThreadPoolExecutor() as threads:
        yield list(threads.map(started.enter_context, [Server(database, "--no-rate-limits") for _ in range(3)]))


def at_once(work, *arguments):
    with ThreadPoolExecutor(max_workers=30) as threads:
        return list(threads.map(work, *arguments))


def await_presence(socket, connected, spectators):
    while socket.receive("presence") != {"type": "presence", "connected": connected, "spectators": spectators}:
        pass


def test_two_players_and_a_spectator_on_three_servers_see_the_same_updates_in_order(servers):
    code, tokens = servers[0].started(**SHORT)
    with ExitStack() as connected:
        sockets = [connected.enter_context(s.socket(code, t)) for s, t in zip(servers, [*tokens, None], strict=True)]
        seen, menu = [], sockets[0].first["state"]["menu"]
        while menu:
            sockets[menu["seat"]].send(type="choose", menu=menu["id"], option=menu["options"][0]["id"])
            update, *others = [socket.receive() for socket in sockets]
            assert others == [update, update]
            seen.append(update)
            menu = update["state"]["menu"]
    assert [update["seq"] for update in seen] == list(range(3, len(seen) + 3))
    assert all(server.record(code)[2:] == seen for server in servers)


def test_presence_follows_people_on_every_server(servers):
    code, tokens = servers[0].started()
    with servers[0].socket(code, tokens[0]) as ada, servers[2].socket(code) as spectator:
        with servers[1].socket(code, tokens[1]) as bo, servers[1].socket(code):
            for socket in (ada, bo, spectator):
                await_presence(socket, [0, 1], 2)
        for socket in (ada, spectator):
            await_presence(socket, [0], 1)


def test_a_dead_servers_people_fade_out(servers):
    code, tokens = servers[0].started()
    with servers[0].socket(code) as spectator, Server(servers[0].database) as doomed, doomed.socket(code, tokens[1]):
        await_presence(spectator, [1], 1)
        doomed.kill()
        await_presence(spectator, [], 1)


def test_each_request_may_go_to_another_server(servers):
    code = servers[0].create(**SHORT)["code"]
    tokens = [servers[1].join(code, "Ada"), servers[2].join(code, "Bo")]
    seq = 2
    while menu := servers[seq % 3].snapshot(code)["state"]["menu"]:
        reply = servers[(seq + 1) % 3].act(
            code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=menu["default"]
        )
        seq += 1
        assert reply.json() == {"seq": seq}
    assert servers[0].snapshot(code)["state"]["status"] == "finished"


def test_of_joins_that_reach_all_the_servers_together_as_many_succeed_as_seats_are_free(servers):
    code = servers[0].create()["code"]
    replies = at_once(lambda n: servers[n % 3].http.post(f"/games/{code}/players", json={"name": f"P{n}"}), range(30))
    assert sorted(reply.json()["seat"] for reply in replies if reply.is_success) == [0, 1]
    assert {error_of(reply) for reply in replies if reply.is_error} == {(409, "game_full")}


def test_a_choice_sent_to_every_server_is_made_once(servers):
    code, tokens = servers[0].started()
    menu, *_ = [server.snapshot(code)["state"]["menu"] for server in servers]  # Each now holds the game.
    choice = {"type": "choose", "menu": menu["id"], "option": "roll"}
    replies = at_once(lambda server: server.act(code, tokens[menu["seat"]], **choice), servers)
    assert [error_of(reply) for reply in replies if reply.is_error] == [(409, "stale_menu")] * 2
    assert len(servers[0].record(code)) == 3


def test_a_computer_acts_once_however_many_servers_hold_its_game(servers):
    code = servers[0].create(seats=["human", "computer"], computer_delay=0, preset="quick")["code"]
    with ExitStack() as connected:
        sockets = [connected.enter_context(server.socket(code)) for server in servers]
        servers[0].act(code, servers[0].join(code, "Ada"), type="autopilot", on=True).raise_for_status()
        seen = [updates_to_the_end(socket) for socket in sockets]
    record = servers[0].record(code)
    assert seen == [record] * 3
    menus = {update["state"]["menu"]["id"] for update in record[:-1]}
    answered = [event["menu"] for update in record for event in update["events"] if event["kind"] == "choice"]
    assert answered == sorted(menus, key=int)


def updates_to_the_end(socket):
    updates = [socket.receive()]
    while not updates[-1]["state"]["result"]:
        updates.append(socket.receive())
    return updates


def test_a_rematch_asked_of_every_server_at_once_is_made_once(servers, postgres):
    def stored_games():
        return set(postgres.sql(servers[0].database, "SELECT code FROM minipoly.games"))

    for _ in range(5):
        code, tokens = servers[0].started()
        servers[1].act(code, tokens[0], type="resign").raise_for_status()
        before = stored_games()
        assert all(server.snapshot(code)["state"]["result"] for server in servers)
        at_once(
            lambda s, c, token: s.act(c, token, type="rematch").raise_for_status(), servers * 2, [code] * 6, tokens * 3
        )
        [rematch] = {update["state"]["next_game"] for update in servers[2].record(code)[-6:]}
        assert stored_games() - before == {rematch}


def test_an_update_made_while_the_listeners_are_cut_still_arrives(servers, postgres):
    code, tokens = servers[0].started()
    with servers[1].socket(code) as spectator:
        for seq in (3, 4):
            eventually(postgres.cut_listeners)
            servers[0].move(code, tokens).raise_for_status()
            assert spectator.receive()["seq"] == seq
    eventually(lambda: "listening for other servers again" in servers[1].log)


def test_an_update_whose_notification_never_comes_still_arrives(servers, postgres):
    code, _ = servers[0].started()
    with servers[1].socket(code) as spectator:
        # As if a server died between its write and its notification.
        postgres.sql(
            servers[0].database,
            f"""INSERT INTO minipoly.updates VALUES ('{code}', 3, '{{"type": "update", "seq": 3, "events": []}}');
                UPDATE minipoly.games SET seq = 3 WHERE code = '{code}'""",
        )
        assert spectator.receive()["seq"] == 3


def test_a_snapshot_forgets_events_that_the_database_has_lost(servers, postgres):
    server = servers[0]
    code, tokens = server.started()

    def chat_after_saying(*texts):
        for text in texts:
            server.act(code, tokens[0], type="chat", text=text).raise_for_status()
        return [event["text"] for event in server.snapshot(code)["events"] if event["kind"] == "chat"]

    assert chat_after_saying("lost", "also lost") == ["lost", "also lost"]
    # As after a failover to a replica that lagged. Chat leaves the state as it was.
    postgres.sql(
        server.database,
        f"""DELETE FROM minipoly.updates WHERE code = '{code}' AND seq > 2;
            UPDATE minipoly.games SET seq = 2 WHERE code = '{code}'""",
    )
    assert chat_after_saying("a", "b", "c") == ["a", "b", "c"]
