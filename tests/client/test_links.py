import pytest

from minipoly_client.core.descriptions import invitation
from minipoly_client.errors import ClientError
from minipoly_client.net.links import Link, bare_code, parse_link, parse_server
from tests.support.paths import vectors

LINKS = vectors("links")["cases"]


@pytest.mark.parametrize("case", LINKS, ids=lambda case: ascii(case["typed"]))
def test_each_shared_link_vector_names_its_game(case):
    typed, code, server = case["typed"], case["code"], case["server"]
    assert bare_code(typed) == (None if server else code)
    if server:
        assert parse_link(typed) == Link(server, code)
    elif not code:
        with pytest.raises(ClientError, match="is not a game's code, or a link"):
            parse_link(typed)


@pytest.mark.parametrize("server", sorted({case["server"] for case in LINKS if case["server"]}))
def test_a_server_is_named_by_its_address_or_by_any_of_its_links(server):
    assert parse_server(server) == parse_server(f"{server}/g/ABC234") == server


@pytest.mark.parametrize(
    ("server", "points"),
    [("http://127.0.0.1:8000", True), ("http://10.0.0.2:80", True), ("https://example.org", False)],
)
def test_an_invitation_that_only_works_locally_points_to_the_hosting_page(server, points):
    assert ("docs/host/hosting.md" in " ".join(invitation([f"{server}/g/ABC234"], hosting=True).advice)) == points


def test_an_invitation_to_the_local_network_mentions_the_firewall_and_other_addresses():
    advice = " ".join(invitation(["http://10.0.0.2/g/A", "http://10.0.1.2/g/A"], hosting=True).advice)
    assert "firewall" in advice
    assert "try http://10.0.1.2/g/A" in advice
