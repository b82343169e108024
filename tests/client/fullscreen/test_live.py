"""A live game of `classic`: offers, plans and bids while play goes on."""

import math

from minipoly_client.fullscreen.widgets import guard
from tests.client.fullscreen.player import all_sent, choices_made, menu_of, seated
from tests.support.live import deeds_of, live_auction, live_game, use


def offers(server, code):
    return server.snapshot(code)["state"].get("offers", [])


async def test_an_offer_is_drafted_out_of_turn_beside_the_board_and_the_chat_and_outlives_what_others_do(server):
    code, tokens = live_game(server, board_toml=None)
    async with seated(server, code, tokens[1]) as bo:
        await bo.press("o")
        await bo.picks("Make Ada an offer")
        await bo.press("space", "tab", "4", "5")
        server.act(code, tokens[0], type="chat", text="Make it fifty")
        server.act(code, tokens[2], type="resign")
        await bo.sees("You give", "You get from Ada", "Ada: Make it fifty", "Jail", "Go Jail")
        await bo.until(lambda: "offer:2" not in [each.control.id for each in bo.table.controls])
        await bo.press("escape", "o")
        await bo.sees("[x]", "45", "In its group:")
        await bo.press("shift+tab", "enter")
        await bo.sees("and $45.", "You get: nothing.")
        assert not offers(server, code)
        await bo.picks("Make Ada an offer")
        await bo.until(lambda: bo.app.screen is bo.screen)
        [offer] = offers(server, code)
        assert (offer["give"]["cash"], offer["give"]["positions"]) == (45, [min(deeds_of(server, code, 1))])
        await bo.press("o")
        await bo.picks("Make Ada an offer")
        await bo.sees("You get from Ada")
        assert "[x]" not in bo.text


async def test_an_open_form_says_that_an_offer_or_an_auction_is_waiting_and_each_rings_once(server):
    code, tokens = live_game(server, settings={"dealt_properties": 0})
    async with seated(server, code, tokens[2], bell=True) as cy:
        rings = []
        cy.app.bell = lambda: rings.append("ding")
        await cy.press("o")
        await cy.picks("Make Bo an offer")
        await cy.sees("You get from Bo", "Waiting for Ada")
        use(server, code, tokens[1], "offer:2", give_cash=5)
        await cy.sees("You get from Bo", "Bo offers you a trade")
        while (menu := menu_of(server, code))["kind"] != "auction":
            server.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=menu["default"])
        await cy.sees("You get from Bo", "no bid yet")
        use(server, code, tokens[0], "bid", amount=40)
        await cy.sees("You get from Bo", "Ada bids $40")
        assert len(rings) == 2


async def test_an_untouched_plan_gives_the_cash_and_its_title_tells_of_a_pause(server):
    code, tokens = live_game(server)
    async with seated(server, code, tokens[1]) as bo:
        await bo.press("e")
        await bo.sees("You have $1500.")
        use(server, code, tokens[0], "pause")
        await bo.sees("Build or mortgage · PAUSED")


async def test_an_offer_is_read_before_it_is_accepted(server):
    code, tokens = live_game(server)
    street = min(deeds_of(server, code, 2))
    use(server, code, tokens[2], "offer:1", give=[str(street)], take_cash=70)
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("o Answer the offer")
        await bo.press("o")
        await bo.picks("Accept")
        await bo.sees("You get: Street", "You give: $70.", "whole")
        await bo.picks("Accept")
        await bo.until(lambda: street in deeds_of(server, code, 1))


async def test_a_plan_shows_its_total_and_is_one_step_that_can_be_undone(server):
    code, tokens = live_game(server)
    async with seated(server, code, tokens[1]) as bo:
        await bo.press("e", "5", "down", "right", "right", "down", "left")
        await bo.sees("hotel", "2 houses", "mortgaged", "That costs $300, and leaves you $1200.")
        before = len(server.record(code))
        await bo.press("enter")
        await bo.sees("u Undo")
        assert ([*deeds_of(server, code, 1).values()], len(server.record(code))) == ([5, 2, "mortgaged"], before + 1)
        await bo.press("e", "4")
        await bo.sees("That raises $25")
        await bo.press("escape", "u")
        await bo.until(lambda: [*deeds_of(server, code, 1).values()] == [0, 0, 0])


async def test_a_click_on_a_deed_opens_the_plan_at_it_and_a_refusal_is_beside_the_button(server):
    code, tokens = live_game(server, settings={"starting_cash": 30})
    street = max(deeds_of(server, code, 0))
    async with seated(server, code, tokens[0]) as ada:
        await ada.screen.run_action(f"square({street})")
        await ada.press("right")
        await ada.sees("That costs $50, and you have only $30.")
        await ada.press("enter")
        await ada.until(lambda: ada.app.screen.query_one(".problem").content.plain)
        await ada.press("left", "left", "enter")
        await ada.until(lambda: deeds_of(server, code, 0)[street] == "mortgaged")


async def test_a_bid_that_is_being_typed_outlives_other_bids(server):
    code, tokens = live_auction(server)
    seat = menu_of(server, code)["seat"]
    async with seated(server, code, tokens[seat]) as bidder:
        await bidder.picks("…")
        await bidder.sees("10 to 1500")
        await bidder.press("9", "0")
        use(server, code, tokens[seat - 1], "bid", amount=40)
        await bidder.sees("50 to 1500")
        await bidder.press("enter")
        await bidder.sees("bids $90")


async def test_the_client_closes_an_auction_once_its_countdown_has_run_out(server):
    code, tokens = live_auction(server, turn_seconds=1)
    street = menu_of(server, code)["facts"]["position"]
    async with seated(server, code, tokens[0]) as ada:
        use(server, code, tokens[2], "bid", amount=40)
        await ada.until(lambda: street in deeds_of(server, code, 2))


async def test_a_key_that_was_meant_for_a_submenu_does_not_roll_once_it_has_closed(server, monkeypatch):
    code, tokens = live_game(server)
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("Build")
        await ada.press("1")
        await ada.sees("Undo", "1. Roll the dice")
        monkeypatch.setattr(guard, "READING_SECONDS", math.inf)
        await ada.press("2", "1", "1")
        await ada.sees("Too quick")
        await all_sent(ada, server, code)
    assert [choice["option"].partition(":")[0] for choice in choices_made(server, code)] == ["build"]


async def test_a_submenu_stays_open_when_another_player_renews_the_menu(server):
    code, tokens = live_game(server)
    use(server, code, tokens[0], "offer:1", give=[str(min(deeds_of(server, code, 0)))])
    async with seated(server, code, tokens[0]) as ada:
        await ada.picks("Mortgage")
        before = ada.state.menu.id
        use(server, code, tokens[1], f"accept:{offers(server, code)[0]['id']}")
        await ada.until(lambda: ada.state.menu.id != before)
        await ada.sees("1. Mortgage")
