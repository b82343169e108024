"""Reference opponents for the small games, written as any bot is."""


def never_buys(state, menu):
    """The safe option is to roll, or to pass."""
    return menu.default
