import pytest

from minipoly_client.links import Link, bare_code, parse_link, parse_server
from minipoly_client.trouble import Trouble
from minipoly_client.wording import invitation_advice


@pytest.mark.parametrize(
    "typed",
    [
        "http://192.168.1.5:8000/g/ABC234",
        "  http://192.168.1.5:8000/g/abc 234 \n",
        "http://192.168.1.5:8000/g/ABC234/",
        "http://192.168.1.5:8000/g/ABC-234?utm_source=chat#top",
        "192.168.1.5:8000/g/ABC234",
        "<HTTP://192.168.1.5:8000/g/ABC%20234>.",
        "minipoly join http://192.168.1.5:8000/g/ABC234",
        "Come and play (http://192.168.1.5:8000/g/abc-234) before eight!",
    ],
)
def test_a_link_works_however_it_is_pasted(typed):
    assert parse_link(typed) == Link("http://192.168.1.5:8000", "ABC234")


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        ("https://example.org/games/Minipoly/g/ABC234", "https://example.org/games/Minipoly"),
        ("example.org/g/ABC234", "https://example.org"),
        ("example.org:8000/g/ABC234", "http://example.org:8000"),
        ("laptop.local/g/ABC234", "http://laptop.local"),
        ("[::1]:8000/g/ABC234", "http://[::1]:8000"),
    ],
)
def test_a_link_keeps_its_prefix_and_gets_the_likely_scheme(typed, server):
    assert parse_link(typed).server == parse_server(typed) == server


@pytest.mark.parametrize(
    "typed", ["", "http://", "http://host:8000", "host:port/g/ABC234", "ftp://host/g/ABC234", "http://[/g/A", "1/g/A"]
)
def test_what_is_no_link_gets_a_sentence(typed):
    with pytest.raises(Trouble, match="is not a game's code, or a link"):
        parse_link(typed)


def test_a_bare_code_ignores_case_spaces_and_dashes():
    assert bare_code(" abc-23 4") == "ABC234"
    assert bare_code("host/g/ABC234") is None


@pytest.mark.parametrize(
    ("server", "points"),
    [("http://127.0.0.1:8000", True), ("http://10.0.0.2:80", True), ("https://example.org", False)],
)
def test_an_invitation_that_only_works_locally_points_to_the_hosting_page(server, points):
    assert ("docs/host/hosting.md" in " ".join(invitation_advice([f"{server}/g/ABC234"], hosting=True))) == points


def test_an_invitation_to_the_local_network_mentions_the_firewall_and_other_addresses():
    advice = " ".join(invitation_advice(["http://10.0.0.2/g/A", "http://10.0.1.2/g/A"], hosting=True))
    assert "firewall" in advice
    assert "try http://10.0.1.2/g/A" in advice
