import socket as sockets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from minipoly_server.api import protocols
from minipoly_server.costs.allowance import Allowance
from minipoly_server.costs.ledger import Ledger, address_group
from minipoly_server.costs.limits import Limits, Rate
from minipoly_server.rooms.refusals import unknown_game
from minipoly_shared.errors import Refusal
from tests.support.limits import RATE_LIMITED, THREE_EVER
from tests.support.servers import error_of
from tests.support.waiting import PATIENCE, eventually


def raw_reply(server, request):
    with sockets.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(request)
        return line.recv(4096)


def test_a_large_body_is_refused_before_it_is_sent(server):
    head = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\n"
    assert b" 413 " in raw_reply(server, head + b"Content-Length: 1000000000\r\n\r\n")
    assert b" 413 " in raw_reply(server, head + b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * 70_000)


def test_a_body_may_have_exactly_64_kib(server):
    body = b'{"ruleset": "ten"}'.ljust(64 * 1024)
    assert server.http.post("/games", content=body).status_code == 201
    assert error_of(server.http.post("/games", content=body + b" ")) == (413, "too_large")


def test_deep_nesting_is_refused_but_brackets_in_text_are_not_nesting(server):
    code, tokens = server.started()
    assert "nested" in server.http.post("/games", content=b"[" * 30_000).json()["error"]["message"]
    assert server.act(code, tokens[0], type="chat", text='\\"[{' * 100).status_code == 200
    with server.socket(code) as socket:
        socket.connection.send("[" * 30_000)
        assert "nested" in socket.receive()["message"]


def test_a_large_frame_is_refused_and_a_huge_one_is_not_read(server):
    code = server.create()["code"]
    with server.socket(code) as socket:
        socket.send(type="ping", padding="x" * 64 * 1024)
        assert socket.receive()["code"] == "too_large"
    with server.socket(code) as socket:
        socket.connection.socket.sendall(b"\x81\xff" + (10**9).to_bytes(8) + b"mask")
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.receive()


def test_chat_has_at_most_500_characters(server):
    code, tokens = server.started()
    assert server.act(code, tokens[0], type="chat", text="é" * 500).status_code == 200
    assert error_of(server.act(code, tokens[0], type="chat", text="é" * 501)) == (422, "invalid_request")


def test_a_flood_of_messages_ends_the_connection(limited):
    server = limited(messages=THREE_EVER)
    with server.socket(server.create()["code"]) as socket:
        for _ in range(3):
            socket.send(type="ping")
        assert [socket.receive().get("code") for _ in range(3)] == [None, None, "rate_limited"]
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_accepted_choices_are_never_a_flood(limited):
    server = limited(messages=THREE_EVER)
    code, [token] = server.started(names=["Ada"], seats=["human", "computer"], preset="quick", computer_delay=0)
    with server.socket(code, token) as socket:
        state = socket.first["state"]
        while menu := state["menu"]:
            if menu["seat"] == 0:
                socket.send(type="choose", menu=menu["id"], option=menu["default"])
            state = socket.receive()["state"]
    assert state["result"]


def test_over_rest_too_everything_counts_but_accepted_choices(limited):
    server = limited(messages=Rate(5, 10**6))
    code, tokens = server.started()  # Three requests.
    assert [server.move(code, tokens).status_code for _ in range(6)] == [200] * 6
    assert server.act(code, tokens[0], type="choose", menu="old", option="roll").status_code == 409
    assert [server.act(code, tokens[0], type="chat", text="hi").status_code for _ in range(2)] == [200, 429]


def test_an_address_makes_only_so_many_games_rematches_included(limited):
    server = limited(new_games=THREE_EVER)
    for _ in range(5):
        assert server.http.post("/games", json={"ruleset": "chess"}).status_code == 422
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign")
    assert [server.act(code, tokens[0], type="rematch").status_code for _ in range(5)] == [200] * 5
    server.create()
    assert error_of(server.http.post("/games", json={"ruleset": "ten"})) == RATE_LIMITED


def test_guessing_codes_stops_working_but_a_seated_player_still_gets_in(limited):
    server = limited(wrong_codes=THREE_EVER)
    code, tokens = server.started()
    assert server.http.get("/games/222222").status_code == server.http.get("/games/222223/record").status_code == 404
    with server.socket("222224") as guess:
        assert guess.first["code"] == "unknown_game"
    for tried in (code, "222225"):
        assert error_of(server.http.get(f"/games/{tried}")) == RATE_LIMITED
        assert error_of(server.act(tried, "guess", type="resign")) == RATE_LIMITED
    with server.socket(code, tokens[0]) as ada:
        assert ada.first["seat"] == 0


