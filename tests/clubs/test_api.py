"""Clubs over REST."""

import csv
import io
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.admin import require_key, run_admin
from tests.support.clubs import Club, bearer
from tests.support.limits import RATE_LIMITED, THREE_EVER
from tests.support.servers import Server, error_of

NEW_TOKEN = "a-token-of-a-new-device"
NEW, WON, LOST = (0, 0, 1000), (1, 1, 1105), (1, 0, 895)


@pytest.fixture
def club(server):
    return Club.made(server, "Ada", "Bo", "Cy")


def test_the_standings_follow_the_order_of_finishing(club):
    club.play("Cy", "Ada", "Bo")
    standings = club.standings()
    assert [(name, figures[:2]) for name, figures in standings.items()] == [
        ("Cy", (1, 1)),
        ("Ada", (1, 0)),
        ("Bo", (1, 0)),
    ]
    assert standings["Cy"][2] > standings["Ada"][2] > 1000 > standings["Bo"][2]


def test_a_rating_is_uncertain_until_five_rated_games(club):
    for _ in range(4):
        club.play("Ada", "Bo")
    club.play("Ada", "Cy")
    club.play("Bo", "Guest")
    assert {each["name"] for each in club.page()["standings"] if not each["uncertain"]} == {"Ada"}


def test_a_guest_moves_nobodys_rating(club):
    club.play("Guest", "Cy")
    club.play("Ada", "Guest", "Bo")
    assert club.standings() == {"Ada": WON, "Cy": (1, 0, 1000), "Bo": LOST}
    assert [[each["rated"] for each in game["players"]] for game in club.games()] == [[True, False, True], [False] * 2]


def test_a_removed_seat_and_a_game_that_the_operator_ended_count_for_nobody(club, server):
    game = club.new_game(hosted=True)
    ada = server.join(game["code"], "Ada", token=game["host_token"], member_token=club.token("Ada"))
    server.join(game["code"], "Bo", member_token=club.token("Bo"))
    for control in ("start", "remove:1", "resign"):
        server.act(game["code"], ada, type="control", id=control).raise_for_status()
    run_admin(server.database, "end", club.started("Bo", "Cy")[0])
    assert club.standings() == {"Ada": (1, 0, 1000), "Bo": NEW, "Cy": NEW}
    assert [game["reason"] for game in club.games()] == ["stopped", "resigned"]


def test_striking_a_game_gives_the_ratings_that_there_would_be_without_it(club, server):
    without = Club.made(server, "Ada", "Bo", "Cy")
    for each, games in ((club, ["Ada Bo", "Cy Ada", "Bo Cy"]), (without, ["Ada Bo", "Bo Cy"])):
        for order in games:
            each.play(*order.split())
    before = club.standings()
    club.organise("strike", game=2).raise_for_status()
    assert club.standings() == without.standings() != before
    club.organise("strike", game=2, struck=False).raise_for_status()
    assert club.standings() == before
    assert error_of(club.organise("strike", game=4)) == (422, "invalid_request")


def test_merged_members_share_their_games_and_devices_and_count_once_where_they_met(club):
    club.play("Bo", "Cy")
    club.play("Cy", "Ada")
    club.organise("merge", member=club.id("Cy"), into=club.id("Bo")).raise_for_status()
    assert club.standings() == {"Bo": (2, 2, 1105), "Ada": LOST}
    assert club.page(club.token("Cy"))["you"]["name"] == "Bo"
    club.organise("merge", member=club.id("Bo"), into=club.id("Ada")).raise_for_status()
    assert club.standings() == {"Ada": (2, 2, 1000)}


def test_a_game_that_ends_late_counts_in_the_new_season_and_against_a_removed_member(club, server):
    club.play("Ada", "Bo")
    code, tokens = club.started("Bo", "Cy")
    club.organise("close_season", season=1).raise_for_status()
    assert error_of(club.organise("close_season", season=1)) == (409, "not_now")
    club.organise("remove", member=club.id("Cy")).raise_for_status()
    server.act(code, tokens[1], type="resign")
    assert club.standings() == {"Bo": WON, "Ada": NEW}
    assert club.standings(season=1) == {"Ada": WON, "Bo": LOST}
    assert [game["season"] for game in club.games()] == [2, 1]
    assert club.page(club.token("Cy"))["you"] == {"member": None, "name": None, "organiser": False}


