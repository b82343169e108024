"""A club's usual game: a description for people, and the request that makes one."""

from typing import Any

from minipoly_server.matches import create, house_rules
from minipoly_server.matches.stored import GameConfig, read_config
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.clubs import UsualGame
from minipoly_shared.games import NewGame

FIRST = NewGame(ruleset="classic", settings={"live": True})


def at_first() -> tuple[UsualGame, dict[str, Any]]:
    return like(read_config(create.new_game(FIRST, now=0).config))


def like(config: GameConfig) -> tuple[UsualGame, dict[str, Any]]:
    """That game's rules, board and clocks, at a hosted table with a seat for everyone who may come."""
    rules = RULESETS[config.ruleset]
    summary = house_rules.summary(rules, config.settings, config.board_toml, config.turn_seconds, config.minutes)
    request = {
        "ruleset": config.ruleset,
        "settings": config.settings,
        "board_toml": config.board_toml,
        "turn_seconds": config.turn_seconds,
        "minutes": config.minutes,
        "computer_delay": config.computer_delay,
        "seats": ["human"] * rules.max_players,
        "hosted": True,
        "order": "random",
    }
    return UsualGame(config.ruleset, summary.english, summary.i18n), request
