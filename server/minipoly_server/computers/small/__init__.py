"""The `expert` of the two small games. It takes the option that leaves it the best chance of winning.

`circuit` forecasts a token's money as a `walk`, `race` turns both players' walks into a chance of winning, and
`ten` and `mini` describe their game in those terms.
"""

from minipoly_server.computers.small.mini import mini_expert
from minipoly_server.computers.small.ten import ten_expert

__all__ = ["mini_expert", "ten_expert"]
