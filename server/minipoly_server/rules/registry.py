"""The rulesets on offer, and how a request for one becomes a complete setup."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from pydantic import ValidationError
from pydantic_core import to_json

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.game import Game
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.ten import Ten
from minipoly_shared.errors import ErrorCode, Refusal, invalid
from minipoly_shared.games import Ruleset

AnyGame: TypeAlias = Game[Any, Any]
Rules: TypeAlias = type[AnyGame]

_ALL: list[Rules] = [Ten, Mini, Classic]
RULESETS = {rules.id: rules for rules in _ALL}


def find_rules(ruleset: str) -> Rules:
    if ruleset not in RULESETS:
        raise _refusal(f"ruleset: must be one of {', '.join(RULESETS)}, not {ruleset!r}")
    return RULESETS[ruleset]


def describe(rules: Rules) -> Ruleset:
    return Ruleset(
        id=rules.id,
        title=rules.title,
        rules=rules.help,
        min_players=rules.min_players,
        max_players=rules.max_players,
        settings=rules.settings_type.model_json_schema(),
        presets=list(rules.presets),
        default_preset=rules.default_preset,
        takes_board=rules.board_toml is not None,
    )


def set_up(
    rules: Rules, preset: str | None = None, overrides: Mapping[str, Any] | None = None, board_toml: str | None = None
) -> Setup[Settings]:
    """Lays the overrides on the preset and checks the board, or raises a Refusal that names what is wrong."""
    presets = {each.id: each.settings for each in rules.presets}
    if preset is None:
        preset = rules.default_preset
    if preset not in presets:
        raise _refusal(f"preset: must be one of {', '.join(presets)}, not {preset!r}")
    if board_toml is not None and rules.board_toml is None:
        raise _refusal(f"board_toml: the ruleset {rules.id} does not take a board")
    try:
        settings = rules.settings_type.model_validate_json(to_json({**presets[preset], **(overrides or {})}))
    except ValidationError as error:
        raise invalid(error.errors(), within="settings") from None
    setup = Setup(settings, rules.board_toml if board_toml is None else board_toml)
    rules.board(setup)
    return setup


def check_seat_count(rules: Rules, count: int) -> None:
    least, most = rules.min_players, rules.max_players
    if not least <= count <= most:
        wanted = least if least == most else f"{least} to {most}"
        raise _refusal(f"seats: the ruleset {rules.id} is for {wanted} players, not {count}")


def _refusal(message: str) -> Refusal:
    return Refusal(ErrorCode.INVALID_REQUEST, message)
