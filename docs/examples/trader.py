"""A bot for `classic` that swaps streets to complete its groups, and builds on them. Run: python trader.py LINK"""

import sys

from minipoly_client import Choice, Menu, View, play

RESERVE = 60  # The cash to keep when building, or for the interest on a mortgaged street that comes in a trade.


def groups(view: View) -> list[set[int]]:
    """The positions of each group of streets."""
    found: dict[str | None, set[int]] = {}
    for square in view.board.squares:
        if square.house_cost:
            found.setdefault(square.group, set()).add(square.position)
    return list(found.values())


def held(view: View, seat: int) -> set[int]:
    return {deed.position for deed in view.deeds if deed.owner == seat}


def value(view: View, positions: set[int], cash: int) -> float:
    """Cash and list prices, and for each whole group the rent of as many houses as the cash can build."""
    total = cash + sum(view.board.squares[position].price or 0 for position in positions)
    for group in (group for group in groups(view) if group <= positions):
        for street in (view.board.squares[position] for position in group):
            houses = 1 + max(0, cash + 300) // ((street.house_cost or 1) * len(group))
            total += 2 * street.rents[min(3, houses)]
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
    for rival in (player.seat for player in view.players if player.seat != view.seat):
        shared = [group for group in groups(view) if group & ours and set() < group - ours <= held(view, rival)]
        for take in (group - ours for group in shared):
            for give in (set(), *(group & ours for group in shared if not group & take)):
                args = {"give": [*map(str, give)], "take": [*map(str, take)], "give_cash": paid}
                offers.append((gain(view, rival, give, take, paid), Choice(f"offer:{rival}", args)))
    best, choice = max(offers, key=lambda offer: offer[0], default=(0, None))
    return choice if best > 0 and paid >= RESERVE else None


def trader(view: View, menu: Menu) -> str | Choice:
    if offer := view.offer:  # Its sides are as the proposer sees them.
        give, take = set(offer.take["positions"]), set(offer.give["positions"])
        paid = offer.take["cash"] - offer.give["cash"]
        return "accept" if gain(view, offer.proposer, give, take, paid) > 0 else "decline"
    if menu.kind == "draft":
        return best_offer(view) or "cancel"
    if menu.option("bid") and menu.facts["least"] <= 1.2 * menu.facts["price"]:
        return "bid"
    for option in menu.options:
        if option.id in ("buy", "use_card") or (option.id == "pay_fine" and view.round < 20):
            return option.id
        if option.id.startswith(("build:", "lift:")) and view.player(view.seat).cash - (option.cost or 0) >= RESERVE:
            return option.id
    someone_rolled = any(event["kind"] == "roll" for event in view.events)  # So it makes one offer, not many.
    may_offer = menu.kind == "roll" and menu.option("trade") and someone_rolled
    return "trade" if may_offer and best_offer(view) else menu.default


if __name__ == "__main__":
    end = play(trader, sys.argv[1], name="Trader")
    print(end.result.text if end.result else "")
