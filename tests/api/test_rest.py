import hashlib
import hmac
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from minipoly_shared.i18n import Text
from minipoly_shared.rendering import say
from tests.support.servers import error_of
from tests.support.waiting import eventually

OWN_TOKEN = "my-own-token-of-22-characters"


def join(server, code, **body):
    return server.http.post(f"/games/{code}/players", json=body)


def test_rulesets_describe_their_settings_and_presets(server):
    rulesets = {each["id"]: each for each in server.http.get("/rulesets").json()["rulesets"]}
    assert [preset["id"] for preset in rulesets["ten"]["presets"]] == ["quick", "cutthroat", "original"]
    assert rulesets["mini"]["settings"]["properties"]["cash_limit"]["default"] == 1000
    assert (rulesets["classic"]["min_players"], rulesets["classic"]["max_players"]) == (2, 8)


def test_the_served_board_can_be_edited_and_played(server):
    usual = server.http.get("/rulesets/classic/board").text
    name = server.snapshot(server.create("classic")["code"])["board"]["squares"][1]["name"]
    game = server.create("classic", board_toml=usual.replace(name, "My Street"))
    assert server.snapshot(game["code"])["board"]["squares"][1]["name"] == "My Street"
    assert error_of(server.http.get("/rulesets/ten/board")) == (404, "not_found")


def test_a_new_game_has_complete_settings_and_free_seats(server):
    game = server.create("ten", preset="cutthroat", settings={"round_limit": 7}, seats=["human", "computer"])
    assert (game["settings"]["salary"], game["settings"]["round_limit"], game["settings"]["luck_loss"]) == (
        0,
        7,
        [50, 100],
    )
    assert game["seats"] == [{"kind": "human", "name": None}, {"kind": "computer", "name": "Computer"}]
    assert (game["url"], game["turn_seconds"]) == (f"{server.url}/g/{game['code']}", 0)
    snapshot = server.snapshot(game["code"])
    assert (snapshot["seq"], snapshot["seat"], snapshot["state"]["round"], snapshot["state"]["menu"]) == (
        0,
        None,
        0,
        None,
    )


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"ruleset": "chess"}, "ruleset"),
        ({"preset": "slow"}, "preset"),
        ({"settings": {"salery": 1}}, "settings.salery"),
        ({"settings": {"salary": "200"}}, "settings.salary"),
        ({"settings": {"salary": True}}, "settings.salary"),
        ({"settings": {"salary": 10**30}}, "settings.salary"),
        ({"settings": {"round_limit": 0}}, "settings.round_limit"),
        ({"settings": {"cash_target": 200}}, "cash_target"),
        ({"seats": ["human"] * 3}, "seats"),
        ({"seats": ["human", "cat"]}, "seats.1"),
        ({"turn_seconds": -1}, "turn_seconds"),
        ({"computer_delay": 6}, "computer_delay"),
        ({"board_toml": ""}, "board_toml"),
        ({"setings": {}}, "setings"),
    ],
)
def test_a_wrong_request_for_a_game_names_the_field(server, body, named):
    response = server.http.post("/games", json={"ruleset": "ten", **body})
    assert error_of(response) == (422, "invalid_request")
    assert named in response.json()["error"]["message"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff\xfe", b'{"ruleset": "\\ud800"}', b'{"ruleset": "ten", "computer_delay": NaN}']
)
def test_a_body_that_is_not_a_json_object_is_refused(server, body):
    assert error_of(server.http.post("/games", content=body)) == (422, "invalid_request")


def test_a_body_needs_no_content_type_and_may_begin_as_windows_writes_it(server):
    assert server.http.post("/games", content='{"ruleset": "ten"}'.encode("utf-8-sig")).status_code == 201


def test_null_and_blank_mean_left_out(server):
    game = server.create(seats=None, public=None, computer_delay=None, turn_seconds=30.0)
    assert (len(game["seats"]), json.dumps(game["turn_seconds"])) == (2, "30")
    assert join(server, game["code"], name="Ada", entropy=None, token=None).status_code == 201
    assert server.http.get("/games?status=&limit=&cursor=").status_code == 200
    assert len(server.http.get(f"/games/{game['code']}/record?after=").json()["updates"]) == 1


@pytest.mark.parametrize(
    ("action", "said"), [({}, "type: This is required."), ({"type": "fly"}, "type: This must be one of 'choose'")]
)
def test_an_action_of_no_known_type_is_refused_in_plain_words(server, action, said):
    code, tokens = server.started()
    assert server.act(code, tokens[0], **action).json()["error"]["message"].startswith(said)


def test_wrong_paths_and_methods_get_the_usual_error_shape(server):
    assert error_of(server.http.get("/nothing")) == (404, "not_found")
    assert error_of(server.http.delete("/games")) == (405, "invalid_request")


def test_case_spaces_and_dashes_in_a_code_do_not_matter(server):
    code = server.create()["code"]
    assert server.snapshot(f"{code[:3].lower()}- {code[3:]}")["game"]["code"] == code


