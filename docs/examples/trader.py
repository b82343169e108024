"""A bot for `classic` that swaps streets to complete its groups, and builds on them. Run: python trader.py LINK"""

import sys

from minipoly_client import Choice, Menu, Square, View, play

RESERVE = 60  # The cash to keep when building.


def group_of(view: View, position: int) -> list[Square]:
    """Empty for a railroad or a utility."""
    group = view.board.squares[position].group
    return [square for square in view.board.squares if square.house_cost and square.group == group]


def held(view: View, seat: int) -> set[int]:
    return {deed.position for deed in view.deeds if deed.owner == seat}


def value(view: View, positions: set[int], cash: int) -> float:
    """Cash and list prices, and for each whole group the rent of as many houses as the cash can build."""
    total = cash + sum(view.board.squares[position].price or 0 for position in positions)
    for position in positions:
        square, group = view.board.squares[position], group_of(view, position)
        if square.house_cost and all(each.position in positions for each in group):
            total += 2 * square.rents[min(3, 1 + max(0, cash + 300) // (square.house_cost * len(group)))]
    return total


def gain(view: View, partner: int, give: set[int], take: set[int], paid: int) -> float:
    """How much a trade adds to our lead over the partner."""
    ours, theirs = held(view, view.seat), held(view, partner)
    cash, their_cash = view.player(view.seat).cash, view.player(partner).cash
    before = value(view, ours, cash) - value(view, theirs, their_cash)
    return value(view, ours - give | take, cash - paid) - value(view, theirs - take | give, their_cash + paid) - before


def best_offer(view: View) -> Choice | None:
    """Half our cash, and perhaps our part of another group, for the streets that complete one of ours."""
    ours, paid, offers = held(view, view.seat), view.player(view.seat).cash // 2, []
    groups = [{each.position for each in group_of(view, position)} for position in sorted(ours)]
    for rival in (player.seat for player in view.players if player.seat != view.seat):
        shared = [group for group in groups if group - ours and group - ours <= held(view, rival)]
        for take in (group - ours for group in shared):
            for give in (set(), *(group & ours for group in shared if not group & take)):
                args = {"give": [*map(str, give)], "take": [*map(str, take)], "give_cash": paid}
                offers.append((gain(view, rival, give, take, paid), Choice(f"offer:{rival}", args)))
    best, choice = max(offers, key=lambda offer: offer[0], default=(0, None))
    return choice if best > 0 and paid else None


def trader(view: View, menu: Menu) -> str | Choice:
    cash = view.player(view.seat).cash
    if offer := view.offer:  # Its sides are as the proposer sees them.
        sides = set(offer.take["positions"]), set(offer.give["positions"])
        return (
            "accept" if gain(view, offer.proposer, *sides, offer.take["cash"] - offer.give["cash"]) > 0 else "decline"
        )
    if menu.kind == "draft":
        return best_offer(view) or "cancel"
    if menu.option("bid") and menu.facts["least"] <= 1.2 * menu.facts["price"]:
        return "bid"
    for option in menu.options:
        if option.id in ("buy", "use_card") or (option.id == "pay_fine" and view.round < 20):
            return option.id
        if option.id.startswith(("build:", "lift:")) and cash - (option.cost or 0) >= RESERVE:
            return option.id
    turn_begins = any(event["kind"] == "roll" for event in view.events)  # So it makes one offer, not many.
    return (
        "trade" if menu.option("trade") and turn_begins and menu.kind == "roll" and best_offer(view) else menu.default
    )


if __name__ == "__main__":
    end = play(trader, sys.argv[1], name="Trader")
    print(end.result.text if end.result else "")
