"""The compose topology as real processes: PostgreSQL, two servers, and Caddy."""

import http.client
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import psutil
import pytest

from minipoly_server.costs.limits import Limits
from tests.hosting.people import Person, play_through
from tests.hosting.stack import Stack
from tests.support.clubs import Club
from tests.support.servers import error_of
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.usefixtures("proxy_programs")

SPELLINGS = [
    *("/metrics", "/metrics/", "/metrics?x=1", "/metrics#x", "/metrics;x", "/METRICS", "http://127.0.0.1/metrics"),
    *("//metrics", "/./metrics", "/api/../metrics", "/metrics/..", "/metrics/../metrics", "/static/..%2fmetrics"),
    *("/%6detrics", "/%256detrics", "/%2fmetrics", "/metrics%0a", "/metrics%00", "/metrics%20", "/metrics%2f"),
    *("/play/metrics", "/play/%6d%65%74%72%69%63%73%0A"),
]


@pytest.fixture(scope="module")
def stack(postgres, tmp_path_factory):
    with Stack(postgres.new_database(), tmp_path_factory.mktemp("caddy")) as stack:
        eventually(stack.is_healthy)
        yield stack


def raw_get(port, target):
    """Sends the target exactly as it is spelt."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", target)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_a_game_is_played_through_the_proxy_on_both_servers(stack):
    code, tokens = stack.started(settings={"round_limit": 3})
    stack.finish(code, tokens)
    assert all(server.metric("minipoly_moves_total") for server in stack.servers)
    assert "<html" in stack.http.get(f"{stack.url}/g/{code}").text


class DyingServer(BaseHTTPRequestHandler):
    """It is healthy, but breaks off every other reply."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "0" if self.path == "/healthz" else "100")
        self.end_headers()


def test_a_clubs_code_is_not_in_the_proxys_log_of_a_failed_request(postgres_url, tmp_path):
    def has_logged_one():
        with suppress(httpx.TransportError):
            club.get()
        return "incomplete response" in log.read_text(encoding="utf-8")

    with Stack(postgres_url, tmp_path) as stack:
        eventually(stack.is_healthy)
        club, log = Club.made(stack), tmp_path / "caddy.log"
        stack.servers[0].kill()
        with HTTPServer(("127.0.0.1", stack.servers[0].port), DyingServer) as dying:
            threading.Thread(target=dying.serve_forever, daemon=True).start()
            eventually(has_logged_one)
            dying.shutdown()
    assert club.code not in log.read_text(encoding="utf-8")


def test_a_link_has_the_address_that_the_player_used(stack):
    for host in ("games.example.org", "localhost:8080"):
        game = stack.http.post("/games", json={"ruleset": "ten"}, headers={"Host": host}).json()
        assert game["url"] == f"http://{host}/g/{game['code']}"


def test_metrics_are_on_each_server_but_by_no_spelling_on_the_proxy(postgres_url, tmp_path):
    with Stack(postgres_url, tmp_path, MINIPOLY_PUBLIC_URL="http://games.example.org/play") as stack:
        eventually(stack.is_healthy)
        for target in ("/metrics", "/%6detrics", "/play/metrics"):
            assert "minipoly_moves" in raw_get(stack.servers[0].port, target)[1]
        replies = {target: raw_get(stack.port, target) for target in SPELLINGS}
    assert {target: status for target, (status, _) in replies.items()} == dict.fromkeys(SPELLINGS, 404)
    assert not any("through a proxy" in body for _, body in replies.values()), "only the server's own guard held"


def test_limits_count_each_persons_own_address_and_not_one_that_they_claim(stack):
    def guess(client, number):
        claim = {"X-Forwarded-For": f"192.0.2.{number}", "X-Real-IP": f"192.0.2.{number}"}
        return client.get(f"{stack.url}/api/v1/games/ZZZZZZ", headers=claim).status_code

    def person_at(address):
        return httpx.Client(transport=httpx.HTTPTransport(local_address=address), timeout=PATIENCE, trust_env=False)

    if not psutil.LINUX:
        pytest.skip("only Linux has more loopback addresses than one")
    with person_at("127.0.0.2") as guesser, person_at("127.0.0.3") as neighbour:
        guesses = [guess(guesser, number) for number in range(8 * int(Limits().wrong_codes.burst))]
        assert 429 in guesses
        assert {guess(neighbour, number) for number in range(20)} == {404}


async def test_when_a_server_is_killed_its_clients_carry_on_through_the_other(postgres_url, tmp_path):
    def kill_the_busier():
        max(stack.servers, key=lambda server: server.metric("minipoly_connections")).kill()

    with Stack(postgres_url, tmp_path) as stack:
        eventually(stack.is_healthy)
        code, tokens = stack.started(preset="quick")
        people = [Person(stack, code, token) for token in [*tokens, None]]
        await play_through(people, kill_the_busier)
        record = stack.record(code)
    assert sum(bool(person.away_seconds) for person in people) >= 2
    for person in people:
        person.assert_saw_only_what_is_in(record)


def test_a_request_that_goes_to_a_server_that_hangs_still_gets_an_answer(postgres_url, tmp_path):
    with Stack(postgres_url, tmp_path) as stack, ThreadPoolExecutor() as threads:
        eventually(stack.is_healthy)
        path = f"/games/{stack.create()['code']}"
        hanging = psutil.Process(stack.servers[0].process.pid)
        hanging.suspend()
        try:
            replies = list(threads.map(stack.http.get, [path] * 4))
            eventually(lambda: all(stack.is_healthy() for _ in range(4)), "the proxy to pass that server over")
        finally:
            hanging.resume()
    assert {error_of(reply) for reply in replies if reply.is_error} <= {(503, "unavailable")}


async def test_while_postgres_is_away_the_proxy_says_unavailable_and_then_play_goes_on(own_postgres, tmp_path):
    def restart():
        own_postgres.stop()
        eventually(lambda: "No server can be reached" in stack.http.get(f"/games/{code}").text)
        assert error_of(stack.http.get(f"{stack.url}/healthz")) == (503, "unavailable")
        assert error_of(stack.act(code, tokens[0], type="choose", menu="2", option="roll")) == (503, "unavailable")
        own_postgres.start()

    with Stack(own_postgres.url(), tmp_path) as stack:
        eventually(stack.is_healthy)
        code, tokens = stack.started(preset="quick")
        people = [Person(stack, code, token) for token in tokens]
        await play_through(people, restart)
        record = stack.record(code)
    for person in people:
        person.assert_saw_only_what_is_in(record)


def test_with_a_domain_games_are_served_over_https_and_plain_http_is_sent_there(postgres_url, tmp_path):
    def create():
        with suppress(FileNotFoundError, httpx.TransportError):  # Until Caddy has made its certificates.
            trust = ssl.create_default_context(cafile=stack.root_certificate)
            return httpx.post(f"{site}/api/v1/games", json={"ruleset": "ten"}, verify=trust, trust_env=False).json()

    with Stack(postgres_url, tmp_path, MINIPOLY_DOMAIN="localhost") as stack:
        site = f"https://localhost:{stack.https_port}"
        game = eventually(create)
        assert game["url"] == f"{site}/g/{game['code']}"
        assert stack.http.get(f"http://localhost:{stack.port}/g/X?replay").headers["location"] == f"{site}/g/X?replay"
        listening = [each.laddr for each in psutil.Process(stack.proxy.pid).net_connections() if not each.raddr]
        assert sorted(listening) == sorted([("127.0.0.1", stack.port), ("127.0.0.1", stack.https_port)])
