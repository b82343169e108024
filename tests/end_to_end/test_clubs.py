"""`minipoly club` in plain mode."""

import codecs
import re

from tests.support.admin import require_key
from tests.support.clubs import Club
from tests.support.servers import Client, free_port
from tests.support.waiting import eventually


def choose(terminal, *labels):
    """Picks each from the next menu that has it."""
    for label in labels:
        terminal.answer(terminal.expect(rf"\n(\d+)\. {re.escape(label)}")[1])


def test_a_script_gets_the_standings_and_a_wrong_link_is_an_error(minipoly, server):
    club = Club.made(server, "Ada", "Bo", "Cy")
    club.play("Bo", "Ada")
    output = minipoly("club", f"<{club.link}>.").end_input().ends_with(0)
    assert re.findall(r"(\d?) +\d+\? +(\d) +(\d) +(\w+)\n", output) == [
        ("1", "1", "1", "Bo"),
        ("2", "1", "0", "Ada"),
        ("", "0", "0", "Cy"),
    ]
    assert "There is no club at that link" in minipoly("club", club.link[:-1]).ends_with(1)
    assert "not a club's link" in minipoly("club", f"{server.url}/g/ABC234").ends_with(1)


def test_a_newcomer_sees_a_table_open_sits_down_and_is_rated(minipoly, server, tmp_path):
    club = Club.made(server, "=Åda")
    bo = minipoly("join", club.link, terminal=True)
    choose(bo, "Join the club")
    bo.answer("Bo")
    bo.expect("You are Bo")
    code = club.new_game("ten")["code"]
    ada = server.join(code, "Åda", member_token=club.token("=Åda"))
    choose(bo, "Sit down: Text-Based Monopoly with Åda")
    eventually(lambda: server.snapshot(code)["state"]["status"] == "playing")
    server.act(code, ada, type="resign").raise_for_status()
    bo.expect("check out")
    bo.type("/leave")
    bo.expect(r"1 +1\d{3}\? +1 +1 +Bo")
    choose(bo, "Past games", "Save all results as CSV")
    bo.answer(str(tmp_path / "r.csv"))
    bo.expect("The results are in")
    assert (tmp_path / "r.csv").read_bytes() == club.get("/results.csv").content
    assert (tmp_path / "r.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_a_games_own_link_returns_a_member_to_the_seat_that_they_took_elsewhere(minipoly, server):
    club = Club.made(server, "Ada", "Bo")
    code, _ = club.started("Ada", "Bo")
    minipoly("club", club.link, "--key", club.token("Bo")).end_input().ends_with(0)
    bo = minipoly("join", f"{server.url}/g/{code}", terminal=True)
    bo.expect("Bo joins from another device")
    bo.type("/resign").expect("Type yes")
    bo.type("yes")
    eventually(club.games)
    assert [(each["name"], each["rated"]) for each in club.games()[0]["players"]] == [("Ada", True), ("Bo", True)]


def test_a_member_gets_back_in_by_asking_by_a_key_or_with_the_key_saved_at_another_address(minipoly, server):
    club = Club.made(server, "Ada", "Bo")
    bo = minipoly("club", club.link, terminal=True)
    choose(bo, "I am a member already", "Bo")
    club.organise("admit", member=2, code=bo.expect(r"sees the code (\d{4})")[1]).raise_for_status()
    bo.expect("You are Bo")
    moved = minipoly("club", club.link.replace("127.0.0.1", "localhost")).type("1").end_input().ends_with(0)
    assert moved.index("only if you trust") < moved.index("You are Bo")
    with_key = minipoly("club", f"{club.link}#key={club.token('Ada')}", user="ada").end_input().ends_with(0)
    assert "You are Ada" in with_key
    assert "fits nobody" in minipoly("club", club.link, "--key", "WRONG", user="ada").ends_with(1)


def test_the_organiser_starts_a_club_with_the_servers_key_and_runs_it(minipoly, own_server):
    require_key(own_server, "open sesame")
    ada = minipoly("--server", own_server.url, "club", terminal=True)
    choose(ada, "Start a club")
    ada.answer("Thursday Club", "open sesame", "Ada")
    choose(ada, "Organise the club", "Replace the link", "Replace the link")
    club = Club(own_server, ada.expect(r"/c/(\w+)")[1], None)
    ada.answer("")
    for name in ("Bo", "Bob"):
        club.post("/members", name=name).raise_for_status()
    choose(ada, "Organise the club", "Rename, merge or remove", "Bob", "Merge", "Bo\n", "Merge them")
    choose(ada, "New game\n")
    ada.expect("counts for the club's ratings")
    page = club.page()
    assert [each["name"] for each in page["standings"]] == ["Ada", "Bo"]
    assert [each["players"] for each in page["tables"]] == [["Ada"]]


def test_a_weekly_host_is_the_organiser_of_a_club_made_in_a_browser_and_opens_the_door(minipoly):
    first, second = Client(free_port()), Client(free_port())
    host = minipoly("host", "--host", "127.0.0.1", "--port", first.port, terminal=True)
    host.expect("Choose 1-")
    made = Club.made(first, "Ada", "Bo")
    host.type("/back")
    host.ends_with(0)

    host = minipoly("host", "--host", "127.0.0.1", "--port", second.port, terminal=True)
    choose(host, "Open the club Thursday Club", "Let them in without asking")
    host.expect(f"You are the organiser(?s:.*){second.url}/c/{made.code}")
    choose(host, "I am a member already", "Ada")
    host.expect("You are Ada, the organiser")
    club = made.through(second)
    assert club.post("/requests", member=club.id("Bo"), token="b" * 24).status_code == 201
    assert club.post("/requests", member=club.id("Ada"), token="a" * 24).status_code == 202
    choose(host, "Ada asks to be let back in", "No", "Leave", "Stop serving")
    host.ends_with(0)
