"""The board editor."""

import json
import re
import tomllib

from playwright.sync_api import expect

from tests.browser.layout import IS_ON_TOP
from tests.browser.visitor import PHONE, REFUSALS
from tests.support import programs
from tests.support.boards import town
from tests.support.paths import SAMPLES
from tests.support.servers import Server

SAMPLE = SAMPLES / "browser-storage-1-board.json"


def type_in(visitor, **values):
    for label, value in values.items():
        visitor.page.get_by_label(label, exact=True).fill(value)


def saved_file(visitor):
    with visitor.page.expect_download() as download:
        visitor.click("Save the file")
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


def test_a_board_is_drawn_and_checked_as_it_is_typed_outlives_a_reload_and_is_played(visitors, server):
    ada = visitors(server, **PHONE).open()
    ada.page.get_by_role("link", name="Make your own board").click()
    ada.square(3).tap()
    expect(ada.square(3)).to_contain_class("current")
    type_in(ada, **{"Square's name": "<b>School</b>", "Price": "0"})
    verdict = ada.page.locator(".verdict")
    expect(verdict).to_contain_text("square 3 (<b>School</b>): Price: This must be at least 1.")
    assert all(each.evaluate(IS_ON_TOP) for each in (verdict, ada.square(3), ada.button("Play it")))
    type_in(ada, Price="4000000")
    ada.click("Board")
    type_in(ada, Title="Our town", Currency="£")
    expect(ada.square(3).locator(".face")).to_contain_text("<b>School</b>£4M")
    ada.page.reload()
    expect(ada.page.locator(".title")).to_have_text("Our town")
    ada.page.evaluate(programs.axe_source())
    assert ada.page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))") == []
    ada.click("Play it", "Play the computer")
    assert server.snapshot(ada.code())["board"]["squares"][3]["name"] == "<b>School</b>"
    expect(ada.panel).to_contain_text("£1500")


def test_kinds_cards_and_groups_are_changed_and_the_file_is_saved(ada):
    page = ada.open("/editor").page
    ada.click("Add a square after this")
    page.get_by_role("combobox", name="Kind").select_option("bonus")
    ada.click("Cards", "You dropped your keys.")
    page.get_by_role("combobox", name="What it does").select_option("advance_to")
    page.get_by_role("combobox", name="Square").select_option(label="2 New square")
    ada.click("Board")
    page.get_by_label("Name of Copper").press_sequentially("Old ")
    expect(page.locator(".square")).to_have_count(41)
    expect(page.locator(".verdict")).to_contain_text("Ready to play")
    file = saved_file(ada)
    [card] = [each for each in file["chance"] + file["chest"] if each.get("text") == "You dropped your keys."]
    assert file["squares"][2] == {"name": "New square", "kind": "bonus", "amount": 100, "id": card["square"]}
    assert (file["squares"][1]["group"], "Copper" in file["groups"]) == ("Old Copper", False)


def test_a_file_with_a_mistake_is_opened_to_be_mended_and_one_that_is_no_board_loses_nothing(ada, tmp_path):
    ada.expects(REFUSALS)
    page = ada.open("/editor").page
    page.on("dialog", lambda dialog: dialog.accept())
    (path := tmp_path / "town.toml").write_text(town(title="Café").replace("price = 60", "price = 0", 1), "cp1252")
    ada.click("Open")
    page.get_by_label("Open a file").set_input_files(path)
    expect(ada.toast).to_contain_text("Windows-1252")
    type_in(ada, Price="61")
    expect(page.locator(".title")).to_have_text("Café")
    path.write_text("format = 1\nsquares = 7")
    ada.click("Open")
    page.get_by_label("Open a file").set_input_files(path)
    expect(ada.toast).to_contain_text("squares")
    assert saved_file(ada)["squares"][1]["price"] == 61


def test_an_amount_is_typed_with_any_mark_between_its_thousands_and_what_is_no_amount_is_objected_to(ada):
    page = ada.open("/editor").page
    type_in(ada, Price="1.000", Rent="2 500 000", **{"Cost of a house": "1,500"})
    street = saved_file(ada)["squares"][1]
    assert (street["price"], street["rents"][0], street["house_cost"]) == (1000, 2_500_000, 1500)
    ada.click("Board")
    type_in(ada, **{"Starting cash": "lots"})
    expect(page.locator(".verdict")).to_contain_text("Starting cash: This must be a whole number.")


def test_a_board_with_a_mistake_is_still_drawn_after_a_reload(ada):
    page = ada.open("/editor").page
    expect(page.locator(".square")).to_have_count(40)
    type_in(ada, **{"Square's name": ""})
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("square 1: Square's name: This is missing.")
    expect(page.locator(".outdated .square")).to_have_count(40)


def test_a_square_is_removed_with_the_cards_that_lead_to_it(ada):
    page = ada.open("/editor").page
    page.on("dialog", lambda dialog: dialog.accept())
    before = saved_file(ada)
    ada.square(39).click()
    ada.click("Remove this square")
    expect(page.locator(".square")).to_have_count(39)
    kept = [card for card in before["chance"] if card.get("square") != before["squares"][39]["id"]]
    assert saved_file(ada)["chance"] == kept != before["chance"]


def test_a_stored_board_and_language_still_open(ada):
    ada.store(json.loads(SAMPLE.read_text(encoding="utf-8")))
    expect(ada.open("/editor").page.locator(".verdict")).to_contain_text("Spielbereit")
    expect(ada.square(1)).to_contain_text(re.compile("Dock Lane.*100 €"))


def test_a_stored_board_with_a_mistake_is_drawn_as_it_last_was_without_one(ada):
    ada.store(json.loads((SAMPLES / "browser-storage-1-drawn-board.json").read_text(encoding="utf-8")))
    expect(ada.open("/editor").page.locator(".verdict")).to_contain_text("square 1")
    expect(ada.page.locator(".outdated .square")).to_have_count(12)


def test_a_servers_board_is_offered_on_the_first_page(visitors, tmp_path):
    (path := tmp_path / "town.toml").write_text(town(title="Our town"), encoding="utf-8")
    with Server(tmp_path / "games.db", "--board", str(path)) as server:
        ada = visitors(server).open()
        ada.page.get_by_role("combobox", name="Board").select_option(label="Our town")
        ada.click("Play the computer")
        expect(ada.page.locator(".title")).to_have_text("Our town")
        ada.page.close()


def test_the_full_form_shows_a_boards_own_starting_cash_and_the_usual_amount_can_be_asked_for(ada, server, tmp_path):
    (path := tmp_path / "town.toml").write_text(town(starting_cash=20, salary=2), encoding="utf-8")
    ada.open().page.get_by_label("Your name").fill("Ada")
    ada.click("Choose players, rules and clocks")
    ada.page.get_by_text("House rules and timing").click()
    ada.page.get_by_label("Your own board").set_input_files(path)
    expect(ada.page.get_by_label("Starting cash")).to_have_value("20")
    ada.page.get_by_label("Starting cash").fill("1500")
    ada.click("Start the game")
    settings = server.snapshot(ada.code())["game"]["settings"]
    assert (settings["starting_cash"], settings["salary"]) == (1500, 2)