def test_of_fifty_simultaneous_joins_only_as_many_succeed_as_seats_are_free(server):
    code = server.create("classic", seats=["human"] * 5)["code"]
    with ThreadPoolExecutor(50) as pool:
        replies = list(pool.map(lambda number: join(server, code, name=f"Player {number}"), range(50)))
    assert sorted(reply.json()["seat"] for reply in replies if reply.status_code == 201) == [0, 1, 2, 3, 4]
    assert [error_of(reply) for reply in replies if reply.status_code != 201] == [(409, "game_full")] * 45


def test_repeating_a_join_returns_the_same_seat_and_makes_no_update(server):
    code = server.create()["code"]
    server.join(code, "Ada")
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda _: join(server, code, name="Bo", token=OWN_TOKEN), range(3)))
    assert [(reply.status_code, reply.json()) for reply in replies] == [(201, {"seat": 1, "token": OWN_TOKEN})] * 3
    assert server.snapshot(code)["seq"] == 2


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"name": " "}, (422, "invalid_request")),
        ({"name": "x" * 25}, (422, "invalid_request")),
        ({"name": "Bo\x1b[2J"}, (422, "invalid_request")),
        ({"name": "Bo", "entropy": "a,b"}, (422, "invalid_request")),
        ({"name": "Bo", "entropy": "a\n"}, (422, "invalid_request")),
        ({"name": "Bo", "token": "short"}, (422, "invalid_request")),
        ({"name": "aDA"}, (409, "name_taken")),
    ],
)
def test_a_wrong_join_takes_no_seat(server, body, error):
    code = server.create()["code"]
    server.join(code, "Ada")
    assert error_of(join(server, code, **body)) == error
    assert server.snapshot(code)["seq"] == 1


def test_an_action_is_checked_for_its_game_then_its_token_then_its_form(server):
    code, tokens = server.started()
    assert error_of(server.act("222222", "wrong", type="fly")) == (404, "unknown_game")
    assert error_of(server.act(code, "wrong", type="fly")) == (401, "bad_token")
    assert error_of(server.http.post(f"/games/{code}/actions", json={"type": "fly"})) == (401, "bad_token")
    assert error_of(server.act(code, tokens[0], type="fly")) == (422, "invalid_request")
    menu = server.snapshot(code)["state"]["menu"]["id"]
    assert error_of(server.act(code, tokens[1], type="choose", menu=menu, option="roll")) == (403, "not_your_menu")
    assert error_of(server.act(code, tokens[0], type="choose", menu=menu, option="fly")) == (422, "unknown_option")


def test_only_its_own_token_gives_a_seat(server):
    code, tokens = server.started()
    _, other_tokens = server.started()
    for wrong in ("Ada", "0", code, other_tokens[0], hashlib.sha256(tokens[0].encode()).hexdigest()):
        assert error_of(server.act(code, wrong, type="resign")) == (401, "bad_token")
    assert server.http.get(f"/games/{code}", headers={"Authorization": f"Bearer {tokens[1]}"}).json()["seat"] == 1


def test_a_double_click_throws_the_dice_once(server):
    code, tokens = server.started()
    menu = server.snapshot(code)["state"]["menu"]
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: server.move(code, tokens, menu), range(2))
    first, second = sorted(replies, key=lambda reply: reply.status_code)
    assert (first.json(), error_of(second)) == ({"seq": 3}, (409, "stale_menu"))


@pytest.mark.parametrize(("ruleset", "preset"), [("ten", "quick"), ("mini", "original"), ("classic", "quick")])
def test_every_draw_in_a_record_follows_the_published_formula(server, ruleset, preset):
    code = server.create(ruleset, preset=preset, computer_delay=0)["code"]
    tokens = [server.join(code, "Ada", entropy="abc"), server.join(code, "Bo")]
    for token in tokens:
        server.act(code, token, type="autopilot", on=True).raise_for_status()
    dice = eventually(lambda: (found := server.snapshot(code)["game"]["dice"])["secret"] and found)
    secret = bytes.fromhex(dice["secret"])
    assert (hashlib.sha256(secret).hexdigest(), dice["entropy"]) == (dice["commitment"], "abc,")
    events = [event for update in server.record(code) for event in update["events"]]
    draws = [(event["sides"], value) for event in events for value in event.get("dice", ())]
    assert draws
    for number, (sides, value) in enumerate(draws):
        assert value == int.from_bytes(hmac.digest(secret, f"abc,:{number}".encode(), "sha256")) % sides + 1


def test_the_secret_is_nowhere_before_the_end_and_a_token_never(server):
    code, tokens = server.started(public=True)
    with server.socket(code, tokens[0]) as socket:
        server.move(code, tokens)
        seen = [json.dumps(socket.first), json.dumps(socket.receive())]
    paths = ["/games", f"/games/{code}", f"/games/{code}/record", f"{server.url}/metrics", f"{server.url}/g/{code}"]
    seen += [server.http.get(path).text for path in paths]
    seen.append(server.act(code, tokens[0], type="fly").text)
    server.act(code, tokens[0], type="resign")
    secret = server.snapshot(code)["game"]["dice"]["secret"]
    everything = "".join(seen) + server.log
    stored = b"".join(path.read_bytes() for path in server.database.parent.iterdir())
    assert len(secret) == 64
    assert secret not in everything
    assert not any(token in everything or token.encode() in stored for token in tokens)


