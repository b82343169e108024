"""The 40-square game, for two to eight. Read `turn` first: each other module is one noun of the rulebook."""

from minipoly_server.rules.classic.game import Classic

__all__ = ["Classic"]
