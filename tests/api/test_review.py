"""The review and the hint, through a server."""

import psutil

from minipoly_server.costs.limits import Rate
from tests.support.clubs import Club, bearer
from tests.support.servers import error_of
from tests.support.waiting import eventually


def finished(server, ruleset="ten"):
    code, tokens = server.started(ruleset, settings={"round_limit": 4})
    server.finish(code, tokens)
    return code, tokens


def test_a_review_is_worked_out_once_by_another_process_after_the_end(own_server):
    code, tokens = own_server.started(settings={"round_limit": 4})
    assert error_of(own_server.http.get(f"/games/{code}/review")) == (409, "not_now")
    own_server.finish(code, tokens)
    first = own_server.http.get(f"/games/{code}/review")
    assert (first.status_code, first.json()) == (202, {"progress": 0})
    eventually(psutil.Process(own_server.process.pid).children)
    review = own_server.review(code)
    assert {each["round"] for each in review["chances"]} == {1, 2, 3, 4}
    assert [*review["chances"][0]["by_seat"]] == ["0", "1"]
    own_server.act(code, tokens[0], type="chat", text="Well played").raise_for_status()
    assert own_server.http.get(f"/games/{code.lower()}/review").json() == review


def test_an_unknown_game_has_no_review(server):
    assert error_of(server.http.get("/games/ZZZZZZ/review")) == (404, "unknown_game")
    assert error_of(server.http.get("/games/what/review")) == (404, "unknown_game")


def test_an_address_that_has_used_its_time_gets_no_new_review_but_can_read_the_old(limited):
    server = limited(review_seconds=Rate(1, 10**6))
    (one, _), (other, _) = finished(server), finished(server)
    assert server.review(one)["chances"]
    assert error_of(server.http.get(f"/games/{other}/review")) == (429, "rate_limited")
    assert server.http.get(f"/games/{one}/review").status_code == 200


def test_a_hosted_live_evening_with_a_gap_a_pause_a_new_player_and_an_early_finish(server):
    seats = ["human", "human", "human", "expert"]
    code, (ada, bo) = server.hosted("classic", seats=seats, order="random", settings={"live": True}, computer_delay=0)
    tokens = {0: ada, 1: bo}

    def use(token, control):
        server.act(code, token, type="control", id=control).raise_for_status()

    def play_to(number):
        def move():
            state = server.snapshot(code)["state"]
            if state["round"] < number and state["menu"]["seat"] in tokens:
                server.move(code, tokens, state["menu"])
            return state["round"] >= number

        eventually(move)

    server.act(code, ada, type="start").raise_for_status()
    play_to(3)
    tokens[1] = "the-token-of-the-newcomer-cy"
    asked = server.http.post(f"/games/{code}/players", json={"name": "Cy", "seat": 1, "token": tokens[1]}).json()
    for control in ("pause", f"admit:{asked['code']}", "resume", "remove:1", "finish"):
        use(ada, control)
    review, state = server.review(code), server.snapshot(code)["state"]
    assert (state["result"]["reason"], "notice" in review) == ("agreed", False)
    assert [*review["chances"][0]["by_seat"]] == ["0", "1", "3"]
    assert review["chances"][-1]["by_seat"][str(state["result"]["winners"][0])] > 0


def test_a_hint_is_an_answer_that_the_menu_accepts(server):
    code, [token] = server.started("mini", ["Ada"], seats=["human", "computer"])
    hint = server.http.get(f"/games/{code}/hint", headers={"Authorization": f"Bearer {token}"}).json()
    assert (hint["option"], "args" in hint) == ("roll", False)
    server.act(code, token, type="control", id="hint").raise_for_status()
    assert server.controls(code, token)["notice"] == hint["text"]


def test_a_hint_needs_a_token_and_a_game_alone(server):
    code, tokens = server.started()
    assert error_of(server.http.get(f"/games/{code}/hint")) == (401, "bad_token")
    refused = server.http.get(f"/games/{code}/hint", headers={"Authorization": f"Bearer {tokens[0]}"})
    assert error_of(refused) == (409, "not_now")


def test_a_member_who_plays_a_computer_alone_in_a_club_gets_no_hint(server):
    club = Club.made(server, "Ada")
    code = club.new_game("mini", seats=["human", "computer"])["code"]
    token = server.join(code, "Ada", member_token=club.token("Ada"))
    assert server.snapshot(code)["state"]["menu"]["seat"] == 0
    assert "hint" not in [each["id"] for each in server.controls(code, token)["controls"]]
    asked = server.http.get(f"/games/{code}/hint", headers=bearer(token))
    for refused in (asked, server.act(code, token, type="control", id="hint")):
        assert error_of(refused) == (409, "not_now")
        assert refused.json()["error"]["message"] == "There are no hints in a club's games."
