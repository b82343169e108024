"""What only a running server shows of a live game: controls that arrive by themselves, and its computers."""

import time

from tests.support.single_streets import SINGLE_STREETS
from tests.support.waiting import eventually


def live(server, names, *, rounds=1000, **body):
    settings = {"live": True, "round_limit": rounds}
    return server.started("classic", names, **{"settings": settings, "board_toml": SINGLE_STREETS, **body})


def choose(socket, state, option):
    socket.send(type="choose", menu=state["menu"]["id"], option=option)
    return socket.receive("update")["state"]


def test_the_control_that_closes_an_auction_arrives_when_the_countdown_ends(server):
    code, (ada, bo) = live(server, ["Ada", "Bo"], turn_seconds=0.3)
    server.controls(code, bo)
    with server.socket(code, ada, controls=True) as socket:
        state = choose(socket, choose(socket, choose(socket, socket.first["state"], "roll"), "pass"), "bid")
        while not (automatic := [each for each in socket.receive("controls")["controls"] if each.get("automatic")]):
            pass
        assert time.time() >= state["countdown"]["ends"]
        socket.send(type="control", id=automatic[0]["id"])
        assert [deed["owner"] for deed in socket.receive("update")["state"]["deeds"]] == [0]


def test_a_computer_answers_an_offer_while_a_person_has_the_menu(server):
    code, [ada] = live(server, ["Ada"], seats=["human", "expert"])
    with server.socket(code, ada, controls=True) as socket:
        socket.send(type="control", id="offer:1", args={"take_cash": 50})
        _, answer = socket.receive("update"), socket.receive("update")
    assert [event["kind"] for event in answer["events"]] == ["decline", "remark"]
    assert answer["state"]["menu"] == socket.first["state"]["menu"]


def test_a_computer_does_not_roll_in_the_moment_after_a_purchase(server):
    code, [ada] = live(server, ["Ada"], seats=["human", "computer"], computer_delay=0.05)
    with server.socket(code, ada, controls=True) as socket:
        state = socket.first["state"]
        while "countdown" not in state and state["menu"]:
            option = "buy" if state["menu"]["kind"] == "buy" else state["menu"]["default"]
            state = choose(socket, state, option) if state["menu"]["seat"] == 0 else socket.receive("update")["state"]
        while "roll" not in [event["kind"] for event in socket.receive("update")["events"]]:
            pass
        assert time.time() >= state["countdown"]["ends"]


def test_computers_play_a_whole_game_with_no_control_refused(server):
    seats, settings = ["computer", "expert", "computer"], {"live": True, "round_limit": 25, "dealt_properties": 3}
    code = server.create("classic", seats=seats, settings=settings, computer_delay=0)["code"]
    eventually(lambda: server.snapshot(code)["state"]["result"], "the game to end")
    assert any(update["events"][0]["kind"] != "choice" for update in server.record(code)[1:])
    assert not [line for line in server.log.splitlines() if code in line and ("failed" in line or "refused" in line)]
