"""Reference opponents, written as any bot is: they read the state and the menu alone."""

# As the simulator names them.
NEVER_BUYS = f"{__name__}:never_buys"
BASELINE = f"{__name__}:baseline"

SPARE = 200


def never_buys(state, menu):
    """For the small games, where the default is to roll or to pass."""
    return menu.default


def baseline(state, menu):
    """For `classic`. Buys all it can, bids up to the list price, builds with $200 spare, and leaves jail at once.

    It bids in the smallest steps that the rules allow. Otherwise it takes the default, which declines every offer.
    """
    options = {option.id: option for option in menu.options}
    if "bid" in options:
        return "bid" if options["bid"].cost <= menu.facts["price"] else "pass"
    for eager in ("buy", "use_card", "pay_fine"):
        if eager in options:
            return eager
    for option in menu.options:
        if option.id.startswith("build:") and state.player(menu.seat).cash - option.cost >= SPARE:
            return option.id
    return menu.default
