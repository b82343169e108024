"""How many examples a slow test tries."""

import os


def examples(count):
    """All of them, or a fifth under `make quick`. Only for tests in which every example must pass, never for a rate."""
    return -(-count // 5) if os.environ.get("FEWER_EXAMPLES") else count


def some_of(cases):
    """All of a slow test's cases, or the first fifth under `make quick`."""
    return list(cases)[: examples(len(cases))]