def test_a_record_comes_in_pages_without_a_gap(server):
    code = server.create(seats=["computer"] * 2, settings={"round_limit": 300}, computer_delay=0)["code"]
    last = eventually(lambda: (found := server.snapshot(code))["state"]["result"] and found["seq"])
    first = server.http.get(f"/games/{code}/record").json()
    assert first["next"] == len(first["updates"]) <= 500
    assert [update["seq"] for update in server.record(code)] == list(range(1, last + 1))
    beyond = server.http.get(f"/games/{code}/record", params={"after": 10**30}).json()
    assert (beyond["updates"], beyond["next"]) == ([], None)


@pytest.mark.parametrize(
    ("accepted", "used"),
    [
        ("identity", None),
        ("br, gzip", "gzip"),
        ("gzip;q=0", None),
        ("gzip;Q=0", None),
        ("GZIP", "gzip"),
        ("gzip, deflate, br, zstd", "zstd"),
        ("zstd; q=0.0, gzip", "gzip"),
    ],
)
def test_a_record_is_compressed_only_in_a_way_that_the_client_takes(server, accepted, used):
    code, _ = server.started("classic")
    plain, answer = (
        server.http.get(f"/games/{code}/record", headers={"Accept-Encoding": each}) for each in ("identity", accepted)
    )
    assert answer.headers.get("content-encoding") == used
    assert answer.headers["vary"] == "Accept-Encoding"
    assert answer.content == plain.content


def test_the_list_has_only_public_games_newest_first_in_pages(own_server):
    own_server.create()
    waiting = [own_server.create(public=True)["code"] for _ in range(4)]
    playing, _ = own_server.started(public=True)

    def page(**params):
        found = own_server.http.get("/games", params=params).json()
        return [game["code"] for game in found["games"]], found["next"]

    assert page() == ([playing, *reversed(waiting)], None)
    assert page(status="playing") == ([playing], None)
    first, cursor = page(status="waiting", limit=2)
    assert (first, page(status="waiting", limit=2, cursor=cursor)) == (waiting[:1:-1], (waiting[1::-1], None))
    assert error_of(own_server.http.get("/games", params={"cursor": "x"})) == (422, "invalid_request")


def test_a_rematch_is_an_ordinary_game_that_people_join_as_usual(server):
    code, tokens = server.started("mini", preset="landlord")
    server.act(code, tokens[0], type="resign")
    server.act(code, tokens[1], type="rematch")
    rematch = server.snapshot(server.snapshot(code)["state"]["next_game"])["game"]
    assert (rematch["status"], rematch["settings"]["rent_percent"]) == ("waiting", 25)
    assert rematch["dice"]["commitment"] != server.snapshot(code)["game"]["dice"]["commitment"]
    assert join(server, rematch["code"], name="Bo").json()["seat"] == 0


def test_a_snapshot_carries_the_latest_forty_events_however_long_ago_the_last_was_asked_for(own_server):
    code, tokens = own_server.started()

    def is_up_to_date():
        events = [event for update in own_server.record(code) for event in update["events"]]
        return own_server.snapshot(code)["events"] == events[-40:]

    for chats in (0, 1, 3, 39, 45):
        for number in range(chats):
            own_server.act(code, tokens[0], type="chat", text=f"é {number}").raise_for_status()
        assert is_up_to_date()
        own_server.move(code, tokens).raise_for_status()
        assert is_up_to_date()
    own_server.kill()
    own_server.start()
    assert is_up_to_date()


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        (
            {"settings": {"starting_cash": 1500}},
            "settings.cash_limit",
            "The cash limit must be at least the starting cash of $1500.",
        ),
        ({"settings": {"salary": -1}}, "settings.salary", "This must be at least 0."),
        ({"seats": ["human"] * 3}, "seats", "This game is for 2 players, not 3."),
        ({"board_toml": "format = 1"}, "board_toml", "This game does not take a board file."),
    ],
)
def test_a_wrong_value_is_refused_with_its_field_and_a_sentence_to_put_beside_it(server, body, field, words):
    error = server.http.post("/games", json={"ruleset": "mini", **body}).json()["error"]
    assert (error["field"], say(Text("", error["message_i18n"]))) == (field, words)
    assert error["message"] == f"{field}: {words}"  # The released terminal client looks for this prefix.


def test_a_name_or_a_chat_line_that_is_too_long_is_refused_with_its_field(server):
    code = server.create()["code"]
    long_name = server.http.post(f"/games/{code}/players", json={"name": "A" * 38})
    long_chat = server.act(code, server.join(code, "Ada"), type="chat", text="a" * 501)
    assert [(each.json()["error"]["field"], each.json()["error"]["message"]) for each in (long_name, long_chat)] == [
        ("name", "name: A name can have up to 24 characters."),
        ("text", "text: A message can have up to 500 characters."),
    ]