def test_a_right_guess_sent_together_with_too_many_wrong_ones_is_refused():
    account = Ledger(Limits(wrong_codes=THREE_EVER)).account("an address")
    right_guess = account.code_lookup()
    right_guess.__enter__()
    for _ in range(3):
        with suppress(Refusal), account.code_lookup():
            raise unknown_game()
    with pytest.raises(Refusal, match="wrong game codes"):
        right_guess.__exit__(None, None, None)


@pytest.mark.parametrize("cap", ["sockets", "sockets_per_address", "spectators_per_game"])
def test_connections_are_capped_until_one_closes(limited, cap):
    server = limited(**{cap: 2})
    code = server.create()["code"]

    def answer():
        with server.bare_socket(code) as socket:
            with suppress(ConnectionClosed):  # The refusal may come before the hello has gone.
                socket.send(type="hello")
            return socket.receive().get("code", "welcome")

    with server.socket(code), server.socket(code):
        assert answer() == "rate_limited"
    eventually(lambda: answer() == "welcome")


def test_a_crowd_of_spectators_never_keeps_a_player_out(limited):
    server = limited(spectators_per_game=1)
    code, tokens = server.started()
    with server.socket(code), server.socket(code, tokens[0]) as ada:
        assert ada.first["seat"] == 0


def test_one_connection_too_many_to_a_seat_closes_the_oldest(limited):
    server = limited(sockets_per_seat=2)
    code, tokens = server.started()
    with ExitStack() as stack:
        oldest, _, newest = (stack.enter_context(server.socket(code, tokens[0])) for _ in range(3))
        assert (newest.first["seat"], oldest.receive()["code"]) == (0, "rate_limited")


def test_a_socket_that_never_says_hello_is_closed(limited):
    server = limited(hello_seconds=0.05)
    with server.bare_socket(server.create()["code"]) as socket:
        assert "No hello came" in socket.receive()["message"]


def test_a_connection_that_never_finishes_its_request_is_closed(limited, monkeypatch):
    monkeypatch.setattr(protocols, "REQUEST_SECONDS", 0.5)
    assert raw_reply(limited(), b"GET /healthz HTT") == b""


def test_games_of_computers_are_capped_and_people_play_on_beside_them(limited):
    server = limited(computer_games=5)
    endless = {"seats": ["computer"] * 2, "settings": {"round_limit": 10_000}, "computer_delay": 0}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: server.http.post("/games", json={"ruleset": "ten", **endless}), range(8)))
    busy = [reply.json()["code"] for reply in replies if reply.is_success]
    assert [error_of(reply) for reply in replies if reply.is_error] == [RATE_LIMITED] * 3
    server.finish(*server.started(settings={"round_limit": 3}))
    assert all(server.snapshot(code)["state"]["status"] == "playing" for code in busy)


def test_games_that_nobody_is_using_leave_memory(limited):
    server = limited(linger_seconds=0.05)
    baseline = server.metric("minipoly_games_awake")
    code, tokens = server.started()
    with server.socket(code, tokens[0]):
        server.started()
        server.http.get("/games/222222")
        eventually(lambda: server.metric("minipoly_games_awake") == baseline + 1)
    eventually(lambda: server.metric("minipoly_games_awake") == baseline)


@pytest.mark.parametrize(
    ("trusted", "statuses"), [(None, [201, 429]), ("127.0.0.2", [201, 429]), ("127.0.0.1", [201, 201])]
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(limited, trusted, statuses):
    server = limited(trusted_proxies=trusted, new_games=Rate(1, 10**6))
    forwarded = [{"X-Forwarded-For": address} for address in ("203.0.113.1", "203.0.113.2")]
    assert [
        server.http.post("/games", json={"ruleset": "ten"}, headers=each).status_code for each in forwarded
    ] == statuses


def test_an_ipv6_network_counts_as_one_address():
    assert address_group("2001:db8::1") == address_group("2001:db8::2") != address_group("2001:db8:0:1::1")
    assert address_group("::ffff:203.0.113.1") == "203.0.113.1"


@pytest.mark.parametrize("began", [0.0, 1234.567, 9_876_543.21])
def test_an_allowance_gives_exactly_its_burst_and_then_its_rate_even_on_a_coarse_clock(monkeypatch, began):
    def spent_at(now):
        monkeypatch.setattr(time, "monotonic", lambda: now)
        with suppress(Refusal):
            for spent in range(1000):  # noqa: B007 - It is the answer.
                allowance.spend("messages")
        return spent

    allowance = Allowance(Rate(200, 0.02))
    assert [spent_at(began + seconds) for seconds in (0, 0.01, 1, 3600)] == [200, 0, 50, 200]
