"""The server's controls and notices in plain mode, with a real `minipoly` process."""

from tests.support.servers import Server


def seated(minipoly, server, code, token, **options):
    return minipoly("join", f"{server.url}/g/{code}", f"--key={token}", **options)


def test_a_control_that_no_client_knows_is_used_from_the_list_and_by_its_id(invented_server, minipoly):
    code, tokens = invented_server.started()
    ada, bo = (seated(minipoly, invented_server, code, token, terminal=True) for token in tokens)
    ada.answer("/help")
    ada.expect("/toast +Raise a toast")
    ada.type("/more")
    ada.answer(ada.expect(r"(\d+)\. Raise a toast")[1], "3", "1")
    ada.expect("Everyone will hear it")
    ada.answer("yes")
    bo.expect("Ada has raised a toast.\nType /cheer: Cheer")
    ada.expect("Ada raises 3 glasses to Bo.")
    bo.type("/cheer")
    ada.expect("Bo cheers")


def test_a_script_gives_a_controls_fields_and_is_not_asked_to_confirm(invented_server, minipoly):
    code, tokens = invented_server.started()
    output = seated(minipoly, invented_server, code, tokens[0]).type("/toast 2", 1, "/nod", "/leave").ends_with(0)
    assert "Ada raises 2 glasses to Bo." in output
    assert "There is no /nod now" in output
    assert "Everyone will hear it" not in output


def test_the_list_and_a_confirmation_follow_the_game(server, minipoly):
    code = server.create("classic", seats=["human"] * 3)["code"]
    server.join(code, "Bo")
    ada = seated(minipoly, server, code, token := server.join(code, "Ada"), terminal=True)
    ada.expect("Type /start")
    ada.type("/more").expect("Give up my seat")
    server.join(code, "Cy")
    resign = ada.expect(r"(\d+)\. Resign")[1]
    ada.type(resign).expect("that number was not used")
    ada.type(resign)
    ada.expect("Type yes")
    ada.type("no").type("/resign").expect("Type yes")
    assert not server.snapshot(code)["state"]["players"][1]["out"]
    server.act(code, token, type="resign").raise_for_status()
    ada.expect("You are out of the game")
    ada.expect("“Resign” is no longer on offer")
    ada.type("/say bye\tall").expect("<Ada> bye all")


def test_a_number_meant_for_the_list_never_answers_the_menu_that_replaced_it(server, minipoly):
    code = server.create()["code"]
    ada = seated(minipoly, server, code, server.join(code, "Ada"), terminal=True)
    ada.expect("Waiting for 1 more")
    ada.type("/more").expect("1. Give up my seat")
    server.join(code, "Bo")
    ada.expect(r"1\. Roll the die\nChoose 1:")
    ada.type(1).expect("that number was not used")
    assert server.snapshot(code)["seq"] == 2
    ada.type(1).expect("Ada rolls")


def test_resigning_before_the_start_gives_up_the_seat(server, minipoly):
    code = server.create()["code"]
    ada = seated(minipoly, server, code, server.join(code, "Ada"), terminal=True)
    ada.expect("Waiting for 1 more")
    ada.type("/start").expect("It takes 2 players")
    ada.type("/hurry").expect("has not started yet")
    assert "You have left the table" in ada.type("/resign").ends_with(0)
    assert server.snapshot(code)["state"]["players"] == []


def test_of_two_at_a_keyboard_a_command_can_name_who_is_meant(server, minipoly):
    output = minipoly("--server", server.url).type(1, 2, 2, 1, "Ada", "Bo", "/help", "/resign bo", 5).ends_with(0)
    assert "Bo: Resign" in output
    assert "Game over. Ada wins" in output


def test_of_two_at_a_keyboard_a_name_that_is_neithers_means_nobody(server, minipoly):
    lines = [1, 2, 2, 1, "Ada", "Bo", "/resign Bob", "/autopilot Bo", "/autopilot Bo", "/leave", 5]
    output = minipoly("--server", server.url).type(*lines).ends_with(0)
    assert "Nobody at this keyboard is called Bob." in output
    assert "resigns" not in output
    assert "Bo takes the seat back." in output


def test_the_released_spellings_turn_the_autopilot_on_and_off(server, minipoly):
    code, tokens = server.started()
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Waiting for Ada")
    for command, on in [
        ("/autopilot on", True),
        ("/autopilot", False),
        ("/autopilot", True),
        ("/autopilot off", False),
    ]:
        bo.type(command).expect("Press Enter to take" if on else "Bo takes")
        assert server.snapshot(code)["state"]["players"][1]["autopilot"] == on


def test_an_older_server_is_called_that_and_its_game_is_played(release, minipoly, tmp_path):
    with Server(tmp_path / "games.db", environment=release) as server:
        code, tokens = server.started()
        ada = seated(minipoly, server, code, tokens[0]).type(1)
        ada.expect("runs an older minipoly")
        ada.expect("Ada rolls")


def test_resigning_asks_first_even_when_typed_before_the_controls_have_come(server, minipoly):
    code, tokens = server.started()
    ada = seated(minipoly, server, code, tokens[0], terminal=True)
    ada.type("/resign").expect("for good")
    assert server.snapshot(code)["state"]["status"] == "playing"
    ada.type("yes").expect("Ada resigns")
