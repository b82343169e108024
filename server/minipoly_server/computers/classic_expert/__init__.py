"""The `expert` of the 40-square game. It weighs rent against cost, and judges a deal by a forecast.

`odds` says how often tokens land on each square, `returns` what a dollar put into a property earns, and `forecast`
plays everyone's average income forward to see who ends up ahead. `buying`, `estate` and `trading` use those to decide.
"""

from minipoly_server.computers.classic_expert.expert import classic_expert

__all__ = ["classic_expert"]
