"""What a player in full-screen mode sees of the operator's commands."""

from tests.client.fullscreen.player import playing, seated
from tests.support.admin import require_key, run_admin


async def test_a_player_is_told_that_the_game_was_ended_and_then_deleted(own_server):
    code, tokens = own_server.started()
    async with seated(own_server, code, tokens[0]) as ada:
        run_admin(own_server.database, "end", code)
        await ada.sees("Whoever runs this server")
        run_admin(own_server.database, "delete", code)
        await ada.until(lambda: ada.app.return_value == "This game has been deleted from the server.")


async def test_the_key_is_asked_for(own_server):
    require_key(own_server, "open sesame")
    async with playing("host", server=own_server.url, name="Ada") as ada:
        await ada.sees("A friend, by link")
        await ada.press("enter")
        await ada.sees("The server's key", "takes a key")
        await ada.enters("open sesame")
        await ada.sees("Invite your friends")
