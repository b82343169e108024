"""What plain mode does only for a person at a terminal."""

import pytest

from tests.support.boards import town
from tests.support.paths import SAMPLES
from tests.support.waiting import eventually

termios = pytest.importorskip("termios")


@pytest.fixture
def join(server, minipoly):
    def start(code, name, *flags):
        return minipoly("join", f"{server.url}/g/{code}", "--name", name, *flags, terminal=True)

    return start


def ada_plays_her_turn(server, code, token):
    while server.snapshot(code)["state"]["menu"]["seat"] == 0:
        server.move(code, [token])


def test_a_number_typed_before_its_menu_answers_nothing_even_if_enter_comes_later(server, join):
    code = server.create("mini")["code"]
    token = server.join(code, "Ada")
    bo = join(code, "Bo")
    bo.expect("Waiting for Ada")
    bo.type(1).expect("no menu for you now")
    bo.press("1")
    bo.expect(r"1\Z")
    ada_plays_her_turn(server, code, token)
    bo.expect("\a")
    bo.expect("Choose 1: ")
    bo.type("").expect("Please type 1")
    assert "Bo rolls" not in bo.output
    bo.type(1).expect("Bo rolls")


def test_half_typed_chat_survives_the_news(server, join):
    code = server.create("mini")["code"]
    token = server.join(code, "Ada")
    bo = join(code, "Bo", "--no-bell")
    bo.expect("Waiting for Ada")
    bo.press("/say good lux\x7f\x1b[A")
    bo.expect("good lu")
    ada_plays_her_turn(server, code, token)
    bo.expect("Choose 1: /say good lu")
    bo.type("ck").expect("<Bo> good luck")
    assert not {"\a", "\x1b"} & set(bo.output)


def test_one_who_waits_is_told_to_hurry_and_one_key_takes_the_seat_back(server, join):
    code = server.create("mini", turn_seconds=1)["code"]
    ada = join(code, "Ada")
    ada.expect("Waiting for 1 more")
    bo = join(code, "Bo")
    bo.expect("Ada is out of time.*\nType /hurry")
    ada.expect("Your time is up")
    bo.type("/hurry")
    ada.expect("Press Enter to take your seat back")
    bo.expect("1. Roll")
    assert server.snapshot(code)["state"]["players"][0]["autopilot"]
    ada.type("")
    eventually(lambda: not server.snapshot(code)["state"]["players"][0]["autopilot"])


def test_a_game_starts_without_its_empty_seats(server, join):
    code = server.create("classic", seats=["human", "human", "human", "computer"])["code"]
    ada = join(code, "Ada")
    ada.expect("Waiting for 2 more players.\nType /start")
    ada.type("/start").expect("1. Roll")
    assert [player["seat"] for player in server.snapshot(code)["state"]["players"]] == [0, 3]


def test_both_players_meet_again_in_the_rematch(server, join):
    code = server.create()["code"]
    ada, bo = join(code, "Ada"), join(code, "Bo")
    ada.expect("The game begins")
    ada.type("/resign").expect("for good")
    ada.answer("yes")
    for player in (ada, bo):
        player.expect("1. Play a rematch")
        player.answer("1")
    rematch = bo.expect(r"game (\w{6})\. You play")[1]
    bo.expect("The game begins")
    assert rematch == server.snapshot(code)["state"]["next_game"]


def test_an_empty_offer_is_refused_and_the_next_one_works(server, join):
    code = server.create("classic", preset="quick")["code"]
    ada = join(code, "Ada")
    ada.expect("Waiting for 1 more")
    server.join(code, "Bo")
    ada.answer(ada.expect(r"(\d+)\. Propose a trade")[1], "1", "", "", "", "", "yes")
    ada.answer("1", "1 2", "$50", "0", "", "yes")
    ada.expect("Bo is considering an offer")
    terms = server.record(code)[-1]["events"][0]["args"]
    assert (len(terms["give"]), terms["give_cash"], terms["take"], terms["take_cash"]) == (2, 50, [], 0)


def test_on_24_lines_a_menu_never_scrolls_the_big_board_away(server, join):
    def whole_board_is_on_screen():
        screen = "\n".join(ada.output.split("\n")[-24:])
        return all(square["name"] in screen for square in server.snapshot(code)["board"]["squares"] if square["price"])

    code = server.create("classic", preset="quick")["code"]
    ada = join(code, "Ada")
    ada.expect("Waiting for 1 more")
    server.join(code, "Bo")
    letter = ada.expect(r"(\w)\. Mortgage \(3\)\nChoose")[1]
    assert whole_board_is_on_screen()
    ada.type("/board").expect("Enter shows the menu again")
    assert whole_board_is_on_screen()
    ada.type("").expect("1. Roll")
    ada.type(letter).expect(r"Mortgage \(/back")


def test_nobody_is_told_to_resume_a_game_that_is_over(own_server, minipoly):
    code, tokens = own_server.started()
    own_server.act(code, tokens[1], type="resign")
    ada = minipoly("join", f"{own_server.url}/g/{code}", f"--key={tokens[0]}", terminal=True)
    ada.expect("1. Play a rematch")
    own_server.stop()
    ada.expect(r"offline\. Reconnecting")


def test_a_full_game_can_be_watched_and_ctrl_d_restores_the_terminal(server, join):
    cy = join(server.started()[0], "Cy")
    cy.expect("has already started")
    cy.answer("1")
    cy.expect("You are watching")
    cy.type("/say hello").expect("only a player can")
    assert not termios.tcgetattr(cy.tty)[3] & termios.ECHO
    cy.press("\x04")
    cy.ends_with(0)
    assert termios.tcgetattr(cy.tty)[3] & termios.ECHO


def test_a_port_in_use_gets_another_try(server, minipoly):
    host = minipoly("host", "--host", "127.0.0.1", "--port", server.port, terminal=True)
    host.expect("already in use")
    host.expect("Which port instead")


def test_a_board_file_can_be_mended_without_answering_every_question_again(server, minipoly, tmp_path):
    toml = server.http.get("/rulesets/classic/board").text
    file = tmp_path / "board.toml"
    file.write_text(toml.replace("price = 60", "price = -60", 1), encoding="utf-8")
    host = minipoly("--server", server.url, "--board", file, terminal=True)
    host.answer("1", "1", "1", "1", "1", "Ada")
    host.expect("Fix board.toml")
    file.write_text(toml.replace("Acorn Row", "Mended Row"), encoding="utf-8")
    host.type("").expect("Mended Row")


def test_the_settings_start_from_a_boards_own(server, minipoly, tmp_path):
    (file := tmp_path / "board.toml").write_text(town(starting_cash=20), encoding="utf-8")
    host = minipoly("--server", server.url, "--board", file, terminal=True)
    host.answer("1", "1", "3", "1")
    host.expect(r"Starting cash: 20\b")


def test_a_replay_steps_forward_back_and_to_a_round(minipoly):
    replay = minipoly("replay", SAMPLES / "record-1.json", terminal=True)
    replay.expect("The game begins")
    for key, shown in [("", "Ada rolls"), ("b", "The game begins"), ("2", "Round 2")]:
        replay.answer(key)
        replay.expect(shown)
    replay.answer("q")
    replay.ends_with(0)
