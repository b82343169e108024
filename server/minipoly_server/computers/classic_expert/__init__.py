"""The `expert` of the 40-square game. It weighs rent against cost, and judges a deal by where it leads.

`odds` says where tokens stop, `returns` what a dollar put into a property earns, and `forecast` plays everyone's
average income forward to see who ends up ahead. `buying`, `estate` and `trading` decide in those terms.
"""

from minipoly_server.computers.classic_expert.expert import classic_expert

__all__ = ["classic_expert"]
