"""Opponents for the 40-square game."""

from minipoly_server.computers.classic.computer import autopilot, computer

__all__ = ["autopilot", "computer"]
