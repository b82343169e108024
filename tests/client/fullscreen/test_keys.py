"""What chooses, and what must never choose."""

import math

import pytest

from minipoly_client.fullscreen.widgets import guard
from minipoly_client.fullscreen.widgets.guard import READING_SECONDS, REPEAT_SECONDS, Guard
from minipoly_client.saved import seats
from tests.client.fullscreen.player import (
    all_sent,
    choices_made,
    game_at,
    game_with_many_deeds,
    menu_of,
    mortgages_in,
    playing,
    seated,
)

SELLING = {"settings": {"salary": 0, "luck_loss": [500, 500], "railroad_rent": 500}}


@pytest.fixture
def real_guard(monkeypatch):
    monkeypatch.setattr(guard, "READING_SECONDS", READING_SECONDS)
    monkeypatch.setattr(guard, "REPEAT_SECONDS", REPEAT_SECONDS)
    return Guard()


@pytest.mark.parametrize("first_repeat", [0.25, 0.5, 0.66])
def test_no_repeat_of_a_held_key_is_deliberate_until_it_is_let_go(real_guard, first_repeat):
    assert real_guard.press("1", 0)
    real_guard.menu_shown(0.05)
    assert not any(real_guard.press("1", first_repeat + count / 30) for count in range(90))
    assert real_guard.press("1", 5)


def test_a_key_is_deliberate_only_once_the_menu_could_be_read(real_guard):
    real_guard.menu_shown(10)
    assert [real_guard.press(key, time) for key, time in [("1", 9.9), ("2", 10.2), ("1", 11)]] == [False, False, True]


def test_one_key_typed_ahead_does_not_make_the_next_deliberate(real_guard):
    real_guard.menu_shown(10)
    real_guard.menu_shown(2)  # As a list notes when it takes a key that was typed then.
    assert not real_guard.press("1", 5)


@pytest.mark.parametrize(("option", "body", "key"), [("buy", {}, "1"), ("sell", SELLING, "enter")])
async def test_a_key_typed_ahead_neither_buys_nor_sells(server, monkeypatch, option, body, key):
    code, tokens = game_at(server, option, **body)
    before = choices_made(server, code)
    monkeypatch.setattr(guard, "READING_SECONDS", math.inf)
    async with seated(server, code, tokens[0]) as ada:
        await ada.press(key)
        await ada.sees("Too quick")
        await all_sent(ada, server, code)
        assert choices_made(server, code) == before

        monkeypatch.setattr(guard, "READING_SECONDS", 0)
        await ada.press(key)
        await all_sent(ada, server, code)
        assert choices_made(server, code)[len(before)]["option"].startswith(option)


async def test_a_held_key_rolls_but_never_buys(server, monkeypatch):
    monkeypatch.setattr(guard, "REPEAT_SECONDS", math.inf)
    code, tokens = server.started(settings={"starting_cash": 100_000})
    async with seated(server, code, tokens[0]) as ada:
        while "Too quick" not in ada.text:
            menu = menu_of(server, code)
            if menu["seat"] == 1:
                server.act(code, tokens[1], type="choose", menu=menu["id"], option=menu["default"])
            await ada.press("1")
        await all_sent(ada, server, code)
        assert "is for sale" in ada.text
    assert {choice["option"] for choice in choices_made(server, code)} == {"roll"}


async def test_a_key_held_on_a_group_opens_it_and_picks_nothing_in_it(server, monkeypatch):
    monkeypatch.setattr(guard, "REPEAT_SECONDS", math.inf)
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        key = await ada.picks("Mortgage")
        await ada.sees("3. Mortgage")
        await ada.press(key, key, key)
        await all_sent(ada, server, code)
        await ada.press("escape")
        await ada.sees("Roll the dice")
    assert choices_made(server, code) == []


@pytest.mark.parametrize("way", ["number", "arrows", "mouse"])
async def test_numbers_arrows_and_the_mouse_all_choose(server, way):
    code, tokens = game_at(server, "buy")
    async with seated(server, code, tokens[0]) as ada:
        if way == "mouse":
            await ada.clicks("Buy ")
        else:
            await ada.press(*{"number": ["1"], "arrows": ["up", "enter"]}[way])
        await ada.until(lambda: ada.state.menu.seat == 1 or ada.state.menu.default == "roll")
    assert choices_made(server, code)[-1]["option"] == "buy"


