"""What a player in full-screen mode sees of the operator's commands."""

from tests.client.fullscreen.player import seated
from tests.support.admin import run_admin


async def test_a_player_is_told_that_the_game_was_ended_and_then_deleted(own_server):
    code, tokens = own_server.started()
    async with seated(own_server, code, tokens[0]) as ada:
        run_admin(own_server.database, "end", code)
        await ada.sees("Whoever runs this server")
        run_admin(own_server.database, "delete", code)
        await ada.until(lambda: ada.app.return_value == "This game has been deleted from the server.")
