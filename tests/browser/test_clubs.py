"""A club's page."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, REFUSALS
from tests.support import programs
from tests.support.admin import require_key, run_admin
from tests.support.clubs import Club
from tests.support.paths import SAMPLES, vectors
from tests.support.relay import Relay
from tests.support.servers import Server


def sign_in(visitor, club, token):
    visitor.open(f"/c/{club.code}#key={token}")
    expect(visitor.button("My key")).to_be_visible()
    return visitor.page


def founded(server, *names):
    """A club whose organiser is its member Ada."""
    club = Club.made(server)
    for name in ("Ada", *names):
        token = club.organiser if name == "Ada" else None
        club.members[name] = club.post("/members", name=name, token=token).raise_for_status().json()
    return club


def rows(page):
    return page.get_by_role("region", name="Standings").locator("tbody tr")


def test_from_a_new_club_to_a_rated_game_and_no_request_names_the_link_as_its_referer(ada, visitors, server):
    bo, referers = visitors(server, **PHONE), []
    bo.page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    ada.open().click("Start a club")
    ada.page.get_by_label("The club's name").fill("<b>Thursday")
    ada.page.get_by_label("Your name in the club").fill("Ada")
    ada.click("Start the club", "Invite your friends")
    bo.page.goto(ada.dialog.get_by_label("Link to this club").input_value() + ").")
    expect(bo.page.get_by_role("heading", level=2, name="<b>Thursday")).to_be_visible()
    bo.page.get_by_label("New here?").fill("Bo")
    bo.click("Join the club")
    ada.click("Close", "New game")
    expect(bo.button("Sit down")).to_be_in_viewport()
    bo.click("Sit down")
    ada.click("Start the game")
    expect(bo.button("More")).to_be_in_viewport(ratio=1)
    token = bo.page.evaluate(f"JSON.parse(localStorage['minipoly:/:seat:{bo.code()}']).token")
    expect(ada.button("Start the game")).to_be_hidden()
    server.act(bo.code(), token, type="resign").raise_for_status()
    bo.page.get_by_role("link", name="Club").click()
    expect(rows(bo.page)).to_have_text([re.compile(r"^1Ada111\d{3}\?$"), re.compile(r"^2Bo10\d{3}\?$")])
    bo.page.get_by_role("link", name="Replay").click()
    expect(bo.button("Play")).to_be_visible()
    assert referers
    assert not [each for each in referers if "/c/" in each]


def test_a_key_in_a_link_signs_in_leaves_the_address_and_leads_to_ones_turn(ada, server):
    club = Club.made(server, "Ada", "Bo")
    club.started("Ada", "Bo")
    page = sign_in(ada, club, club.token("Ada"))
    assert page.url == f"{ada.root}/c/{club.code}"
    ada.open().page.get_by_role("link", name="Thursday Club Your turn").click()
    ada.click("Your turn")
    expect(ada.option("roll")).to_be_enabled()


def test_long_lists_keep_ones_own_row_and_are_shown_whole_on_request(ada, server):
    club = Club.made(server, *(f"Member {letter}" for letter in "ABCDEFGHJKMNP"), "Zoe")
    for _ in range(6):
        club.new_game()
    page = sign_in(ada, club, club.token("Zoe"))
    tables = page.locator(".club-tables li")
    expect(rows(page)).to_have_count(13)
    expect(rows(page).last).to_contain_text("Zoe")
    ada.click("Show all 14 members")
    expect(rows(page)).to_have_count(14)
    expect(tables).to_have_count(5)
    ada.click("Show more")
    expect(tables).to_have_count(6)


def test_a_games_own_link_returns_a_member_to_their_seat_and_warns_anyone_else_who_asks_for_it(ada, bo, server):
    club = Club.made(server, "Ada", "Bo")
    game = club.new_game(seats=["human"] * 2, hosted=True)
    code = game["code"]
    for name in ("Ada", "Bo"):
        server.join(code, name, member_token=club.token(name))
    server.act(code, game["host_token"], type="control", id="start").raise_for_status()
    sign_in(ada, club, club.token("Ada"))
    expect(ada.open(f"/g/{code}").option("roll")).to_be_enabled()
    bo.open(f"/g/{code}").click("Ask for a seat")
    expect(bo.dialog).to_contain_text("A seat that the host hands over is not rated.")


def test_someone_elses_key_replaces_ones_own_only_after_a_question(ada, server):
    club = founded(server, "Bo")
    page = sign_in(ada, club, club.organiser)
    ada.open(f"/c/{club.code}#key={club.token('Bo')}").click("Cancel")
    expect(page.get_by_text("You are Ada, the organiser.")).to_be_visible()
    ada.open(f"/c/{club.code}#key={club.token('Bo')}").click("Be Bo here")
    expect(page.get_by_text("You are Bo.")).to_be_visible()


def test_an_organiser_who_is_at_a_table_turns_one_request_away_and_admits_the_next(ada, bo, server):
    club = founded(server, "Bo")
    sign_in(ada, club, club.organiser)
    ada.click("New game")
    bo.expects(REFUSALS)
    bo.open(f"/c/{club.code}")
    for answer, outcome in [("No", "The organiser did not let you in."), ("Let them in", "You are Bo.")]:
        bo.page.get_by_label("Already a member?").select_option(label="Bo")
        bo.click("That's me")
        code = bo.page.locator(".check-code").inner_text()
        bo.page.reload()
        ada.click("Let in?")
        expect(ada.dialog).to_contain_text(code)
        ada.click(answer)
        expect(bo.page.get_by_text(outcome)).to_be_visible()


def test_at_a_new_address_a_member_is_back_by_picking_a_name_or_typing_a_key(visitors, server):
    club = founded(server, "Bo")
    with Relay(server.port) as elsewhere:
        ada, bo = visitors(elsewhere), visitors(elsewhere, **PHONE)
        ada.open(f"/c/{club.code}").click("I have my key")
        ada.dialog.get_by_label("Your key").fill(" ".join(re.findall("....", club.organiser.lower())))
        ada.click("Sign in", "Organise", "Let members back in without asking")
        expect(ada.button("Have members ask again")).to_be_visible()
        bo.open(f"/c/{club.code}").page.get_by_label("Already a member?").select_option(label="Bo")
        bo.click("That's me")
        expect(bo.page.get_by_text("You are Bo.")).to_be_visible()
        for visitor in (ada, bo):
            visitor.page.close()


def test_the_organiser_strikes_merges_renames_and_closes_a_season(ada, server):
    club = founded(server, "Bo", "Bob")
    club.play("Bob", "Ada")
    club.play("Ada", "Bo")
    page = sign_in(ada, club, club.organiser)
    ada.button("Strike").first.click()
    ada.click("Strike it")
    expect(page.get_by_text("Struck by the organiser")).to_be_visible()
    ada.click("Bob", "Merge")
    ada.dialog.get_by_label("The same person as").select_option(label="Bo")
    ada.click("Merge them", "Bo")
    expect(ada.dialog.get_by_role("img", name="A chart of the rating, from 1000 to 1")).to_be_visible()
    expect(ada.dialog.locator("tbody tr")).to_have_text(["Ada100"])
    ada.click("Rename")
    ada.dialog.get_by_label("New name").fill("Bodil")
    ada.click("Rename")
    expect(page.get_by_text("1. Bodil")).to_be_visible()
    ada.click("Organise", "Close the season", "Close the season")
    expect(rows(page)).to_have_text(["Ada001000?", "Bodil001000?"])
    page.get_by_label("Season").select_option("1")
    expect(rows(page).first).to_contain_text("1Bodil11")


def test_a_members_open_page_shows_that_a_game_was_struck(bo, server):
    club = founded(server, "Bo")
    club.play("Bo", "Ada")
    expect(sign_in(bo, club, club.token("Bo")).get_by_role("link", name="Replay")).to_be_visible()
    club.organise("strike", game=1).raise_for_status()
    expect(bo.page.get_by_text("Struck by the organiser")).to_be_visible()


def test_a_replaced_link_closes_open_pages_and_a_member_is_known_at_the_new_one(ada, bo, server):
    club = founded(server, "Bo")
    bo.expects(REFUSALS)
    ada.expects(REFUSALS)  # A poll may be on its way as the link changes.
    sign_in(bo, club, club.token("Bo"))
    sign_in(ada, club, club.organiser)
    ada.click("Organise", "Replace the link", "Replace the link")
    link = ada.dialog.get_by_label("Link to this club").input_value()
    assert ada.page.url == link != f"{ada.root}/c/{club.code}"
    expect(bo.page.get_by_text("ask the organiser for the new one")).to_be_visible()
    bo.open().page.get_by_label("Game code or link").fill(f"New link: {link}!")
    bo.click("Open")
    expect(bo.page.get_by_text("You are Bo.")).to_be_visible()


def test_the_servers_key_other_rules_as_the_usual_ones_and_a_replay_that_is_gone(visitors, own_server):
    club, ada = founded(own_server, "Bo"), visitors(own_server)
    run_admin(own_server.database, "delete", club.play("Ada", "Bo"))
    require_key(own_server, "open sesame")
    ada.expects(REFUSALS)
    page = sign_in(ada, club, club.organiser)
    expect(page.get_by_text("The replay is no longer kept")).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    ada.click("New game with other rules")
    page.get_by_label("Mini Monopoly").check()
    page.get_by_label("Make these the club's usual rules").check()
    ada.click("Start the game")
    ada.dialog.get_by_label("The server's key").fill("open sesame")
    ada.click("Create the game")
    expect(ada.panel).to_contain_text("counts for the club's ratings")
    assert club.page()["usual"]["ruleset"] == "mini"
    page.close()


def test_pasted_links(ada):
    cases = vectors("club_links")["cases"]
    read = """async (texts) => texts.map((await import("/static/page/links.js")).clubIn)"""
    expected = [case["code"] and {"code": case["code"], "key": case["key"]} for case in cases]
    assert ada.call(read, [case["typed"] for case in cases]) == expected


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"]
)
def test_axe_finds_nothing_and_no_screen_scrolls_sideways(visitors, server, options):
    club, visitor = founded(server, "W" * 24), visitors(server, **options)
    club.organise("rename_club", name="W" * 40).raise_for_status()
    club.play("W" * 24, "Ada")
    club.started("Ada", "W" * 24)
    club.post("/requests", member=2, token="w" * 24).raise_for_status()
    page, found = visitor.page, []

    def check(shown):
        expect(shown).to_be_visible()
        page.evaluate(programs.axe_source())
        violations = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then((r) => r.violations)")
        found.extend((each["id"], node["html"]) for each in violations for node in each["nodes"])
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    check(visitor.open(f"/c/{club.code}").page.get_by_role("link", name="Replay"))
    check(sign_in(visitor, club, club.organiser).get_by_role("button", name="Strike"))
    for name, part in [("My key", "svg"), ("Ada", "svg"), ("Organise", "form >> nth=0")]:
        visitor.click(name)
        check(visitor.dialog.locator(part))
        visitor.click("Close")
    assert found == []


def test_a_stored_club_still_opens_for_its_organiser(visitors, tmp_path):
    with Server(shutil.copy(SAMPLES / "sqlite-2.sqlite", tmp_path)) as server:
        ada = visitors(server)
        ada.store(json.loads((SAMPLES / "browser-storage-1-club.json").read_text(encoding="utf-8")))
        ada.open().page.get_by_role("link", name="Thursday Club").click()
        expect(rows(ada.page)).to_have_count(2)
        expect(ada.button("My key")).to_be_visible()
        ada.page.close()
