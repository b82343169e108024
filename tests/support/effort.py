"""How many examples a slow test tries."""

import os


def examples(count):
    """All of them, or a fifth under `make quick`. The check must hold for the smaller number too, and not by luck."""
    return -(-count // 5) if os.environ.get("FEWER_EXAMPLES") else count


def some_of(cases):
    """All of a slow test's cases, or the first fifth under `make quick`."""
    return list(cases)[: examples(len(cases))]
