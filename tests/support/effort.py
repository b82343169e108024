"""How many examples a slow test tries."""

import os


def examples(count, one_in=5):
    """All of them, or one in so many under `make quick`. The check must hold for the fewer too, and not by luck."""
    return -(-count // one_in) if os.environ.get("FEWER_EXAMPLES") else count


def some_of(cases):
    """All of a slow test's cases, or the first fifth under `make quick`."""
    return list(cases)[: examples(len(cases))]
