"""A game against the computer, or one with friends, without any questions but a name."""

from minipoly_client.core.config import GameDraft, valid_name
from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.errors import ClientError
from minipoly_client.saved import last_game
from minipoly_client.text import tr
from minipoly_shared.games import Ruleset


class QuickStart:
    """A GameForm. It picks the game and the version that were last played here, and has a seat for every friend."""

    def __init__(self, ui: Frontend, name: str, *, with_friends: bool, has_board: bool) -> None:
        self._ui, self._name, self._with_friends, self._has_board = ui, name, with_friends, has_board

    async def wants_guests(self) -> bool:
        return self._with_friends

    async def fill(self, rulesets: list[Ruleset]) -> GameDraft:
        last = last_game.load()
        fitting = [each for each in rulesets if each.takes_board or not self._has_board] or rulesets
        ruleset = next((each for each in fitting if each.id == last.ruleset), fitting[-1])
        presets = [each.id for each in ruleset.presets]
        preset = last.preset if ruleset.id == last.ruleset and last.preset in presets else next(iter(presets), None)
        config = GameDraft(ruleset=ruleset, preset=preset, occupants=["here"])
        config.occupants += ["friend"] * (ruleset.max_players - 1) if self._with_friends else ["computer"]
        config.names = [self._name or (await self._ask_name() if self._with_friends else tr("Player"))]
        return config

    async def correct(self, config: GameDraft, error: ClientError) -> GameDraft:
        if error.field != "name":
            raise error
        config.names = [await self._ask_name(str(error))]
        return config

    async def _ask_name(self, problem: str = "") -> str:
        question = Question(tr("Your name"), tr("What shall the others call you?"), problem=problem)
        return await self._ui.ask_until(question, valid_name)
