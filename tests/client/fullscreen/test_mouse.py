"""A click lands on what it was aimed at, or on nothing."""

import math

import pytest

from minipoly_client.fullscreen.widgets import guard
from tests.client.fullscreen.player import all_sent, choices_made, game_at, game_with_many_deeds, seated
from tests.support.live import use


def bo_raises_a_toast(server, code, tokens):
    """Which offers Ada a key, to cheer."""
    use(server, code, tokens[1], "toast", glasses=1, to=[])


async def places_as_bo_drops_out(ada, server, code, tokens, text):
    """Where Ada sees the text while Bo is connected, and once she is told that he is not."""
    with server.socket(code, tokens[1]):
        await ada.until(lambda: 1 in ada.table.presence.connected and "not connected" not in "".join(ada.table.notices))
        await ada.pilot.pause()
        before = await ada.finds(text)
    await ada.sees("Bo is not connected")
    await ada.pilot.pause()
    return before, await ada.finds(text)


@pytest.mark.parametrize("size", [(80, 24), (170, 50)])
async def test_a_notice_moves_no_option(server, size):
    code, tokens = game_at(server, "buy")
    async with seated(server, code, tokens[0], size=size) as ada:
        before, after = await places_as_bo_drops_out(ada, server, code, tokens, "1. Buy")
    assert after == before


async def test_a_notice_moves_no_option_of_a_list_that_scrolls(server):
    code, tokens = game_with_many_deeds(server)
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("Mortgage")
        await ada.sees("A number, then Enter")
        before, after = await places_as_bo_drops_out(ada, server, code, tokens, " 1. Mortgage")
    assert after == before


async def test_a_notice_moves_no_key(invented_server):
    server = invented_server
    code, tokens = server.started(turn_seconds=0)
    bo_raises_a_toast(server, code, tokens)
    async with seated(server, code, tokens[0]) as ada:
        before, after = await places_as_bo_drops_out(ada, server, code, tokens, "z Cheer")
    assert after == before


async def test_a_key_that_has_only_just_appeared_is_not_clicked(invented_server, monkeypatch):
    server = invented_server
    code, tokens = server.started(turn_seconds=0)
    async with seated(server, code, tokens[0]) as ada:
        monkeypatch.setattr(guard, "READING_SECONDS", 1000)
        bo_raises_a_toast(server, code, tokens)
        await ada.clicks("z Cheer")
        await ada.sees("Too quick")
        await all_sent(ada, server, code)
        assert "Ada cheers." not in ada.text

        monkeypatch.setattr(guard, "READING_SECONDS", 0)
        await ada.clicks("z Cheer")
        await ada.sees("Ada cheers.")


async def test_the_second_click_of_two_picks_nothing_that_the_first_brought(server, monkeypatch):
    monkeypatch.setattr(guard, "REPEAT_SECONDS", math.inf)
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.clicks("Mortgage ▸")
        await ada.clicks("3. Mortgage")
        await ada.sees("Too quick")
        await all_sent(ada, server, code)
    assert choices_made(server, code) == []


async def test_a_click_on_the_panel_leaves_the_chat(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[1]) as bo:
        await bo.press("c")
        await bo.pilot.click(bo.screen.menu, offset=(3, 2))
        await bo.press("m")
        await bo.sees("Resign")
