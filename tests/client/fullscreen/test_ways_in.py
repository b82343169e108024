"""Hosting, joining, and the mistakes on the way."""

import socket

from minipoly_client.net.links import parse_link
from minipoly_client.saved import seats
from tests.client.fullscreen.player import playing, seated
from tests.support.boards import town
from tests.support.servers import Client

ANY_PORT = {"host": "127.0.0.1", "port": 0}


async def host_a_game(ada):
    """Returns a client of the server that Ada hosts, and her game's code."""
    await ada.sees("A friend, by link")
    await ada.press("enter")
    await ada.sees("Invite your friends", "only a browser", "█ ▄▄▄▄▄ █")
    link = parse_link(ada.table.game.url)
    await ada.sees(str(link))
    guest = Client(int(link.server.rpartition(":")[2]))
    return guest, link.code


async def test_a_host_is_told_who_is_connected_and_may_keep_serving():
    async with playing("host", hosting=ANY_PORT, name="Ada") as ada:
        guest, code = await host_a_game(ada)
        with guest.socket(code, guest.join(code, "Bo")):
            await ada.until(lambda: ada.table.presence and ada.table.presence.connected == [0, 1])
            await ada.press("ctrl+c")
            await ada.sees("Still connected: Bo.")
            await ada.picks("Keep serving")
            await ada.press("s")
            await ada.sees("round 1")
            await ada.press("q")
            await ada.picks("Keep serving")
            await ada.sees("still serving")
            assert guest.snapshot(code)["state"]["status"] == "playing"
            await ada.picks("Exit")
            await ada.picks("Stop serving")
            await ada.until(lambda: ada.app.return_code == 0)


async def test_a_hosted_game_continues_at_its_old_link():
    async with playing("host", hosting=ANY_PORT, name="Ada") as ada:
        guest, code = await host_a_game(ada)
        await ada.press("q")
        await ada.sees("New game", "Exit")
    async with playing("host") as ada:
        await ada.picks("Continue")
        await ada.sees("Invite your friends")
        guest.join(code, "Bo")
        await ada.sees("Start the game")
        await ada.press("s")
        await ada.sees("The dice pick")


async def test_a_port_in_use_gets_another_try():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        async with playing("host", hosting=ANY_PORT | {"port": squatter.getsockname()[1]}) as ada:
            await ada.sees("Which port instead?")
            await ada.enters("many")
            await ada.sees("a number from 1024")
            await ada.press("escape")
            await ada.until(lambda: ada.app.return_code == 1)
    assert "in use" in ada.app.return_value


async def test_a_wrong_code_and_a_taken_name_each_get_another_try(server):
    code = server.create()["code"]
    server.join(code, "Bo")
    async with playing() as ada:
        await ada.picks("Join a game")
        await ada.sees("Paste the game's link")
        await ada.enters(f"{server.url}/g/222222")
        await ada.until(lambda: ada.app.screen.query(".problem") and ada.app.screen.query_one(".problem").content.plain)
        await ada.enters(code.lower())
        await ada.sees("The server's address")
        await ada.enters(server.url)
        await ada.picks("Take a free seat")
        await ada.sees("call you")
        await ada.enters("BO")
        await ada.until(lambda: ada.app.screen.query(".problem") and ada.app.screen.query_one(".problem").content.plain)
        await ada.enters("Ada")
        await ada.sees("Bo's turn")


async def test_public_games_are_listed_to_join(own_server):
    code = own_server.create(public=True)["code"]
    async with playing(server=own_server.url, name="Ada") as ada:
        await ada.picks("Join a game")
        await ada.clicks(code)
        await ada.picks("Take a free seat")
        await ada.sees("call you")
        await ada.press("enter")
        await ada.sees("Waiting for 1 more player")
        await ada.press("m")
        await ada.picks("Give up my seat")
        await ada.sees("New game", "Exit")
    assert own_server.snapshot(code)["state"]["players"] == []


async def test_a_seat_key_is_shown_on_request(server):
    code = server.create()["code"]
    async with playing("join", f"{server.url}/g/{code}", name="Ada") as ada:
        await ada.sees("Invite your friends")
        await ada.press("m")
        await ada.picks("seat key")
        await ada.sees(seats.seat_key(seats.load().games[0].seats[0].token))


async def test_a_saved_seat_goes_to_a_new_address_only_after_asking(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]):
        pass
    async with playing("join", f"localhost:{server.port}/g/{code}", name="Ada") as ada:
        await ada.sees("A new address")
        await ada.picks("Use my saved seat")
        await ada.sees("YOUR TURN")


async def test_the_form_shows_every_digit_of_a_boards_own_starting_cash(server, tmp_path):
    (file := tmp_path / "town.toml").write_text(town(starting_cash=98_765_432_101), encoding="utf-8")
    async with playing("host", server=server.url, board=str(file), name="Ada", size=(80, 24)) as ada:
        await ada.sees("98765432101")
