"""The one rule for cost: no route or frame escapes it, and people who play never meet it."""

import asyncio
import inspect
import json
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount, WebSocketRoute

import minipoly_server
from minipoly_server.api import app as application
from minipoly_server.costs.account import Account, current_account
from minipoly_server.costs.limits import Limits, Rate
from minipoly_server.costs.policy import Policy
from minipoly_shared.actions import ClientFrame
from minipoly_shared.errors import Refusal
from tests.support.boards import dotted_board, game_at_a_large_trade_menu
from tests.support.limits import RATE_LIMITED
from tests.support.servers import Server, error_of
from tests.support.waiting import PATIENCE, eventually

ONE, OTHER = ({"X-Forwarded-For": address} for address in ("203.0.113.1", "203.0.113.2"))
ENDLESS = {"ruleset": "ten", "seats": ["computer"] * 2, "settings": {"round_limit": 10_000}, "computer_delay": 5}


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


# Nothing escapes.


@pytest.fixture
def watched(limited, monkeypatch):
    """A server with one more route, which says nothing about cost; its routes; and each address that has had a turn."""
    apps, turns, add_pages, run = [], [], application.add_pages, Account.run

    def add_a_route(app):
        @app.post("/later")
        async def later() -> str:
            return current_account().address

        add_pages(app)
        apps.append(app)

    def note_turn(account, *work):
        turns.append(account.address)
        return run(account, *work)

    monkeypatch.setattr(application, "add_pages", add_a_route)
    monkeypatch.setattr(Account, "run", note_turn)
    server = limited(trusted_proxies="127.0.0.1")
    return server, list(iter_route_contexts(apps[0].routes)), turns


def test_every_route_runs_in_its_addresss_turn_even_one_added_later(watched):
    server, routes, turns = watched
    calls = [(method, re.sub(r"\{.*?\}", "ABC234", route.path)) for route in routes for method in route.methods]
    assert {("POST", "/later"), ("GET", "/api/v1/games/ABC234/record"), ("GET", "/g/ABC234/qr.svg")} < {*calls}
    for number, (method, path) in enumerate([*calls, ("GET", "/nowhere"), ("PUT", "/")]):
        server.http.request(method, server.url + path, headers={"X-Forwarded-For": f"203.0.113.{number}"})
        assert turns[number:] == [f"203.0.113.{number}"], path
    assert server.http.post(f"{server.url}/later", headers=ONE).json() == "203.0.113.1"


def test_every_frame_runs_in_its_addresss_turn(watched):
    server, _, turns = watched
    code, tokens = server.started()
    types = [frame.model_fields["type"].default for frame in get_args(get_args(ClientFrame)[0])]
    turns.clear()
    with server.socket(code, tokens[0], additional_headers=ONE) as ada:
        for kind in [*types, "added_later"]:
            ada.send(type=kind)
        eventually(lambda: turns == ["203.0.113.1"] * (len(types) + 2))


def test_no_route_does_its_work_where_it_is_not_measured(watched):
    """FastAPI runs a plain function on a thread of its own. Use `Account.in_thread`, which is charged."""

    def calls_of(dependant):
        return [dependant.call, *(call for each in dependant.dependencies for call in calls_of(each))]

    for route in watched[1]:
        assert not isinstance(route.original_route, WebSocketRoute | Mount), f"{route.path} would not be paced"
        dependant = getattr(route, "dependant", None)
        for call in calls_of(dependant) if dependant else [route.endpoint]:
            function = call if inspect.isfunction(call) else type(call).__call__
            assert inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function), route.path
    unmeasured = re.compile("to_thread|run_in_executor|run_in_threadpool|Executor|Thread|BackgroundTask|Streaming")
    package = Path(minipoly_server.__file__).parent
    sources = [file for folder in ("api", "rooms", "matches") for file in (package / folder).rglob("*.py")]
    assert [file.name for file in sources if unmeasured.search(file.read_text(encoding="utf-8"))] == []


# An account.


def account_with(**limits):
    return Account("203.0.113.1", Limits(**limits), Policy())


@pytest.mark.parametrize("kind", ["on the loop", "in a thread", "refused"])
async def test_work_is_charged_wherever_it_runs_and_however_it_ends(kind):
    account = account_with(cpu_microseconds=Rate(10_000, 1))

    async def work():
        await asyncio.sleep(0.03)
        assert not account.must_wait, "waiting is free"
        await account.in_thread(burn, 0.02) if kind == "in a thread" else burn(0.02)
        if kind == "refused":
            raise Refusal("not_now", "No.")

    [outcome] = await asyncio.gather(account.run(work), return_exceptions=True)
    assert (type(outcome), account.must_wait) == (Refusal if kind == "refused" else type(None), True)


