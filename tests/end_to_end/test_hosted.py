"""A hosted evening in plain mode. The flows are those of `core`, which full screen shares."""

import shutil

from tests.end_to_end.test_controls import seated
from tests.support.live import use
from tests.support.paths import SAMPLES


def running(server):
    code, tokens = server.hosted(turn_seconds=0)
    use(server, code, tokens[0], "start")
    return code, tokens


def test_a_guest_on_a_new_device_asks_and_the_host_lets_them_in(server, minipoly):
    code, tokens = running(server)
    ada = seated(minipoly, server, code, tokens[0], terminal=True)
    old = seated(minipoly, server, code, tokens[1], terminal=True, user="old")
    old.expect("You play")
    new = minipoly("join", f"{server.url}/g/{code}", terminal=True, user="new")
    new.answer(new.expect(r"(\d)\. Ask the host")[1])
    new.answer(new.expect(r"(\d)\. I am Bo")[1], "")
    shown = new.expect(r"the code (\d{4})")[1]
    ada.expect(rf"Type /admit: Let Bo in \(code {shown}\)")
    ada.type("/admit")
    new.expect("You play . Bo")
    old.expect(r"no longer\s+have a seat")


def test_a_quick_game_is_like_the_last_one(server, minipoly, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(SAMPLES / "last-game-1.json", tmp_path / "home" / "last-game.json")
    ada = minipoly("--server", server.url, terminal=True)
    ada.answer(ada.expect(r"(\d)\. Play the computer")[1])
    game = server.snapshot(ada.expect(r"game (\w{6})\.")[1])["game"]
    assert (game["ruleset"], [seat["kind"] for seat in game["seats"]]) == ("mini", ["human", "computer"])


def test_the_log_goes_back_to_the_start(server, minipoly):
    code, tokens = running(server)
    for number in range(60):
        server.act(code, tokens[number % 2], type="chat", text=f"line {number}.").raise_for_status()
    ada = seated(minipoly, server, code, tokens[0], terminal=True)
    ada.expect("line 59")
    ada.type("/log").expect("line 45")
    for oldest in ("line 30.", "line 15.", "line 0.", "Ada joins", "That is the start"):
        ada.type("/log back").expect(oldest)


def test_a_spectator_chats_under_a_name_and_is_asked_along_to_the_rematch(server, minipoly):
    code, tokens = running(server)
    use(server, code, tokens[0], "spectator_chat:on")
    cy = minipoly("watch", f"{server.url}/g/{code}", terminal=True)
    cy.expect("You are watching")
    cy.type("/say hello").expect("First say who you are")
    cy.type("/name Cy", "/say hello").expect(r"Cy \(watching\): hello")
    use(server, code, tokens[1], "resign")
    cy.expect("Stay to see")
    use(server, code, tokens[0], "rematch")
    cy.answer(cy.expect(r"(\d)\. Watch the rematch")[1])
    cy.expect(f"game {server.snapshot(code)['state']['next_game']}")


def test_a_saved_game_says_who_is_in_it_and_whose_turn_it_is(server, minipoly):
    code, tokens = running(server)
    seated(minipoly, server, code, tokens[0]).type("/leave").ends_with(0)
    minipoly("resume", terminal=True).expect(rf"as Ada, with Bo: your turn \({code}\)")


def test_a_host_is_told_how_to_arrange_the_table(server, minipoly):
    code, tokens = server.hosted()
    ada = seated(minipoly, server, code, tokens[0], terminal=True)
    ada.expect("You are the host: /more")
    ada.type("/more").expect("Change the house rules")
