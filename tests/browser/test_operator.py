"""What a player sees of the operator's commands."""

from playwright.sync_api import expect

from tests.browser.visitor import REFUSALS
from tests.support.admin import require_key, run_admin
from tests.support.waiting import eventually


def test_a_player_is_told_that_chat_is_off_and_that_the_game_was_ended_and_deleted(visitors, own_server):
    code, tokens = own_server.started()
    ada = visitors(own_server)
    ada.expects(REFUSALS)
    ada.sit(code, tokens[0])
    run_admin(own_server.database, "chat", "off")
    eventually(lambda: own_server.act(code, tokens[1], type="chat", text="Hello").is_error)
    ada.chat.fill("Hello")
    ada.chat.press("Enter")
    expect(ada.page.get_by_text("Chat is turned off on this server.")).to_be_visible()
    run_admin(own_server.database, "end", code)
    expect(ada.page.get_by_role("region", name="Your controls")).to_contain_text("Whoever runs this server has ended")
    expect(ada.button("Rematch")).to_be_visible()
    run_admin(own_server.database, "delete", code)
    expect(ada.page.get_by_text("This game has been deleted from the server.")).to_be_visible()


def test_a_blocked_player_is_told_so(visitors, own_server):
    code, tokens = own_server.started()
    ada = visitors(own_server)
    ada.expects(REFUSALS)
    ada.sit(code, tokens[0])
    expect(ada.option("roll")).to_be_visible()
    run_admin(own_server.database, "block", "127.0.0.1")
    expect(ada.page.get_by_text("Whoever runs this server has blocked your address.")).to_be_visible()
    expect(ada.option("roll")).to_have_count(0)


def test_the_key_is_asked_for_until_it_is_right_and_the_question_can_be_closed(visitors, own_server):
    require_key(own_server, "open sesame")
    ada = visitors(own_server)
    ada.expects(REFUSALS)
    ada.open().click("Play the computer", "Close")
    expect(ada.page.get_by_role("alert").first).to_contain_text("takes a key")
    ada.click("Play the computer")
    for key, reason in (("a guess", "takes a key"), ("open sesame", "That is not this server's key.")):
        expect(ada.page.get_by_role("dialog")).to_contain_text(reason)
        ada.page.get_by_label("The server's key").fill(key)
        ada.click("Create the game")
    expect(ada.chat).to_be_visible()
