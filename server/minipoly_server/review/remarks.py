"""Builds the review's sentences as the wire has them."""

from minipoly_shared.i18n import Text
from minipoly_shared.messages import Update
from minipoly_shared.review import Remark

DECIMALS = 4
NOISE = 0.05  # The chances are checked to within this much, so a smaller difference goes unmentioned.


def remark(update: Update, seat: int, text: Text, **chances: float) -> Remark:
    """The keywords are a Remark's `before`, `after` or `worth`."""
    rounded = {name: round(chance, DECIMALS) for name, chance in chances.items()}
    return Remark(
        seq=update.seq, round=update.state.round, seat=seat, text=text.english, text_i18n=text.i18n, **rounded
    )