async def test_an_address_in_debt_waits_and_once_its_line_is_long_is_refused_by_name():
    account, done = account_with(requests_at_once=1, waiting_seconds=0), []

    async def work():
        done.append(True)

    account.disk.charge(10**12)
    waiting = [asyncio.create_task(account.run(work)) for _ in range(2)]
    await asyncio.sleep(0.02)
    with pytest.raises(Refusal, match="from your address are waiting for their share"):
        account.check_welcome()
    for task in waiting:
        task.cancel()
    await asyncio.wait(waiting)
    account.check_welcome()
    assert done == []


def test_past_an_addresss_unsent_bytes_the_connection_that_is_longest_behind_is_dropped():
    class Connection:
        dropped = False

        def drop(self):
            self.dropped = True

    account, connections = account_with(unsent_bytes=100), [Connection() for _ in range(4)]
    for number, size in ((0, 90), (0, 0), (1, 40), (2, 40), (1, 50), (3, 40)):
        account.note_unsent(connections[number], size)
    assert [each.dropped for each in connections] == [False, True, False, False]


# Each kind of cost, on a server.


def test_moves_are_charged_for_their_bytes(limited):
    server = limited(trusted_proxies="127.0.0.1", stored_bytes=Rate(1, 10**6), requests_at_once=1, waiting_seconds=0)
    code = server.create()["code"]
    server.http.post(f"/games/{code}/players", json={"name": "Ada"}, headers=ONE).raise_for_status()
    with ExitStack() as stack:
        for _ in range(2):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(b"GET / HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 203.0.113.1\r\n\r\n")
        assert server.http.get("/rulesets", headers=OTHER).is_success
        assert error_of(server.http.get("/rulesets", headers=ONE)) == RATE_LIMITED


def test_refused_games_are_counted_and_a_deep_key_is_not_parsed(limited):
    server = limited(refused_games=Rate(2, 10**6))
    replies = [server.http.post("/games", json={"ruleset": "classic", "board_toml": dotted_board()}) for _ in range(3)]
    assert [reply.json()["error"]["message"].partition(";")[0] for reply in replies] == [
        *["board_toml: line 1: No key of a board has so many dots."] * 2,
        "Too many refused games from your address",
    ]


def test_json_with_too_many_values_is_refused_but_commas_in_text_are_not_values(server):
    code, tokens = server.started()
    assert "at most 1000 strings" in server.act(code, tokens[0], type="chat", more=[0] * 1000).text
    assert server.act(code, tokens[0], type="chat", text="," * 500).is_success


def test_a_record_page_ends_at_about_a_megabyte_and_the_pages_have_no_gap(server):
    code, tokens = game_at_a_large_trade_menu(server)
    first = server.snapshot(code)["seq"]
    for _ in range(30):
        last = server.act(code, tokens[0], type="chat", text="Hello").json()["seq"]
    page = server.http.get(f"/games/{code}/record", params={"after": first})
    assert 1_000_000 < len(page.content) < 1_600_000
    assert first < page.json()["next"] < last
    assert [update["seq"] for update in server.record(code)] == list(range(1, last + 1))
    assert [event["kind"] for event in server.snapshot(code)["events"][-30:]] == ["chat"] * 30


def test_chat_is_charged_to_the_address_whichever_socket_it_comes_on(limited):
    server = limited(trusted_proxies="127.0.0.1", other_updates=Rate(2, 10**6))
    code, tokens = server.started()

    def say(headers):
        with server.socket(code, tokens[0], additional_headers=headers) as ada:
            ada.send(type="chat", text="Hello")
            return ada.receive().get("code")

    assert [say(ONE), say(ONE), say(ONE), say(OTHER)] == [None, None, "rate_limited", None]
    assert server.move(code, tokens).is_success


