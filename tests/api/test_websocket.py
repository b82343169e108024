import json
import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Opcode

from tests.support.servers import framed
from tests.support.waiting import eventually

PING = b'{"type":"ping"}'


def closes(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    return closed.value.rcvd.code


def presence_becomes(socket, connected, spectators):
    while socket.receive("presence") != {"type": "presence", "connected": connected, "spectators": spectators}:
        pass
    return True


def arrive_apart(server, socket, *pieces):
    """Each piece is a read of its own: the server has answered another connection since the last."""
    for piece in pieces:
        socket.connection.socket.sendall(piece)
        server.http.get(f"{server.url}/healthz").raise_for_status()


def test_players_and_a_spectator_get_exactly_the_updates_of_the_record(server):
    code, tokens = server.started("ten", preset="quick")
    with server.socket(code, tokens[0]) as ada, server.socket(code, tokens[1]) as bo, server.socket(code) as fan:
        assert [each.first["seat"] for each in (ada, bo, fan)] == [0, 1, None]
        state, heard = fan.first["state"], []
        while menu := state["menu"]:
            (ada, bo)[menu["seat"]].send(type="choose", menu=menu["id"], option=menu["options"][0]["id"])
            heard.append(fan.receive())
            assert ada.receive() == bo.receive() == heard[-1]
            state = heard[-1]["state"]
    assert heard == server.record(code)[2:]
    assert [update["seq"] for update in heard if "dice" in update] == [heard[-1]["seq"]]


def test_presence_follows_the_snapshot_and_every_change(server):
    code, tokens = server.started()
    with server.socket(code, tokens[1]) as bo:
        assert bo.receive("presence", "update") == {"type": "presence", "connected": [1], "spectators": 0}
        with server.socket(code, tokens[0]), server.socket(code):
            assert presence_becomes(bo, [0, 1], 1)
        assert presence_becomes(bo, [1], 0)


def test_a_seat_connects_again_while_its_old_socket_is_still_held(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0]) as old, server.socket(code, tokens[0]) as new:
        new.send(type="choose", menu=new.first["state"]["menu"]["id"], option="roll")
        assert new.receive()["seq"] == old.receive()["seq"] == 3


def test_a_wrong_token_is_refused_and_changes_nothing(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0]) as owner:
        for wrong in ("wrong", ""):
            with server.socket(code, wrong) as stranger:
                assert (stranger.first["code"], closes(stranger)) == ("bad_token", 1008)
        owner.send(type="choose", menu=owner.first["state"]["menu"]["id"], option="roll")
        assert owner.receive()["seq"] == 3


@pytest.mark.parametrize("code", ["222222", "nonsense"])
def test_an_unknown_game_is_refused_in_words(server, code):
    with server.socket(code) as socket:
        assert (socket.first["code"], closes(socket)) == ("unknown_game", 1008)


def test_the_first_frame_must_be_hello(server):
    with server.bare_socket(server.create()["code"]) as socket:
        socket.send(type="ping")
        assert (socket.receive()["code"], closes(socket)) == ("invalid_request", 1008)


def test_a_spectator_cannot_act_but_stays_connected(server):
    with server.socket(server.started()[0]) as fan:
        fan.send(type="choose", menu=fan.first["state"]["menu"]["id"], option="roll")
        fan.send(type="chat", text="hello")
        fan.send(type="ping")
        answers = [fan.receive() for _ in range(3)]
    assert [(each.get("code"), each.get("menu")) for each in answers[:2]] == [
        ("not_a_player", fan.first["state"]["menu"]["id"]),
        ("not_a_player", None),
    ]
    assert answers[2]["now"] >= fan.first["now"]