def test_a_members_page_has_their_ratings_and_their_record_against_each_other(club):
    club.play("Ada", "Bo")
    assert club.get(f"/members/{club.id('Ada')}").json()["ratings"] == [1000, 1105]
    club.play("Bo", "Ada", "Cy")
    page = club.get(f"/members/{club.id('Ada')}").json()
    assert page["ratings"] == [1000, 1105, club.standings()["Ada"][2]]
    assert [(each["name"], each["ahead"], each["behind"]) for each in page["rivals"]] == [("Bo", 1, 1), ("Cy", 1, 0)]


def test_past_games_come_a_page_at_a_time(club):
    codes = [club.play("Ada", "Bo") for _ in range(3)]
    first = club.get("/games", limit=2).json()
    last = club.get("/games", limit=2, cursor=first["next"]).json()
    assert ([game["code"] for game in first["games"] + last["games"]], last["next"]) == (codes[::-1], None)
    assert error_of(club.get("/games", cursor="x")) == (422, "invalid_request")


def test_the_open_tables_say_where_there_is_a_seat_and_whose_turn_it_is(club):
    club.play("Ada", "Bo")
    playing, _ = club.started("Ada", "Bo")
    waiting = club.new_game()["code"]

    def tables(name):
        listed = club.page(club.token(name))["tables"]
        return [(each["code"], each["free_seats"], each["seated"], each["your_turn"]) for each in listed]

    assert tables("Ada") == [(playing, 0, True, True), (waiting, 2, False, False)]
    assert tables("Bo") == [(waiting, 2, False, False), (playing, 0, True, False)]


def test_a_table_leaves_the_page_once_everyone_has_given_up_their_seat(club, server):
    game = club.new_game(seats=["human"] * 2 + ["computer"], hosted=True)
    code, left = game["code"], []
    tokens = [server.join(code, "Ada", token=game["host_token"]), server.join(code, "Bo")]
    for token in tokens:
        server.act(code, token, type="control", id="leave").raise_for_status()
        left.append([each["code"] for each in club.page()["tables"]])
    assert left == [[code], []]


def test_a_table_that_has_been_idle_for_days_is_listed_only_for_those_who_sit_at_it(own_server):
    club = Club.made(own_server, "Ada", "Bo", "Cy")
    (old, _), (recent, _) = club.started("Ada", "Bo"), club.started("Ada", "Bo")
    with closing(sqlite3.connect(own_server.database)) as database, database:
        for code, days in [(old, 4), (recent, 2)]:
            database.execute("UPDATE games SET updated = updated - ? WHERE code = ?", (days * 24 * 60 * 60, code))
    listed = {name: [each["code"] for each in club.page(club.token(name))["tables"]] for name in ("Bo", "Cy")}
    assert listed == {"Bo": [recent, old], "Cy": [recent]}


