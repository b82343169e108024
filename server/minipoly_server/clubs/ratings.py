"""What each game counts for, and the figures that a season's games add up to."""

from functools import cache
from itertools import permutations
from typing import TYPE_CHECKING, ClassVar

import msgspec

from minipoly_server.clubs.club import Club
from minipoly_server.matches.club import ABANDONED_DAYS, ROUNDS_TO_RETURN, Outcome, SeatOutcome
from minipoly_shared.i18n import Text, msg

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

FIRST_RATING = 1000
FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3  # openskill's own scale.
GAMES_UNTIL_CERTAIN = 5
CHARTED_GAMES = 100


def rules() -> list[Text]:
    """What is rated, as every client tells it."""
    return [
        msg(
            "A game is rated if two or more members play in it. Only the order in which they finish counts, "
            "and finishing ahead of a stronger player counts for more."
        ),
        msg(
            "Resigning is a loss, however early. So is walking away: leaving your seat to the computer "
            "for {rounds} rounds or more, and not taking it back.",
            rounds=ROUNDS_TO_RETURN,
        ),
        msg(
            "In a game without a clock, you have also walked away if the host replaces you "
            "after it has waited {days} days for you.",
            days=ABANDONED_DAYS,
        ),
        msg("A computer, a guest, and a seat that the host removed or gave away move nobody's rating."),
        msg("The organiser can strike a game. The ratings are then as if it had never been played."),
        msg(
            "Everyone starts a season at {rating}. A rating with a question mark is uncertain: "
            "it rests on fewer than {games} rated games.",
            rating=FIRST_RATING,
            games=GAMES_UNTIL_CERTAIN,
        ),
    ]


def counted_seats(club: Club, number: int, outcome: Outcome) -> dict[int, SeatOutcome]:
    """The seats for which a game counts, by member. It is rated if there are two or more.

    Two members who met and were merged later count once, in the better place.
    """
    seats: dict[int, SeatOutcome] = {}
    if number not in club.struck and outcome.reason != "stopped":
        for seat in outcome.seats:
            if seat.member and seat.exit != "removed":
                seats.setdefault(club.merged.get(seat.member, seat.member), seat)
    return seats


class Score(msgspec.Struct, array_like=True):
    games: int = 0
    wins: int = 0
    rated_games: int = 0
    mu: float = FIRST_MU
    sigma: float = FIRST_SIGMA

    @property
    def rating(self) -> int:
        return round(FIRST_RATING * self.mu / FIRST_MU)

    @property
    def is_uncertain(self) -> bool:
        return self.rated_games < GAMES_UNTIL_CERTAIN


class Scores(msgspec.Struct):
    """A season's league table."""

    KIND: ClassVar[str] = "scores-1"  # The name that it is stored under. Raise the number if its meaning changes.

    scores: dict[int, Score] = {}

    def of(self, member: int) -> Score:
        return self.scores.get(member) or Score()

    def add(self, seats: dict[int, SeatOutcome]) -> None:
        scores = [self.scores.setdefault(member, Score()) for member in seats]
        for score, seat in zip(scores, seats.values(), strict=True):
            score.games += 1
            score.wins += seat.place == 1 and not seat.exit
        if len(seats) > 1:
            teams = [[_model().rating(score.mu, score.sigma)] for score in scores]
            rated = _model().rate(teams, ranks=[seat.place for seat in seats.values()])
            for score, (rating,) in zip(scores, rated, strict=True):
                score.mu, score.sigma, score.rated_games = rating.mu, rating.sigma, score.rated_games + 1


class Records(Scores):
    """The same, with what members' own pages show. It is far larger, so it is kept apart."""

    KIND: ClassVar[str] = "records-1"

    ratings: dict[int, list[int]] = {}
    rivals: dict[int, dict[int, list[int]]] = {}  # How often each was ahead of, behind and level with each other.

    def add(self, seats: dict[int, SeatOutcome]) -> None:
        super().add(seats)
        for member in seats if len(seats) > 1 else ():
            self.ratings[member] = [*self.ratings.get(member, [FIRST_RATING])[-CHARTED_GAMES:], self.of(member).rating]
        for (member, seat), (rival, other) in permutations(seats.items(), 2):
            counts = self.rivals.setdefault(member, {}).setdefault(rival, [0, 0, 0])
            counts[0 if seat.place < other.place else 1 if seat.place > other.place else 2] += 1


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # Not at start-up: most servers never rate a game.

    return PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)
