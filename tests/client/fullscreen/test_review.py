"""The review and the hint on the full screen."""

from minipoly_client.fullscreen.table.replay import ReplayTable
from minipoly_server.simulator.records import record
from tests.client.fullscreen.player import playing, seated
from tests.simulator.plans import plan


async def test_from_the_result_to_the_review_to_a_moment_in_the_replay_and_back(server):
    code, tokens = server.started("mini", settings={"round_limit": 12})
    server.finish(code, tokens)
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("✓ The dice check out.")
        assert "secret" not in ada.text
        await ada.press("d")
        await ada.sees("secret")
        await ada.press("escape")
        await ada.picks("See how the game was won")
        await ada.sees("Chance of winning", "100% ┤", "Choices", "Turning point")
        await ada.press("enter")
        await ada.sees(f"Step {server.review(code)['moments'][0]['seq']} of")
        await ada.press("q")
        await ada.sees("Chance of winning")
        await ada.press("escape")
        await ada.sees("1. Rematch")


async def test_a_simulated_record_is_reviewed_without_a_server(tmp_path):
    record(plan("expert", "computer"), 0, tmp_path / "game.json")
    async with playing("review", str(tmp_path / "game.json")) as viewer:
        await viewer.sees("Chance of winning", "expert 1", "Turning point")
        await viewer.press("2")
        await viewer.until(lambda: isinstance(viewer.app.screen, ReplayTable))
        assert viewer.state.round > 0
        await viewer.press("v")
        await viewer.sees("Turning point")


async def test_a_hint_is_shown_beside_the_menu(server):
    code, [token] = server.started("mini", ["Ada"], seats=["human", "computer"])
    async with seated(server, code, token) as ada:
        await ada.press("h")
        await ada.sees("Roll: there is nothing")