def test_a_game_holds_only_so_much_chat_and_can_still_be_played_and_played_again(limited):
    server = limited(chat_lines_per_game=3)
    code, tokens = server.started()  # The first join counts as a line.
    replies = [server.act(code, tokens[0], type="chat", text="Hello") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert "limit of 3 chat lines" in replies[2].text
    assert server.move(code, tokens).is_success
    assert [server.act(code, tokens[0], type=kind).status_code for kind in ("resign", "rematch")] == [200, 200]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second address on loopback")
def test_idle_connections_leave_room_for_other_addresses_and_are_logged(tmp_path):
    def answer_to(line):
        with line.makefile("rb") as lines:
            return json.loads(lines.read().partition(b"\r\n\r\n")[2])["error"]["message"]

    server = Server(tmp_path / "games.db")
    server.module = "tests.support.few_files"
    with server, ExitStack() as stack:
        address, other = ("127.0.0.1", server.port), ("127.0.0.2", 0)
        lines = [stack.enter_context(socket.create_connection(address, PATIENCE, other)) for _ in range(309)]
        assert answer_to(lines[-1]) == "Too many connections from your address; try again later."
        assert "refusing connections, with 309 open" in server.log
        assert server.http.get("/rulesets").is_success


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_without_rate_limits_one_address_may_have_more_than_a_third_of_the_connections(tmp_path):
    server = Server(tmp_path / "games.db", "--no-rate-limits")
    server.module = "tests.support.few_files"
    with server, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        assert server.http.get("/rulesets").is_success


def test_behind_a_proxy_connections_are_counted_by_visitor(limited):
    server = limited(trusted_proxies="127.0.0.1", connections_per_address=1)
    code = server.create()["code"]
    with server.socket(code, additional_headers=ONE):
        assert error_of(server.http.get("/rulesets", headers=ONE)) == RATE_LIMITED
        assert server.http.get("/rulesets", headers=OTHER).is_success
    eventually(lambda: server.http.get("/rulesets", headers=ONE).is_success)


def test_an_address_has_a_share_of_the_computers_games_also_when_it_wakes_them(limited):
    earlier = limited(linger_seconds=0)
    asleep = earlier.create(**ENDLESS)["code"]
    server = limited(trusted_proxies="127.0.0.1", computer_games_per_address=1)
    assert [server.http.post("/games", json=ENDLESS, headers=ONE).status_code for _ in range(2)] == [201, 429]
    assert error_of(server.http.get(f"/games/{asleep}", headers=ONE)) == RATE_LIMITED
    assert server.http.get(f"/games/{asleep}", headers=OTHER).is_success
    assert server.http.get(f"/games/{asleep}", headers=ONE).is_success, "another address now pays for it"


def test_an_address_keeps_only_so_many_games_awake(limited):
    server = limited(lingering_games=2)
    baseline = server.metric("minipoly_games_awake")
    for _ in range(4):
        server.started()
    assert server.metric("minipoly_games_awake") == baseline + 2


def test_an_address_is_charged_for_the_games_that_it_wakes_until_they_sleep(limited):
    server = limited(trusted_proxies="127.0.0.1", awake_bytes=1, linger_seconds=0)
    first, second = (server.create("classic")["code"] for _ in range(2))
    with server.socket(first, additional_headers=ONE):
        assert "games in use from your address" in server.http.get(f"/games/{second}", headers=ONE).text
        assert server.http.get(f"/games/{second}", headers=OTHER).is_success
    eventually(lambda: server.http.get(f"/games/{second}", headers=ONE).is_success)


def test_a_qr_code_never_has_a_long_host_in_it(server):
    def picture(host):
        return server.http.get(f"{server.url}/g/ABC234/qr.svg", headers={"Host": host}).raise_for_status().text

    assert picture("h" * 2300) == picture(f"127.0.0.1:{server.port}")


# People who play, under the real limits.


def play_to_the_end(server, code, token, chats=False):
    with server.socket(code, token, controls=True, max_queue=None) as player:
        seat, state, answered = player.first["seat"], player.first["state"], None
        while not state["result"]:
            if (menu := state["menu"]) and menu["seat"] == seat and menu["id"] != answered:
                answered = menu["id"]
                player.send(type="choose", menu=answered, option=menu["default"])
                if chats:
                    player.send(type="chat", text="Good luck!")
            frame = player.receive("update", "error")
            assert frame["type"] == "update", frame
            state = frame["state"]


def test_a_class_of_30_behind_one_address_is_never_refused(tmp_path):
    def pupil(number):
        with ExitStack() as browser:
            for _ in range(5):  # A browser keeps several connections open.
                browser.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            code = codes[number // 2]
            for path in (f"/g/{code}", f"/g/{code}/qr.svg", "/api/v1/rulesets", *["/static/net/api.js"] * 10):
                server.http.get(server.url + path).raise_for_status()
            play_to_the_end(server, code, server.join(code, f"Pupil {number}"), chats=True)
            assert server.record(code)

    server = Server(tmp_path / "games.db")
    server.module = "tests.support.few_files"
    with server, ThreadPoolExecutor(30) as pool:
        codes = [server.create("classic", settings={"round_limit": 2})["code"] for _ in range(15)]
        list(pool.map(pupil, range(30)))
        assert server.metric("minipoly_games_finished_total") == 15
        assert server.metric('minipoly_refusals_total{code="rate_limited"}') == 0


def test_a_bot_that_answers_at_once_is_never_refused(tmp_path):
    with Server(tmp_path / "games.db") as server:
        settings = {"round_limit": 600, "starting_cash": 100_000}
        code, [token] = server.started(names=["Bot"], seats=["human", "computer"], settings=settings, computer_delay=0)
        play_to_the_end(server, code, token)
        assert len(server.record(code)) > 1000
