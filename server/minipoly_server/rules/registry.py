"""The rulesets on offer, and how a request for one becomes a complete setup."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from pydantic import ValidationError
from pydantic_core import to_json

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.game import Game
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.ten import Ten
from minipoly_shared.errors import Refusal, invalid, invalid_field
from minipoly_shared.games import Ruleset
from minipoly_shared.i18n import joined, msg

AnyGame: TypeAlias = Game[Any, Any]
Rules: TypeAlias = type[AnyGame]

_ALL: list[Rules] = [Ten, Mini, Classic]
RULESETS = {rules.id: rules for rules in _ALL}


def find_rules(ruleset: str) -> Rules:
    if ruleset not in RULESETS:
        raise _not_one_of("ruleset", RULESETS, ruleset)
    return RULESETS[ruleset]


def describe(rules: Rules) -> Ruleset:
    return Ruleset(
        id=rules.id,
        title=rules.title,
        rules=rules.help.english,
        rules_i18n=rules.help.i18n,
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
    """Applies the board's settings and then the overrides to the preset, or raises a Refusal that names the mistake."""
    presets = {each.id: each.settings for each in rules.presets}
    if preset is None:
        preset = rules.default_preset
    if preset not in presets:
        raise _not_one_of("preset", presets, preset)
    if board_toml is not None and rules.board_toml is None:
        raise invalid_field("board_toml", msg("This game does not take a board file."))
    from_board = {} if board_toml is None else rules.settings_in(board_toml)
    try:
        settings = rules.settings_type.model_validate_json(
            to_json({**presets[preset], **from_board, **(overrides or {})})
        )
    except ValidationError as error:
        raise invalid(error.errors(), within="settings") from None
    setup = Setup(settings, rules.board_toml if board_toml is None else board_toml)
    rules.board(setup)
    return setup


def check_seat_count(rules: Rules, count: int) -> None:
    least, most = rules.min_players, rules.max_players
    if least <= count <= most:
        return
    if least == most:
        raise invalid_field("seats", msg("This game is for {wanted} players, not {given}.", wanted=least, given=count))
    cause = msg("This game is for {least} to {most} players, not {given}.", least=least, most=most, given=count)
    raise invalid_field("seats", cause)


def _not_one_of(field: str, allowed: Iterable[str], given: str) -> Refusal:
    cause = msg("This must be one of {allowed}, not {given}.", allowed=joined(allowed, "commas"), given=repr(given))
    return invalid_field(field, cause)