def test_frames_sent_together_are_each_answered_in_order(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0]) as ada:
        ada.send(type="chat", text="[/b] <i>here</i> goes 🎲")
        ada.send(type="choose", menu=ada.first["state"]["menu"]["id"], option="roll")
        ada.send(type="choose", menu=ada.first["state"]["menu"]["id"], option="roll")
        chat, move, second_click = (ada.receive() for _ in range(3))
    assert chat["events"] == [{"kind": "chat", "seat": 0, "text": "[/b] <i>here</i> goes 🎲"}]
    assert (move["events"][0]["kind"], second_click["code"]) == ("choice", "stale_menu")


def test_a_frame_may_be_split_at_any_byte(server):
    with server.socket(server.create()["code"]) as socket:
        for cut in range(1, len(framed(PING))):
            frame = framed(PING)
            arrive_apart(server, socket, frame[:cut], frame[cut:], framed(PING))
            assert [socket.receive()["type"] for _ in range(2)] == ["pong", "pong"]


def test_a_message_may_come_in_fragments_with_a_ping_among_them(server):
    first, last = framed(PING[:5], fin=False), framed(PING[5:], Opcode.CONT)
    with server.socket(server.create()["code"]) as socket:
        arrive_apart(server, socket, first, framed(b"", Opcode.PING), last, framed(PING))
        assert [socket.receive()["type"] for _ in range(2)] == ["pong", "pong"]


def test_a_whole_message_among_the_fragments_of_another_breaks_the_protocol(server):
    with server.socket(server.create()["code"]) as socket:
        arrive_apart(server, socket, framed(PING[:5], fin=False), framed(PING))
        assert closes(socket) == 1002


def test_the_rest_of_a_frame_is_never_taken_for_a_frame_of_its_own(server):
    inner = framed(PING)
    outer = framed(inner, Opcode.BINARY)[:2] + bytes(4)  # A mask of zeros leaves the payload as it is.
    with server.socket(server.create()["code"]) as socket:
        arrive_apart(server, socket, outer, inner)
        assert socket.receive().get("message") == "Frames must be JSON text, not binary."


def test_leaving_a_waiting_game_closes_every_socket_of_that_seat(server):
    code, [token] = server.started(names=["Ada"])
    with server.socket(code, token) as one, server.socket(code, token) as other:
        one.send(type="resign")
        for socket in (one, other):
            assert socket.receive()["state"]["players"] == []
            assert (socket.receive()["code"], closes(socket)) == ("bad_token", 1008)


def test_the_computer_answers_its_own_menus(server):
    code, [token] = server.started(names=["Ada"], seats=["human", "computer"], computer_delay=0)
    with server.socket(code, token) as ada:
        frame = ada.first
        while (menu := frame["state"]["menu"])["seat"] == 0:
            ada.send(type="choose", menu=menu["id"], option=menu["default"])
            frame = ada.receive()
        assert ada.receive()["events"][0] | {"menu": ""} == {
            "kind": "choice",
            "seat": 1,
            "menu": "",
            "option": "roll",
            "by": "computer",
        }


def test_a_frame_that_is_not_utf8_closes_the_socket_without_a_traceback(server):
    with server.socket(server.create()["code"]) as socket:
        socket.connection.send(b"\xff", text=True)
        assert closes(socket) == 1007
    assert "UnicodeDecodeError" not in server.log


def test_a_spectator_who_never_reads_is_dropped_and_the_players_go_on(own_server):
    code, tokens = own_server.started()
    line = sockets.socket()
    line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", own_server.port))
    with own_server.socket(code, sock=line, max_queue=1, close_timeout=0), own_server.socket(code, tokens[0]) as ada:
        for _ in range(100):
            for _ in range(100):
                ada.connection.send(json.dumps({"type": "chat", "text": "🎲" * 500}))
                assert ada.receive()["type"] == "update"
            if own_server.metric("minipoly_dropped_readers_total"):
                break
        assert own_server.metric("minipoly_dropped_readers_total") == 1
        eventually(lambda: own_server.metric("minipoly_connections") == 1)
    assert f"game {code}: dropped a reader" in own_server.log
