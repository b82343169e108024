"""The controls that the server lists: drawn as they come, and never pressed by accident."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, choices, serve_frames
from tests.support.waiting import eventually

THREE = {"names": ["Ada", "Bo", "Cy"], "seats": ["human"] * 3}


def test_a_control_that_the_page_has_never_heard_of_works(visitors, invented_server):
    code, tokens = invented_server.started("classic", **THREE)
    ada, bo = visitors(invented_server), visitors(invented_server, **PHONE)
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1])
    ada.click("More")
    ada.dialog.get_by_text("Table manners").click()
    ada.click("Raise a toast")
    expect(ada.dialog).to_contain_text("Everyone will hear it.")
    ada.dialog.get_by_role("spinbutton").fill("3")
    ada.dialog.get_by_role("checkbox", name="Bo").check()
    ada.click("Raise a toast")
    expect(ada.log).to_contain_text("Ada raises 3 glasses to Bo.")
    expect(ada.dialog).to_be_hidden()

    expect(bo.panel).to_contain_text("Ada has raised a toast.")
    expect(bo.button("Cheer")).to_be_in_viewport(ratio=1)
    expect(bo.button("Cheer")).to_be_enabled()
    bo.page.keyboard.press("z")
    expect(ada.log).to_contain_text("Bo cheers.")


def test_a_late_player_is_hurried_and_takes_the_seat_back_with_one_key(visitors, ada, server):
    code, tokens = server.started(turn_seconds=1)
    bo = visitors(server, **PHONE)
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1])
    expect(bo.button("Hurry Ada")).to_be_in_viewport(ratio=1)
    expect(ada.panel).to_contain_text("Your time is up")
    bo.click("Hurry Ada")
    expect(ada.button("Take my seat back")).to_be_focused()
    expect(ada.button("Take my seat back")).to_be_enabled()
    ada.page.keyboard.press("Enter")
    expect(ada.button("Take my seat back")).to_be_hidden()
    assert not server.snapshot(code)["state"]["players"][0]["autopilot"]


def test_someone_who_is_out_is_told_so_and_cannot_hurry(visitors, bo, server):
    code, tokens = server.started("classic", turn_seconds=1, **THREE)
    cy = visitors(server, **PHONE)
    cy.sit(code, tokens[2])
    bo.sit(code, tokens[1])
    cy.click("More", "Resign", "Resign")
    expect(bo.button("Hurry Ada")).to_be_visible()
    expect(cy.page.get_by_role("timer")).to_have_text("Time is up")
    expect(cy.page.get_by_text("You are out of the game")).to_be_in_viewport(ratio=1)
    expect(cy.panel.get_by_role("button")).to_have_count(0)


def test_a_player_can_hand_the_seat_to_the_computer(ada, server):
    code, tokens = server.started(computer_delay=0)
    ada.sit(code, tokens[0])
    ada.click("More", "Let the computer play for me")
    expect(ada.log).to_contain_text("Ada rolls")
    assert {choice["by"] for choice in choices(server, code).values()} == {"computer"}


def test_more_follows_the_game_and_a_press_meant_for_leaving_does_nothing(ada, server):
    code = server.create()["code"]
    ada.join(code, "Ada")
    ada.click("More")
    ada.button("Give up my seat").hover()
    server.join(code, "Bo")
    expect(ada.button("Give up my seat")).to_be_hidden()
    expect(ada.button("Resign")).to_be_enabled()
    expect(ada.page.get_by_role("link", name="Replay from the start")).to_be_visible()
    ada.page.mouse.down()
    ada.page.mouse.up()
    expect(ada.dialog.get_by_role("heading")).to_have_text(f"Game {code}")
    ada.click("Close")
    ada.say("still here")  # The server answers in order, so it has dealt with anything that the press sent.
    assert server.snapshot(code)["seq"] == 3  # Two joins and the chat.


def test_a_question_closes_when_its_control_is_withdrawn(ada, server):
    code, tokens = server.started()
    ada.sit(code, tokens[0])
    ada.click("More", "Resign")
    expect(ada.button("Cancel")).to_be_focused()
    server.act(code, tokens[1], type="resign").raise_for_status()
    expect(ada.panel).to_contain_text("You win!")
    expect(ada.dialog).to_be_hidden()


def test_a_press_does_not_land_on_an_urgent_control_that_has_just_replaced_another(ada, server):
    code, tokens = server.started()
    sockets, sent = [], []

    def offer(label):
        control = {"id": label, "label": label, "urgent": True}
        sockets[0].send(json.dumps({"type": "controls", "controls": [control]}))

    def connected(socket):
        sockets.append(socket)
        socket.on_message(lambda frame: sent.append(json.loads(frame)))
        socket.send(json.dumps(server.snapshot(code) | {"seat": 1}))

    ada.stop_time()
    ada.page.route_web_socket(re.compile("/ws$"), connected)
    ada.sit(code, tokens[1])
    offer("Agree")
    ada.button("Agree").hover()
    ada.page.clock.run_for(1000)
    offer("Pay")
    ada.button("Pay").click(force=True)
    expect(ada.toast).to_contain_text("Press it again")
    offer("Agree")
    expect(ada.button("Agree")).to_be_visible()
    ada.page.clock.run_for(1000)
    ada.click("Agree")
    eventually(lambda: ada.page.title() and sent[-1]["type"] == "control")  # Playwright delivers frames during a call.
    [control] = [frame for frame in sent if frame["type"] == "control"]
    assert (control["id"], control["seq"]) == ("Agree", 2)
    assert control["key"]


@pytest.mark.parametrize("seat", [0, 1], ids=["beside ones own menu", "beside another's"])
def test_a_phone_shows_an_urgent_control(visitors, server, seat):
    code, tokens = server.started("classic")
    ada = visitors(server, **PHONE)
    controls = {"type": "controls", "controls": [{"id": "vote", "label": "Vote", "urgent": True}], "notice": "Well?"}
    serve_frames(ada, server.snapshot(code) | {"seat": seat}, controls)
    ada.sit(code, tokens[seat])
    expect(ada.button("Vote")).to_be_in_viewport(ratio=1)
    expect(ada.page.locator("#prompt")).to_be_in_viewport(ratio=1)
