"""A club's link as people paste it, the saved clubs, and who sits down as a member."""

import shutil

import pytest

from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.club.membership import join_as
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError
from minipoly_client.launch import Launch
from minipoly_client.net.links import ClubLink, club_link_in
from minipoly_client.saved import clubs
from tests.support.clubs import Club
from tests.support.paths import SAMPLES, vectors

CASES = vectors("club_links")["cases"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MINIPOLY_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_a_pasted_link(case):
    assert club_link_in(case["typed"]) == (case["code"] and ClubLink(case["server"], case["code"], case["key"]))


def test_the_sample_opens(folder):
    shutil.copy(SAMPLES / "clubs-1.json", folder / "clubs.json")
    assert [(each.name, each.member, each.token) for each in clubs.load()] == [
        ("Thursday Club", "Ada", "4RFRZCD3YQ8UUHZVQHZYEAJ5")
    ]


@pytest.mark.parametrize(
    ("text", "problem"), [("{", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 2}', "newer minipoly")]
)
def test_a_file_that_cannot_be_read_is_reported_and_never_overwritten(folder, text, problem):
    (folder / "clubs.json").write_text(text)
    with pytest.raises(ClientError, match=problem):
        clubs.keep(clubs.SavedClub(id="1", server="local", code="C", name="N", token="T"))
    assert (folder / "clubs.json").read_text() == text


@pytest.mark.parametrize(
    ("case", "kind"), [("as saved", "member"), ("another name", "guest"), ("elsewhere", "guest"), ("removed", "guest")]
)
async def test_who_sits_down_at_a_games_own_link_as_a_member(server, case, kind):
    club, session = Club.made(server, "Bo"), Session(Launch())
    await join_as(await LiveClub.open(session, ClubLink(server.url, club.code)), "Ada")
    if case == "removed":
        club.organise("remove", member=2).raise_for_status()
    code = club.new_game(seats=["human"] * 2)["code"]
    address = server.url.replace("127.0.0.1", "localhost") if case == "elsewhere" else server.url
    await session.join(await session.find(code, address), "Cy" if case == "another name" else "ada")
    server.act(code, server.join(code, "Bo"), type="resign").raise_for_status()
    assert club.games()[0]["players"][0]["kind"] == kind


async def test_a_member_who_tries_to_join_again_is_told_how_to_get_back_in(server):
    live = await LiveClub.open(Session(Launch()), ClubLink(server.url, Club.made(server, "Bo").code))
    with pytest.raises(ClientError, match=r"already has a member called .?bo.*I am a member already"):
        await join_as(live, "bo")


async def test_the_usual_game_keeps_a_board_with_tabs(server):
    club, board = Club.made(server), server.http.get("/rulesets/classic/board").text.replace(" = ", "\t= ")
    club.organise("usual_game", code=club.new_game(board_toml=board)["code"]).raise_for_status()
    live = await LiveClub.open(Session(Launch()), ClubLink(server.url, club.code))
    assert (await live.api.usual_game(club.code)).board_toml == board
