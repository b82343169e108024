"""Games of the release get a review: from its database, from its server, and from a file that it saved."""

import pytest

from tests.support.servers import Server
from tests.support.waiting import eventually

GAMES = {
    "ten": {"seats": ["computer", "expert"], "settings": {"round_limit": 20}},
    "mini": {"seats": ["expert", "computer"]},
    "classic": {"seats": ["computer"] * 3, "settings": {"round_limit": 25, "dealt_properties": 3}},
}


def played_by_computers(server, ruleset, **body):
    code = server.create(ruleset, computer_delay=0, **GAMES[ruleset], **body)["code"]
    eventually(lambda: server.snapshot(code)["state"]["result"], "the game to end")
    return code


def test_games_in_a_database_of_the_release(release, tmp_path):
    with Server(tmp_path / "games.db", "--no-rate-limits", environment=release) as released:
        codes = [played_by_computers(released, ruleset) for ruleset in GAMES]
        for ruleset in GAMES:
            code, tokens = released.started(ruleset, settings={"round_limit": 12})
            released.finish(code, tokens)
            codes.append(code)
    with Server(tmp_path / "games.db", "--no-rate-limits") as today:
        for code in codes:
            review, rounds = today.review(code), today.snapshot(code)["state"]["round"]
            assert {each["round"] for each in review["chances"]} == set(range(1, rounds + 1)), today.log
            assert review["moments"]


@pytest.mark.parametrize("own_board", [False, True])
def test_a_game_on_a_server_of_the_release_is_reviewed_on_this_computer(servers, minipoly, own_board):
    server = servers["released"]
    board = server.http.get("/rulesets/classic/board").text.replace("price = 60", "price = 70")
    code = played_by_computers(server, "classic", **({"board_toml": board} if own_board else {}))
    output = minipoly("today", "review", f"{server.url}/g/{code}").ends_with(0)
    assert "Best property" in output
    assert ("Chance of winning" in output, "the figures alone" in output) == (not own_board, own_board)
