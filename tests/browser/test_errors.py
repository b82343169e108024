"""A refusal is in plain words, in view, beside the input that caused it."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, REFUSALS

FOCUSED_FIELD = ".field:has([aria-invalid]:focus)"


@pytest.fixture
def ada(visitors, server):
    ada = visitors(server, **PHONE)
    ada.expects(REFUSALS)
    return ada


def expect_refusal(visitor, label, words):
    field = visitor.page.locator(FOCUSED_FIELD)
    expect(field).to_contain_text(label)
    expect(field.get_by_role("alert")).to_contain_text(words)
    expect(field.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(field.get_by_role("alert")).not_to_contain_text("_")


def new_game(visitor, ruleset):
    page = visitor.new_game()
    page.get_by_role("radio", name=ruleset).check()
    page.get_by_text("House rules and timing").click()
    return page


def test_a_long_or_a_taken_name_gets_a_sentence_and_another_try(ada, server):
    code = server.create()["code"]
    server.join(code, "Bo")
    ada.open(f"/g/{code}")
    for name, words in [("A" * 38, "A name can have up to 24 characters."), ("bo", "name")]:
        ada.page.get_by_label("Your name").fill(name)
        ada.click("Take a seat")
        expect_refusal(ada, "Your name", words)
    ada.page.get_by_label("Your name").fill("Ada")
    ada.click("Take a seat")
    expect(ada.chat).to_be_visible()


def test_a_tab_in_chat_is_a_space_and_a_long_message_is_kept_to_be_shortened(ada, server):
    code, tokens = server.started()
    ada.sit(code, tokens[0])
    ada.chat.fill("a" * 501)
    ada.chat.press("Enter")
    problem = ada.page.locator("form", has=ada.chat).get_by_role("alert")
    expect(problem).to_have_text("A message can have up to 500 characters.")
    expect(problem).to_be_in_viewport(ratio=1)
    expect(ada.chat).to_have_value("a" * 501)
    ada.say("good\tluck")
    expect(ada.page.locator("form .problem")).to_be_empty()
    assert server.snapshot(code)["events"][-1]["text"] == "good luck"


@pytest.mark.parametrize(
    ("ruleset", "label", "value", "blamed"),
    [("Mini", "Starting cash", "1500", "Cash limit"), ("Ten", "Good luck, number 1", "900", "Good luck")],
)
def test_a_refused_setting_is_unfolded_and_pointed_at(ada, ruleset, label, value, blamed):
    page = new_game(ada, ruleset)
    page.get_by_label(label).fill(value)
    page.get_by_text("House rules and timing").click()
    ada.click("Start the game")
    expect_refusal(ada, blamed, "must")


def test_a_board_that_is_wrong_or_too_large_is_refused_at_the_file(ada):
    page = new_game(ada, "Classic")
    too_large = "This file is too large to be a board."
    for content, words in [(b"#" * 84_000, too_large), (b"not toml", "TOML"), (b"#" * 300_000, too_large)]:
        file = {"name": "board.toml", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Your own board").set_input_files(file)
        ada.click("Start the game")
        expect_refusal(ada, "Your own board", words)
