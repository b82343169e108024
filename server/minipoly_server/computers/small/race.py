"""The chance of winning a two-player game, if nothing more were bought.

The game goes to whoever first reaches the target or outlasts the other, and failing that to the richer at the
round limit. Each player's cash is taken as a random walk.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minipoly_server.computers.small.chain import Chain
from minipoly_server.computers.small.walk import Walk

# Future rounds are sampled at geometric intervals with one of these factors, so at most 60 samples reach round 10,000.
# The risk of bankruptcy grows slowly, but a race to a cash target is settled within a few turns, and needs FINE.
COARSE, FINE = 2, 1.15
NEGLIGIBLE = 1e-6


class Holding(NamedTuple):
    place: int
    price: int
    rent: float
    resale: int = 0  # What it raises toward a debt: 0 if it is never sold.


class Standing(NamedTuple):
    """Where a player is, and what they have, between turns."""

    place_in_round: tuple[bool, int]
    place: int
    cash: int
    holdings: Sequence[Holding]


@dataclass(frozen=True, slots=True)
class Race:
    chain: Chain
    target: int | None
    rounds_left: int  # After this one.

    def chance(self, me: Standing, rival: Standing) -> float:
        """The chance that `me`, whose turn has just ended, wins."""
        my_turns, their_turns = self.rounds_left, self.rounds_left + (rival.place_in_round > me.place_in_round)
        mine = Walk(me.cash).plus(self.chain.from_bank(me.place, my_turns))
        theirs = Walk(rival.cash).plus(self.chain.from_bank(rival.place, their_turns))

        def my_net_rent(my_rents: Mapping[int, float], their_rents: Mapping[int, float]) -> Walk:
            earned = self.chain.rent_paid(rival.place, their_turns, my_rents)
            paid = self.chain.rent_paid(me.place, my_turns, their_rents)
            return earned.minus(paid).plus(Walk(earned.drift * (their_turns - my_turns)))

        rent = my_net_rent(*({each.place: each.rent for each in standing.holdings} for standing in (me, rival)))
        my_rents, my_worth = self._after_forced_sales(me, mine.plus(rent))
        their_rents, their_worth = self._after_forced_sales(rival, theirs.minus(rent))
        rent = my_net_rent(my_rents, their_rents)

        won, undecided = self._before_the_limit(
            mine.plus(rent), _bankruptcy_line(me), theirs.minus(rent), _bankruptcy_line(rival)
        )
        rent_in_the_lead = Walk(2 * rent.start, 2 * rent.drift, 4 * rent.variance)  # One's gain is the other's loss.
        lead = mine.minus(theirs).plus(rent_in_the_lead)
        to_make_up = their_worth - my_worth + theirs.drift * (their_turns - my_turns)
        return won + undecided * lead.ends_above(to_make_up, (my_turns + their_turns) / 2)

    def _after_forced_sales(self, standing: Standing, cash: Walk) -> tuple[dict[int, float], float]:
        """The rents and the worth to expect of properties that are sold, cheapest first, when the cash runs out."""
        rents, worth, raised = {}, 0.0, 0
        for holding in sorted(standing.holdings, key=lambda each: each.resale):
            kept = cash.stays_above(-raised, self.rounds_left / 2) if holding.resale else 1
            rents[holding.place] = kept * holding.rent
            worth += kept * holding.price + (1 - kept) * holding.resale
            raised += holding.resale
        return rents, worth

    def _before_the_limit(self, mine: Walk, my_line: int, theirs: Walk, their_line: int) -> tuple[float, float]:
        """The chance of winning before the round limit, and that of neither player doing so."""
        won, not_won, not_lost, turns = 0.0, 1.0, 1.0, 0
        while turns < self.rounds_left and not_won * not_lost > NEGLIGIBLE:
            turns = min(math.ceil(turns * (FINE if self.target else COARSE)) or 1, self.rounds_left)
            still_not_won, still_not_lost = theirs.stays_above(their_line, turns), mine.stays_above(my_line, turns)
            if self.target is not None:
                still_not_won *= mine.stays_below(self.target, turns)
                still_not_lost *= theirs.stays_below(self.target, turns)
            won += (not_won - still_not_won) * (not_lost + still_not_lost) / 2
            not_won, not_lost = still_not_won, still_not_lost
        return won, not_won * not_lost


def _bankruptcy_line(standing: Standing) -> int:
    """The balance below which a player is bankrupt, even after selling everything."""
    return -sum(holding.resale for holding in standing.holdings)
