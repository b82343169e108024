"""Text-Based Monopoly: ten spaces, two players, one die."""

from minipoly_server.rules.ten.game import Ten

__all__ = ["Ten"]
