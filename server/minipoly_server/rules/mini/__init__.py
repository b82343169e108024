"""Mini Monopoly: fourteen squares, two players, a race past the cash limit."""

from minipoly_server.rules.mini.game import Mini

__all__ = ["Mini"]
