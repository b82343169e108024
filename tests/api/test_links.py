import pytest

from minipoly_server.api.links import likeliest_first
from tests.support.servers import Server


def test_the_home_network_comes_before_virtual_and_unconfigured_adapters():
    adapters = [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.3.4"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth0", "10.0.0.7"),
        ("wlan0", "192.168.1.5"),
    ]
    assert likeliest_first(adapters) == ["192.168.1.5", "10.0.0.7", "192.168.56.1", "172.17.0.1", "169.254.3.4"]


@pytest.mark.parametrize(("host", "base"), [("games.example:81", "http://games.example:81"), ("a b/c", None)])
def test_a_link_uses_the_address_that_the_request_came_to_if_it_is_one(server, host, base):
    game = server.http.post("/games", json={"ruleset": "ten"}, headers={"Host": host}).json()
    assert game["url"] == f"{base or server.url}/g/{game['code']}"


def test_a_public_url_with_a_path_is_served_with_the_path_or_without(tmp_path):
    with Server(tmp_path / "games.db", "--public-url", "https://games.example/play/") as server:
        game = server.create()
        assert game["url"] == f"https://games.example/play/g/{game['code']}"
        assert server.http.get(f"{server.url}/play/api/v1/games/{game['code']}").json()["game"] == game
        assert "/play/openapi.json" in server.http.get(f"{server.url}/docs").text
        assert server.http.get(f"{server.url}/play").headers["location"] == "/play/"


def test_metrics_are_not_served_through_a_proxy(server):
    assert server.http.get(f"{server.url}/metrics").status_code == 200
    assert server.http.get(f"{server.url}/metrics", headers={"X-Forwarded-For": "203.0.113.1"}).status_code == 404


@pytest.mark.parametrize("path", ["/g", "/g/"])
def test_a_link_that_was_cut_short_leads_to_the_first_page(server, path):
    reply = server.http.get(server.url + path, follow_redirects=True)
    assert (reply.status_code, reply.url.path) == (200, "/")
