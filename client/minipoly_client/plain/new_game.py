"""The questions that set up a new game. Their order and their numbers are public: scripts rely on them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from minipoly_client.core.config import GameDraft, Occupant, valid_name
from minipoly_client.core.frontend import Back, Frontend, Question
from minipoly_client.core.settings import Setting, settings_of, shown
from minipoly_client.errors import ClientError
from minipoly_client.launch import Launch
from minipoly_client.saved import seats
from minipoly_client.text import labelled, render, tr
from minipoly_shared.games import Preset, Ruleset

_WEEK = 7 * 24 * 3600
_NETWORK_SETTINGS = [
    Setting("turn_seconds", tr("Seconds for each choice"), tr("0 for no clock"), "integer", 60, False, 0, _WEEK),
    Setting("public", tr("Listed in public"), tr("Whether strangers on this server can find it"), "boolean", False),
    Setting(
        "minutes", tr("Minutes for the game"), tr("Then the round is the last"), "integer", None, True, 1, _WEEK // 60
    ),
]
_LATER_SETTINGS = (
    "live",
    "minutes",
)  # Added since the first release. They are listed last, so that the rest keep their numbers.


class Questionnaire:
    """A GameForm."""

    def __init__(self, ui: Frontend, launch: Launch, *, hosting: bool) -> None:
        self._ui, self._launch = ui, launch
        self._opponent: Occupant | None = "friend" if hosting else None
        self._settings: list[Setting] = []

    async def wants_guests(self) -> bool:
        answers: list[tuple[str, Occupant | None]] = [
            (tr("Against the computer"), "computer"),
            (tr("Two people at this keyboard"), "here"),
            (tr("Over the network"), "friend"),
            (tr("Back"), None),
        ]
        self._opponent = self._opponent or await self._ui.pick(tr("Who will you play with?"), answers)
        if not self._opponent:
            raise Back
        return self._opponent == "friend"

    async def fill(self, rulesets: list[Ruleset]) -> GameDraft:
        ui, online = self._ui, self._opponent == "friend"
        config = GameDraft(ruleset=await self._pick_ruleset(rulesets), board_file=self._launch.board)
        presets = [(_preset_label(preset), preset) for preset in config.ruleset.presets]
        as_it_is = await ui.pick(tr("Which rules?"), [*presets, (tr("Change the settings..."), None)])
        preset = as_it_is or await ui.pick(tr("Starting from which?"), presets)
        config.preset = preset.id
        self._settings = settings_of(config.ruleset, preset) + [replace(each) for each in _NETWORK_SETTINGS if online]
        self._settings.sort(key=lambda setting: setting.name in _LATER_SETTINGS)
        if not as_it_is:
            await self._change_settings(config)
        config.occupants = await self._pick_seats(config.ruleset)
        two_titles = [tr("First player's name"), tr("Second player's name")]
        for title in two_titles if self._opponent == "here" else [tr("Your name")]:
            config.names.append(await self._ask_name(title, config.names))
        if not (online or ui.interactive):
            config.computer_delay = 0  # Nobody has to follow a script's game.
        return config

    async def correct(self, config: GameDraft, error: ClientError) -> GameDraft:
        match (error.field or "").split("."):
            case ["name"]:  # A computer has it.
                config.names[-1] = await self._ask_name(tr("Another name"), config.names, str(error))
            case ["settings", *path]:
                title = next((each.title for each in self._settings if [each.name] == path[:1]), tr("Settings"))
                await self._ui.inform(labelled(title, str(error)))
                await self._change_settings(config)
            case ["board_toml", *_] if self._ui.interactive and config.board_file:
                title = tr("Fix {file} and press Enter, or type /back", file=Path(config.board_file).name)
                await self._ui.ask(Question(title, problem=str(error)))
            case _:
                raise error
        return config

    async def _ask_name(self, title: str, taken: list[str], problem: str = "") -> str:
        usual = "" if taken else seats.load().last_name or ""
        question = Question(title, default=usual, problem=problem)
        return await self._ui.ask_until(question, partial(valid_name, taken=taken))

    async def _pick_ruleset(self, rulesets: list[Ruleset]) -> Ruleset:
        fitting = [each for each in rulesets if each.takes_board or not self._launch.board]
        if not fitting:
            raise ClientError(tr("This server has no game that takes a board file."))
        if len(fitting) == 1:
            return fitting[0]
        return await self._ui.pick(tr("Which game?"), [(_ruleset_label(ruleset), ruleset) for ruleset in fitting])

    async def _change_settings(self, config: GameDraft) -> None:
        while True:
            answers = [(labelled(each.title, shown(each.value)), each) for each in self._settings]
            setting = await self._ui.pick(tr("Change which setting?"), [(tr("Done: play with these"), None), *answers])
            if not setting:
                return
            question = Question(tr("Type {value}", value=setting.hint), setting.description or setting.title)
            setting.value = await self._ui.ask_until(question, setting.parse)
            if setting.name in (each.name for each in _NETWORK_SETTINGS):
                setattr(config, setting.name, setting.value)
            else:
                config.settings[setting.name] = setting.value

    async def _pick_seats(self, ruleset: Ruleset) -> list[Occupant]:
        ui, least, most = self._ui, ruleset.min_players, ruleset.max_players
        here = 2 if self._opponent == "here" else 1
        people = await ui.number(tr("How many people, with you?"), 2, most) if self._opponent == "friend" else here
        computers = await ui.number(tr("How many computer players?"), max(least - people, 0), most - people)
        if computers == 1:
            experts = await ui.pick(tr("How strong a computer?"), [(tr("Ordinary"), 0), (tr("Expert"), 1)])
        else:
            experts = await ui.number(tr("How many of them are experts?"), 0, computers)
        counts = (here, people - here, computers - experts, experts)
        return [occupant for occupant, count in zip(get_args(Occupant), counts, strict=True) for _ in range(count)]


def _ruleset_label(ruleset: Ruleset) -> str:
    title, least, most = render(ruleset.title), ruleset.min_players, ruleset.max_players
    if least == most:
        return tr("{game} ({count} players)", game=title, count=least)
    return tr("{game} ({least} to {most} players)", game=title, least=least, most=most)


def _preset_label(preset: Preset) -> str:
    return labelled(render(preset.title), render(preset.description, preset.description_i18n))
