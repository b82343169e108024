"""The reference opponent for the 40-square game, written as any bot is: it reads the state and the menu alone."""

import re

SPARE = 200


def baseline(state, menu):
    """Buys all it can, bids up to the list price, builds while it has $200 spare, and leaves jail at once.

    It bids in the smallest steps that the rules allow. Otherwise it takes the default, which declines every offer.
    """
    options = {option.id: option for option in menu.options}
    if "bid" in options:
        return "bid" if dollars(options["bid"].label) <= dollars(menu.details[0]) else "pass"
    for eager in ("buy", "use_card", "pay_fine"):
        if eager in options:
            return eager
    for option in menu.options:
        if option.id.startswith("build:") and state.player(menu.seat).cash - dollars(option.label) >= SPARE:
            return option.id
    return menu.default


def dollars(text):
    """The first amount that a text names."""
    return int(re.search(r"\$(\d+)", text)[1])
