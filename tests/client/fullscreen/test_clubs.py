"""A club's screen."""

import pytest

from minipoly_client.core.club import page
from tests.client.fullscreen.player import playing
from tests.support.clubs import Club


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(page, "POLL_SECONDS", 0.1)


async def test_the_screen_follows_the_tables_and_one_key_returns_to_a_seat_taken_on_another_device(server):
    club = Club.made(server, "Ada", "[b]Bo")
    club.play("[b]Bo", "Ada")
    async with playing("club", club.link, key=club.token("Ada")) as player:
        await player.sees("You are Ada.", "[b]Bo", "New game")
        club.started("Ada", "Guest")
        await player.sees("1. Your turn")
        assert player.app.focused.highlighted == 1  # It has stayed on New game.
        await player.picks("Your turn")
        await player.until(lambda: player.table and player.table.own_menu, "Ada's menu")
        await player.press("q")
        await player.sees("1. Your turn", "Standings")


async def test_a_past_game_opens_in_the_replay_and_a_members_page_has_a_chart(server):
    club = Club.made(server, "Ada", "Bo")
    code = club.play("Bo", "Ada")
    async with playing("club", club.link) as player:
        for label in ("Standings and members", "A member's page", "Bo"):
            await player.picks(label)
        await player.sees(f"{club.standings()['Bo'][2]} |", "1000 |*", "1       0      0  Ada")
        await player.press("escape")
        for label in ("Back", "Past games", "1. Bo, 2. Ada (resigned)"):
            await player.picks(label)
        await player.until(lambda: player.table and player.table.game.code == code, "the replay")


async def test_the_organiser_makes_other_rules_the_usual_ones_and_hears_of_a_request_at_the_table(server):
    club = Club.made(server, "Bo")
    async with playing("club", f"{club.link}#key={club.organiser}", name="Ada") as player:
        await player.picks("New game with other rules")
        await player.sees("Start the game")
        await player.press("enter")
        await player.picks("usual rules")
        await player.sees("Waiting for players")
        club.post("/requests", member=club.id("Bo"), token="b" * 24).raise_for_status()
        await player.sees("Bo asks to be let back")
    assert club.page()["usual"]["ruleset"] == "ten"
    assert club.page(club.organiser)["tables"][0]["seated"]


async def test_a_key_is_shown_with_its_whole_qr_code_at_80_by_24(server):
    club = Club.made(server, "Ada")
    async with playing("club", club.link, key=club.token("Ada")) as player:
        await player.picks("My key")
        await player.sees(f"{club.link}#key=", club.token("Ada")[:4] + "-", "█" * 37, "▀" * 37)


async def test_the_program_ends_and_says_why_when_the_link_is_replaced(server):
    club = Club.made(server)
    async with playing("club", club.link) as player:
        await player.sees("Join the club")
        club.organise("replace_link").raise_for_status()
        await player.until(lambda: player.app.return_code == 1, "the end")
    assert "ask the organiser for the new one" in player.app.return_value
