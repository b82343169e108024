from math import sqrt

from tests.support.effort import examples
from tests.support.landing import PUBLISHED, gaps, landing_percentages

ROLLS = examples(100_000)


def test_rolls_end_on_each_square_as_often_as_the_published_table_says():
    four_standard_errors = [4 * sqrt(percent * (100 - percent) / ROLLS) for percent in PUBLISHED]
    found = gaps(landing_percentages(ROLLS, seed=1))
    assert [square for square, gap in enumerate(found) if gap > four_standard_errors[square]] == []
