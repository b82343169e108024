"""Bids and trades: options that have fields."""

import math

import pytest

from minipoly_client.fullscreen.widgets import guard
from tests.client.fullscreen.player import all_sent, choices_made, game_at, menu_of, seated
from tests.support.boards import town


def auction(server, **body):
    code, tokens = game_at(server, "buy", "classic", **body)
    server.act(code, tokens[0], type="choose", menu=menu_of(server, code)["id"], option="pass")
    [label] = [option["label"] for option in menu_of(server, code)["options"] if option.get("fields")]
    return code, tokens, label


def owned(state, seat):
    return {deed.position for deed in state.deeds if deed.owner == seat}


async def test_a_bid_out_of_range_is_explained_and_the_next_one_is_made(server):
    code, tokens, label = auction(server)
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks(label)
        await ada.sees("Enter sends")
        await ada.enters("99999")
        await ada.sees("must be from")
        ada.app.focused.value = "65"
        await ada.press("up", "enter")
        await ada.sees("Ada bids $75")
    assert choices_made(server, code)[-1]["args"] == {"amount": 75}


@pytest.mark.parametrize(("times", "step"), [(0.01, 1), (10**7, 10**8)])
async def test_an_arrow_changes_a_bid_in_proportion_to_the_boards_prices(server, times, step):
    code, tokens, label = auction(server, board_toml=town(times, starting_cash=int(1500 * times)))
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks(label)
        await ada.sees("Enter sends")
        least = ada.app.focused.typed
        await ada.press("up")
        assert ada.app.focused.typed == least + step


async def test_billions_leave_room_for_the_players_names_and_the_tiles_prices(server):
    board = town(10**7, starting_cash=15 * 10**9, currency="crowns", currency_after=True)
    code, tokens = server.started("classic", board_toml=board)
    async with seated(server, code, tokens[0], size=(80, 24)) as ada:
        await ada.sees("Ada you", "15Bcrowns", "3.5B")


async def test_the_enter_that_opens_a_bid_does_not_send_it(server, monkeypatch):
    code, tokens, label = auction(server)
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks(label)
        await ada.sees("Enter sends")
        monkeypatch.setattr(guard, "REPEAT_SECONDS", math.inf)
        await ada.press("enter", "enter")
        await ada.sees("Too quick")
        await ada.press("escape")
        await all_sent(ada, server, code)
    assert choices_made(server, code)[-1]["option"] == "pass"


async def test_a_half_made_trade_outlives_a_refusal_an_update_and_a_restart(own_server):
    server = own_server
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        hers, his = owned(ada.state, 0), owned(ada.state, 1)
        await ada.picks("trade")
        await ada.picks("Bo")
        await ada.sees("You give", "You get from Bo")
        await ada.press("shift+tab", "enter")  # An empty offer.
        await ada.sees("You give: nothing.")
        await ada.picks("Make Bo an offer")
        await ada.until(lambda: ada.app.screen.query(".problem"))
        await ada.until(lambda: ada.app.screen.query_one(".problem").content.plain)

        await ada.press("tab", "space", "tab", "4")
        server.act(code, tokens[1], type="chat", text="Go on")
        server.kill()
        await ada.sees("Reconnecting")
        server.start()
        await ada.until(lambda: "Reconnecting" not in ada.text)
        await ada.press("5", "enter", "space", "tab", "enter", "enter")
        await ada.picks("Make Bo an offer")
        await ada.sees("Bo decides")

        server.act(code, tokens[1], type="choose", menu=menu_of(server, code)["id"], option="accept")
        await ada.until(lambda: ada.state.player(0).cash == 1500 - 45)
        assert owned(ada.state, 0) == hers ^ {min(hers), min(his)}


async def test_an_offer_is_read_in_full_by_its_receiver_and_never_said_back_to_its_maker(server):
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("trade")
        await ada.picks("Bo")
        await ada.press("space", "down", "space", "tab", "tab", "space", "down", "space", "tab", "tab", "enter")
        await ada.picks("Make Bo an offer")
        await ada.sees("Bo decides")
        assert "You get" not in ada.text
    async with seated(server, code, tokens[1], size=(70, 14)) as bo:
        await bo.sees("offers you")
        question = bo.screen.menu.question_box
        await bo.until(lambda: question.max_scroll_y)
        await bo.press(*["pagedown"] * 6)
        await bo.until(lambda: question.scroll_y == question.max_scroll_y)
        with server.socket(code, tokens[0]):  # The notice that Ada is away goes, and Bo keeps his place.
            await bo.until(lambda: not bo.table.notices)
            await bo.pilot.pause()
            assert question.scroll_y > 0


async def test_a_form_closes_when_its_menu_is_answered_elsewhere(server):
    code, tokens, label = auction(server)
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks(label)
        await ada.sees("Enter sends")
        server.move(code, tokens)
        await ada.until(lambda: ada.app.screen is ada.screen)
