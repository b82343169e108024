"""The `expert` of `ten` and `mini`. It takes the option that leaves it the best chance of winning.

`chain` forecasts a player's cash as a random `walk`, `race` turns both players' walks into a chance of winning, and
`ten` and `mini` build those models from their game.
"""

from minipoly_server.computers.small.mini import mini_expert
from minipoly_server.computers.small.ten import ten_expert

__all__ = ["mini_expert", "ten_expert"]