def test_the_usual_game_has_the_rules_and_the_board_of_the_one_that_the_organiser_picked(club, server):
    board = server.http.get("/rulesets/classic/board").text + "\n# Ours."
    picked = club.new_game("classic", settings={"round_limit": 7}, board_toml=board, minutes=45)
    assert error_of(club.organise("usual_game", code=server.create()["code"])) == (422, "invalid_request")
    assert club.organise("usual_game", code=picked["code"]).json()["usual"]["summary"] == picked["summary"]
    usual = club.get("/usual-game").json()
    game = club.new_game(**usual)
    assert (usual["board_toml"], game["settings"], game["minutes"]) == (board, picked["settings"], 45)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＋1", "'＋1"),
        ("\u200b-1", "'\u200b-1"),
        ("a;=1", "a;'=1"),
        ('علي, "李"', 'علي, "李"'),
    ],
)
def test_a_name_in_the_csv_stays_text(server, name, cell):
    club = Club.made(server, name, "Bo")
    club.play(name, "Bo")
    content = club.get("/results.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert [(row["name"], row["place"], row["rating"]) for row in rows] == [(cell, "1", "1105"), ("Bo", "2", "895")]


# Who gets in.


def test_numbers_too_large_for_a_database_are_refused(club):
    huge = 10**30
    replies = [club.get(f"/members/{huge}"), club.get(season=huge), club.post("/requests", member=huge, token="t" * 24)]
    replies += [club.organise("strike", game=huge), club.organise("merge", member=1, into=huge)]
    assert [error_of(reply)[1] for reply in replies] == ["not_found", *["invalid_request"] * 4]


def test_only_the_organiser_organises_and_only_members_make_games(club, server):
    assert error_of(club.organise("replace_link", by=club.token("Ada"))) == (401, "bad_token")
    new = {"ruleset": "ten", "club": club.code}
    assert error_of(server.http.post("/games", json=new)) == (401, "bad_token")
    code = server.http.post("/games", json=new, headers=bearer(club.token("Ada"))).json()["code"]
    stranger = {"name": "Di", "member_token": Club.made(server, "Di").token("Di")}
    assert error_of(server.http.post(f"/games/{code}/players", json=stranger)) == (401, "bad_token")


def test_names_are_unique_and_a_closed_club_takes_only_its_organiser(club):
    assert error_of(club.post("/members", name="ADA")) == (409, "name_taken")
    assert error_of(club.organise("rename", member=club.id("Bo"), name="Аda")) == (409, "name_taken")
    club.organise("newcomers", allowed=False)
    assert error_of(club.post("/members", name="Di")) == (403, "forbidden")
    joined = club.post("/members", name="Di", token=club.organiser).json()
    assert club.post("/members", name="Di", token=club.organiser).json() == joined
    assert club.page(club.organiser)["you"] == {"member": joined["id"], "name": "Di", "organiser": True}


@pytest.mark.parametrize(("answer", "status"), [("admit", 201), ("turn_away", 409)])
def test_the_organiser_lets_a_member_back_in_or_does_not(club, answer, status):
    asked = club.post("/requests", member=club.id("Bo"), token=NEW_TOKEN)
    assert (asked.status_code, club.page(club.organiser)["requests"]) == (202, [asked.json()])
    assert "requests" not in club.page(club.token("Ada"))
    assert error_of(club.organise(answer, member=club.id("Bo"), code="other")) == (409, "not_now")
    club.organise(answer, member=club.id("Bo"), code=asked.json()["code"]).raise_for_status()
    assert club.post("/requests", member=club.id("Bo"), token=NEW_TOKEN).status_code == status
    assert club.page(NEW_TOKEN)["you"]["name"] == ("Bo" if answer == "admit" else None)


@pytest.fixture
def behind_proxy(tmp_path):
    with Server(tmp_path / "games.db", "--trusted-proxies", "127.0.0.1") as server:
        yield server


def test_a_stranger_who_keeps_asking_crowds_out_nobody_at_another_address(behind_proxy):
    server = behind_proxy
    club, (code, tokens) = Club.made(server, "Bo"), server.hosted()
    server.act(code, tokens[0], type="start").raise_for_status()

    def ask(address, token):
        server.http.headers["X-Forwarded-For"] = address
        seat = server.http.post(f"/games/{code}/players", json={"name": "Bo", "seat": 1, "token": token})
        return seat.status_code, club.post("/requests", member=club.id("Bo"), token=token).status_code

    assert [ask("203.0.113.7", f"{NEW_TOKEN}{n}") for n in range(3)] == [(202, 202), (202, 202), (409, 409)]
    assert ask("203.0.113.8", NEW_TOKEN) == (202, 202)
    friend = club.page(club.organiser)["requests"][-1]
    club.organise("admit", member=friend["member"], code=friend["code"]).raise_for_status()
    assert club.page(NEW_TOKEN)["you"]["name"] == "Bo"


def test_an_open_door_lets_back_in_anyone_but_the_organiser_until_they_are_signed_out(club):
    own = club.post("/members", name="Di", token=club.organiser).json()["id"]
    club.organise("open_door", minutes=5)
    assert club.post("/requests", member=own, token=NEW_TOKEN).status_code == 202
    assert club.post("/requests", member=club.id("Bo"), token=NEW_TOKEN).status_code == 201
    club.organise("sign_out", member=club.id("Bo"))
    assert club.page(NEW_TOKEN)["you"]["member"] is None


def test_an_organiser_who_signs_themselves_out_keeps_only_the_key_in_use(club, server):
    lost, own = club.organiser, club.post("/members", name="Di", token=club.organiser).json()["id"]
    new = re.search(r"#key=(\w+)", run_admin(server.database, "recover-club", club.page()["id"]))[1]
    club.post("/requests", member=own, token=new).raise_for_status()
    club.organise("sign_out", by=new, member=own).raise_for_status()
    assert club.page(lost)["you"] == {"member": None, "name": None, "organiser": False}
    assert club.page(new)["you"] == {"member": own, "name": "Di", "organiser": True}


def test_after_the_link_is_replaced_the_old_one_opens_nothing_and_members_keep_their_tokens(club, server):
    code, tokens = club.started("Ada", "Bo")
    new_code = club.organise("replace_link").json()["url"].rpartition("/")[2]
    for path in ("", "/games", "/results.csv", "/usual-game", "/members/1", "/qr"):
        assert error_of(club.get(path, club.organiser)) == (404, "unknown_club")
    club.code = new_code
    server.act(code, tokens[1], type="resign")
    assert (club.page(club.token("Ada"))["you"]["name"], club.standings()["Ada"]) == ("Ada", WON)


def test_the_code_is_in_no_game_record_list_metric_or_log(own_server):
    club, http = Club.made(own_server, "Ada", "Bo"), own_server.http
    code, tokens = club.started("Ada", "Bo", public=True)
    own_server.act(code, tokens[1], type="resign")
    own_server.act(code, tokens[0], type="rematch")
    refused = [http.post("/games", json={"ruleset": "ten", "club": each}) for each in (club.code, [club.code])]
    paths = ["/games", f"/games/{code}", f"/games/{code}/record", f"{own_server.url}/metrics", "/own-clubs"]
    seen = [each.text for each in [*refused, *map(http.get, paths), club.get("/nothing"), club.get(season="x")]]
    seen += [own_server.log, *(run_admin(own_server.database, *words) for words in (["clubs"], ["show", code]))]
    assert club.page()["id"] in seen[3]
    assert [text for text in seen if club.code in text] == []
    assert http.get(club.link).headers["Referrer-Policy"] == "no-referrer"


def test_the_operator_can_require_a_key_recover_a_club_and_delete_it(own_server):
    club = Club.made(own_server, "Ada", "Bo")
    (code, tokens), club_id = club.started("Ada", "Bo"), club.page()["id"]
    require_key(own_server, "the-server-key")
    assert error_of(own_server.http.post("/clubs", json={"name": "Ours"})) == (403, "needs_key")
    assert own_server.http.post(
        "/clubs", json={"name": "Ours"}, headers={"X-Minipoly-Key": "the-server-key"}
    ).is_success
    path, _, key = run_admin(own_server.database, "recover-club", club_id).split()[-1].partition("#key=")
    assert (path, club.page(key)["you"]["organiser"]) == (f"/c/{club.code}", True)
    run_admin(own_server.database, "delete-club", club_id)
    assert error_of(club.get()) == (404, "unknown_club")
    assert own_server.act(code, tokens[0], type="resign").is_success


def test_an_address_can_make_only_so_many_clubs_and_members(limited):
    server = limited(new_clubs=THREE_EVER, new_members=THREE_EVER, members_per_club=2)
    full, other, _ = Club.made(server, "Ada", "Bo"), Club.made(server), Club.made(server)
    assert error_of(server.http.post("/clubs", json={"name": "Ours"})) == RATE_LIMITED
    assert error_of(full.post("/members", name="Cy")) == (409, "not_now")
    assert other.post("/members", name="Cy").is_success
    assert error_of(other.post("/members", name="Di")) == RATE_LIMITED