async def test_enter_rolls_even_at_once(server, monkeypatch):
    monkeypatch.setattr(guard, "READING_SECONDS", math.inf)
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as ada:
        await ada.press("enter")
        await ada.sees("Ada rolls")


async def test_keys_right_behind_the_chat_key_are_chat(server):
    code, tokens = game_at(server, "buy")
    before = choices_made(server, code)
    async with seated(server, code, tokens[0]) as ada:
        ada.rattles(*"c12", "enter")
        await ada.sees("Ada: 12")
    assert choices_made(server, code) == before


async def test_chat_keeps_its_text_and_focus_through_updates_and_makes_no_move(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[1]) as bo:
        await bo.types("c1 c")
        while menu_of(server, code)["seat"] == 0:
            server.move(code, tokens)
        await bo.sees("YOUR TURN")
        await bo.types("q1")
        await bo.press("enter", "enter")
        await bo.sees("Bo: 1 cq1")
        assert choices_made(server, code, seat=1) == []
        await bo.press("escape", "enter")
        await bo.sees("Bo rolls")


async def test_keys_typed_while_the_server_starts_lead_all_the_way_to_the_first_roll():
    async with playing() as ada:
        ada.rattles("1", *"Ada", "enter", "enter")
        await ada.sees("Ada rolls")


async def test_keys_typed_ahead_do_not_close_a_message_that_nobody_expected(server):
    async with playing(server=server.url) as ada:
        ada.rattles("4", "enter", "q")
        await ada.sees("no unfinished games")
        await ada.press("down")
        assert "no unfinished games" in ada.text
        await ada.press("enter")
        await ada.sees("New game", "Exit")


async def test_enter_right_behind_an_arrow_takes_what_the_arrow_reached(server):
    code, tokens = game_at(server, "buy")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("is for sale")
        before = len(choices_made(server, code))
        ada.rattles("up", "enter")
        await ada.until(lambda: len(choices_made(server, code)) > before)
    assert choices_made(server, code)[before]["option"] == "buy"


async def test_a_whole_trade_can_arrive_at_once(server):
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("trade")
        await ada.sees("Make Bo an offer")
        ada.rattles("1", "tab", *"45", "tab", "tab", "7", "tab", "enter")
        await ada.sees("You give: $45.", "You get: $7.")
        await ada.picks("Make Bo an offer")
        await ada.sees("Bo decides")
    args = choices_made(server, code)[-1]["args"]
    assert [value for value in args.values() if value] == [45, 7]


async def test_in_a_long_list_every_option_has_a_number_which_waits_for_enter(server):
    code, tokens = game_with_many_deeds(server)
    menu = menu_of(server, code)
    options = mortgages_in(menu)
    before = len(choices_made(server, code))
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("Mortgage")
        await ada.sees("A number, then Enter")
        for typed, highlighted in [("10", 9), ("19", None), ("1", 0), ("1", 10)]:
            await ada.press(*typed)
            await ada.until(lambda highlighted=highlighted: ada.app.focused.highlighted == highlighted)
        await ada.sees("11. Mortgage")
        await ada.press("enter")
        await ada.until(lambda: ada.state.menu.id != menu["id"])
    assert [choice["option"] for choice in choices_made(server, code)[before:]] == [options[10]["id"]]


async def test_a_held_key_does_not_forget_a_seat(server, monkeypatch):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]):
        pass
    monkeypatch.setattr(guard, "READING_SECONDS", math.inf)
    async with playing("resume", server=server.url) as ada:
        await ada.picks("Forget one")
        await ada.sees("for good?")
        await ada.picks("as Ada")
        await ada.sees("Too quick")
    assert [game.code for game in seats.load().games] == [code]


async def test_with_caps_lock_on_shortcuts_work_and_text_keeps_its_capitals(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as player:
        await player.press("M")
        await player.sees("Resign")
        await player.press("escape", "C", "O", "K", "enter")
        await player.until(lambda: server.snapshot(code)["events"][-1].get("text") == "OK")
