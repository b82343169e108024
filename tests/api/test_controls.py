"""Controls over REST and the WebSocket. What each control does is tested in tests/matches."""

from tests.support.servers import error_of

THREE = {"names": ("Ada", "Bo", "Cy"), "seats": ["human"] * 3}


def ids(message):
    return [control["id"] for control in message["controls"]]


def frames_until_pong(socket):
    socket.send(type="ping")
    frames = []
    while (frame := socket.receive())["type"] != "pong":
        frames.append(frame)
    return frames


def test_controls_need_a_token(server):
    code, tokens = server.started()
    assert ids(server.controls(code, tokens[0])) == ["autopilot", "resign", "pause", "finish"]
    assert error_of(server.http.get(f"/games/{code}/controls")) == (401, "bad_token")


def test_a_socket_gets_its_controls_after_the_snapshot_only_if_it_asks(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0], controls=True) as asked, server.socket(code, tokens[0]) as released:
        assert asked.first["features"] == ["controls", "hosted"]
        assert ids(asked.receive("controls", "presence")) == ["autopilot", "resign", "pause", "finish"]
        server.act(code, tokens[0], type="resign").raise_for_status()
        assert [frame["type"] for frame in frames_until_pong(released)] == ["update"]


def test_controls_follow_the_update_that_changes_them_and_no_other(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0], controls=True) as ada, server.socket(code, tokens[1]):
        while ada.receive("presence")["connected"] != [0, 1]:
            pass
        for _ in range(6):
            server.move(code, tokens).raise_for_status()
        server.act(code, tokens[1], type="control", id="resign").raise_for_status()
        frames = frames_until_pong(ada)
    moves = frames[[frame["type"] for frame in frames].index("update") :]
    assert [frame["type"] for frame in moves] == ["update"] * 7 + ["controls"]
    assert ids(moves[-1]) == ["rematch"]


def test_hurry_arrives_by_itself_when_the_deadline_passes(server):
    code, tokens = server.started(turn_seconds=0.5)
    with server.socket(code, tokens[1], controls=True) as bo:
        while "hurry" not in ids(controls := bo.receive("controls")):
            pass
        assert controls["notice"].startswith("Ada is out of time.")
        bo.send(type="control", id="hurry", seq=bo.first["seq"])
        assert bo.receive("update")["state"]["players"][0]["autopilot"]


def test_hurry_is_withdrawn_when_the_late_player_moves_after_all(server):
    code, tokens = server.started(turn_seconds=0.5)
    with server.socket(code, tokens[1], controls=True) as bo:
        while "hurry" not in ids(bo.receive("controls")):
            pass
        server.move(code, tokens).raise_for_status()
        bo.receive("update")
        assert "hurry" not in ids(bo.receive("controls"))


def test_a_player_is_told_when_another_disconnects_and_when_they_are_back(server):
    code, tokens = server.started()
    with server.socket(code, tokens[0], controls=True) as ada:
        while "Bo is not connected." not in ada.receive("controls").get("notice", ""):
            pass
        with server.socket(code, tokens[1]):
            assert "notice" not in ada.receive("controls")


def test_a_spectator_gets_notices_but_no_controls_and_can_use_none(server):
    code = server.create("classic", seats=["human", "computer", "computer", "human"])["code"]
    with server.socket(code, controls=True) as spectator:
        controls = spectator.receive("controls")
        assert (controls["controls"], controls["notice"]) == ([], "Waiting for 2 more players.")
        spectator.send(type="control", id="start")
        assert spectator.receive("error")["code"] == "not_a_player"


def test_an_action_whose_key_is_repeated_takes_effect_once_even_after_a_crash(own_server):
    code, tokens = own_server.started()
    first = own_server.act(code, tokens[0], type="chat", text="Hello", key="k1").json()
    own_server.move(code, tokens).raise_for_status()
    own_server.kill()
    own_server.start()
    with own_server.socket(code, tokens[0]) as ada:
        ada.send(type="chat", text="Hello", key="k1")
        assert ada.receive() == {"type": "done", "key": "k1", "seq": first["seq"]}
    assert own_server.snapshot(code)["seq"] == first["seq"] + 1


def test_the_sender_of_a_key_hears_what_became_of_it(server):
    code, tokens = server.started()
    with server.socket(code, tokens[1]) as bo:
        bo.send(type="control", id="start", key="a")
        bo.send(type="chat", text="x" * 501, key="b")
        bo.send(type="control", id="resign", key="c")
        refused, invalid, update, done = (bo.receive() for _ in range(4))
    assert (refused["code"], refused["key"]) == ("not_now", "a")
    assert (invalid["code"], invalid["key"], invalid["field"]) == ("invalid_request", "b", "text")
    assert done == {"type": "done", "key": "c", "seq": update["seq"]}


def test_a_new_feature_is_one_module(invented_server):
    code, tokens = invented_server.started("classic", **THREE)
    [toast] = [each for each in invented_server.controls(code, tokens[0])["controls"] if each["id"] == "toast"]
    assert [field["name"] for field in toast["fields"]] == ["glasses", "to"]
    assert error_of(invented_server.act(code, tokens[1], type="control", id="cheer")) == (409, "not_now")

    too_many = invented_server.act(code, tokens[0], type="control", id="toast", args={"glasses": 6}).json()["error"]
    assert (too_many["code"], too_many["field"]) == ("invalid_request", "args.glasses")
    invented_server.act(code, tokens[0], type="control", id="toast", args={"glasses": 3, "to": ["1"]})
    assert invented_server.controls(code, tokens[1])["notice"] == "Ada has raised a toast."
    invented_server.act(code, tokens[1], type="control", id="cheer")
    told = [event["text"] for event in invented_server.snapshot(code)["events"][-2:]]
    assert told == ["Ada raises 3 glasses to Bo.", "Bo cheers."]
