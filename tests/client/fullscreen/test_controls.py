"""The server's controls and notices, and dialogs that follow the game."""

from minipoly_client.fullscreen.table import live
from tests.client.fullscreen.player import playing, seated
from tests.support.servers import Server


async def test_a_control_that_no_client_knows_is_used_with_its_group_fields_confirmation_and_shortcut(invented_server):
    server = invented_server
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as ada:
        await ada.press("m")
        await ada.picks("Table manners")
        await ada.picks("Raise a toast")
        await ada.sees("Glasses", "1 to 5", "[ ] Bo")
        ada.rattles("up", "up", "tab", "space", "tab", "enter")
        await ada.sees("Everyone will hear it.")
        await ada.picks("Raise a toast")
        await ada.until(lambda: ada.app.screen is ada.screen)
        assert server.record(code)[-1]["events"][0]["text"] == "Ada raises 3 glasses to Bo."
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("Ada has raised a toast.", "z Cheer")
        await bo.press("z")
        await bo.sees("Bo cheers.")
        await bo.until(lambda: "z Cheer" not in bo.text)


async def test_open_dialogs_follow_the_game(server, monkeypatch):
    monkeypatch.setattr(live, "LAST_MOVE_SECONDS", 3600)  # Or the result would cover the dialog that must close.
    code = server.create("classic")["code"]
    ada_token = server.join(code, "Ada")
    async with seated(server, code, ada_token) as ada:
        await ada.press("m")
        await ada.sees("Give up my seat")
        bo_token = server.join(code, "Bo")
        await ada.sees("Resign")
        assert "Give up my seat" not in ada.text
        await ada.picks("Resign")
        await ada.sees("for good")
        server.act(code, bo_token, type="resign")
        await ada.until(lambda: ada.state.result and ada.app.screen is ada.screen, "the dialog to close")
        await ada.press("r")
        await ada.sees("You win!")
        assert "for good" not in ada.text


async def test_someone_who_is_out_is_told_so_and_the_result_lists_them_by_how_long_they_lasted(server):
    code, tokens = server.started("classic", ["Ada", "Bo", "Cy"], seats=["human"] * 3, turn_seconds=0.01)
    server.act(code, tokens[0], type="resign")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("You are out", "time is up")
        assert "Hurry" not in ada.text
        server.act(code, tokens[1], type="resign")
        await ada.sees("The dice check out")
        assert ada.row_of("■ Cy") < ada.row_of("▲ Bo") < ada.row_of("● Ada")


async def test_a_started_game_says_so_and_can_be_watched(server):
    code = server.create("classic", seats=["human"] * 3)["code"]
    ada, _ = server.join(code, "Ada"), server.join(code, "Bo")
    async with playing("join", f"Join me at {server.url}/g/{code}).") as cy:
        await cy.picks("Take a free seat")
        await cy.sees("call you")
        server.act(code, ada, type="start").raise_for_status()
        await cy.enters("Cy")
        await cy.sees("has already started")
        await cy.picks("Watch it")
        await cy.sees("Ada's turn")


async def test_a_seat_on_autopilot_can_be_taken_back_from_an_older_server(release, tmp_path):
    with Server(tmp_path / "games.db", environment=release) as server:
        code, tokens = server.started()
        server.act(code, tokens[1], type="autopilot", on=True).raise_for_status()
        async with seated(server, code, tokens[1]) as bo:
            await bo.sees("a Take my seat back")
            await bo.press("a")
            await bo.until(lambda: "Take my seat back" not in bo.text)
            assert not server.snapshot(code)["state"]["players"][1]["autopilot"]
