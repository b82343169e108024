"""The questions that make a new game."""

from pathlib import Path
from typing import Any, Literal, TypeAlias

from minipoly_client.api import Api
from minipoly_client.files import read_text
from minipoly_client.plain.console import BACK, Back, Console
from minipoly_client.plain.entering import ask_name
from minipoly_client.session import Session
from minipoly_client.settings import Setting, settings_of, shown
from minipoly_client.trouble import PortInUse, Trouble
from minipoly_client.view import View
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import NewGame, Preset, Ruleset, SeatKind

Company: TypeAlias = Literal["computer", "keyboard", "network"]

_COMPANY: list[tuple[str, Company | None]] = [
    ("Against the computer", "computer"),
    ("Two people at this keyboard", "keyboard"),
    ("Over the network", "network"),
    ("Back", None),
]
_NETWORK_TERMS = [
    Setting("turn_seconds", "Seconds for each choice", "0 for no clock", "integer", 60, False, 0, 7 * 24 * 3600),
    Setting("public", "Listed in public", "Whether strangers on this server can find it", "boolean", False),
]


async def new_game(console: Console, session: Session, company: Company | None = None) -> View:
    company = company or await console.pick("Who will you play with?", _COMPANY)
    if not company:
        raise Back
    server = await _server(console, session, hosted=company == "network")
    ruleset = await _pick_ruleset(console, await Api(server).rulesets(), own_board=session.launch.board is not None)
    preset, customise = await _pick_preset(console, ruleset)
    settings = settings_of(ruleset, preset) + (_NETWORK_TERMS if company == "network" else [])
    changes: dict[str, Any] = {}
    if customise:
        await _change_settings(console, settings, changes)
    seats = await _pick_seats(console, ruleset, company)
    names = await _ask_names(console, company)
    request: dict[str, Any] = {"ruleset": ruleset.id, "preset": preset.id, "board_toml": session.launch.board}
    if company != "network" and not console.at_terminal:
        request["computer_delay"] = 0  # Nobody has to follow a script's game.
    while True:
        terms = {term.name: changes[term.name] for term in _NETWORK_TERMS if term.name in changes}
        rules = {name: value for name, value in changes.items() if name not in terms}
        try:
            return await session.create(server, NewGame(**request, **terms, settings=rules, seats=seats), names)
        except Refusal as refusal:
            mistake = refusal.message if refusal.code == ErrorCode.INVALID_REQUEST else ""
            if refusal.code == ErrorCode.NAME_TAKEN:  # By one of the computers.
                console.explain(refusal.message)
                names[-1] = await ask_name(console, "Another name", taken=names)
            elif mistake.startswith("settings"):
                console.explain(refusal.message)
                await _change_settings(console, settings, changes)
            elif mistake.startswith("board_toml") and console.at_terminal and session.launch.board_file:
                console.explain(refusal.message)
                request["board_toml"] = await _read_again(console, session.launch.board_file)
            else:
                raise


async def _ask_names(console: Console, company: Company) -> list[str]:
    if company != "keyboard":
        return [await ask_name(console, "Your name")]
    first = await ask_name(console, "First player's name")
    return [first, await ask_name(console, "Second player's name", taken=[first])]


async def _read_again(console: Console, file: Path) -> str:
    return await console.ask(f"Mend {file.name} and press Enter, or type {BACK}:", lambda _: read_text(file))


async def _server(console: Console, session: Session, *, hosted: bool) -> str:
    port = None
    while True:
        try:
            return await session.home(hosted=hosted, port=port)
        except PortInUse as trouble:
            if session.launch.command == "host" and not console.at_terminal:
                raise
            console.explain(str(trouble))
            port = await console.number("Which port instead?", 1024, 65535)


async def _pick_ruleset(console: Console, rulesets: list[Ruleset], *, own_board: bool) -> Ruleset:
    if own_board:
        rulesets = [ruleset for ruleset in rulesets if ruleset.takes_board]
    if not rulesets:
        raise Trouble(f"This server has no game{' that takes a board file' if own_board else ''}.")
    if len(rulesets) == 1:
        return rulesets[0]
    return await console.pick("Which game?", [(_ruleset_label(ruleset), ruleset) for ruleset in rulesets])


def _ruleset_label(ruleset: Ruleset) -> str:
    least, most = ruleset.min_players, ruleset.max_players
    return f"{ruleset.title} ({least if least == most else f'{least} to {most}'} players)"


async def _pick_preset(console: Console, ruleset: Ruleset) -> tuple[Preset, bool]:
    """Also returns whether its settings are to be changed."""
    presets = [(f"{preset.title}: {preset.description}", preset) for preset in ruleset.presets]
    if preset := await console.pick("Which rules?", [*presets, ("Change the settings...", None)]):
        return preset, False
    return await console.pick("Starting from which?", presets), True


async def _change_settings(console: Console, settings: list[Setting], changes: dict[str, Any]) -> None:
    while True:
        labels = [(f"{each.title}: {shown(changes.get(each.name, each.value))}", each) for each in settings]
        setting = await console.pick("Change which setting?", [("Done: play with these", None), *labels])
        if not setting:
            return
        console.explain(": ".join(filter(None, [setting.title, setting.description])))
        changes[setting.name] = await console.ask(f"Type {setting.hint}:", setting.parse)


async def _pick_seats(console: Console, ruleset: Ruleset, company: Company) -> list[SeatKind]:
    least, most = ruleset.min_players, ruleset.max_players
    people = 1 if company == "computer" else 2
    if company == "network":
        people = await console.number("How many people, with you?", people, most)
    machines = await console.number("How many computer players?", max(least - people, 0), most - people)
    if machines == 1:
        experts = await console.pick("How strong a computer?", [("Ordinary", 0), ("Expert", 1)])
    else:
        experts = await console.number("How many of them are experts?", 0, machines)
    counts: dict[SeatKind, int] = {"human": people, "computer": machines - experts, "expert": experts}
    return [kind for kind, count in counts.items() for _ in range(count)]
