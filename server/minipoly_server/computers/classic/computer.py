"""The `computer` of the 40-square game: a sensible player with a few rules of thumb, who does not look ahead."""

from minipoly_server.computers.classic import trading
from minipoly_server.computers.classic.appraisal import RIVALRY, added_premium, least_reserve, reserve
from minipoly_server.rules.classic import Classic, offers, trade
from minipoly_server.rules.classic.auction import least_bid
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.table import Auction, Drafting, Offer
from minipoly_server.rules.classic.titles import owned_in_group
from minipoly_shared.menu import Choice, Menu


def computer(game: Classic, menu: Menu) -> Choice:
    """Makes one offer at most, as its turn ends."""
    table = game.table
    match table.interruption:
        case Auction() as auction:
            return _bid(game, auction, menu.seat)
        case Drafting():
            offer = trading.proposal(game, menu.seat) if trade.offers_left(game, menu.seat) else None
            return Choice(f"offer:{offer.partner}", offers.args_for(game, offer)) if offer else Choice("cancel")
        case Offer() as offer:
            return trading.reply(game, offer, menu)
    if table.debts:
        return Choice(_raise_cash(game, menu) or menu.default)
    if table.phase == "buy":
        return Choice(_buy(game, menu))
    if table.phase == "end":
        if not table.this_turn.offers and menu.option("trade") and trading.proposal(game, menu.seat):
            return Choice("trade")
        return Choice(_invest(game, menu) or "end")
    return Choice(_way_out_of_jail(game, menu) if game.player.jailed else "roll")


def autopilot(game: Classic, menu: Menu) -> Choice:
    """Plays a person's seat. It leaves to them all that can wait: building, lifting, trading and the jail's fine.

    A property that is for sale cannot wait, so it buys one, for cash in hand and the list price at most.
    """
    if menu.kind == "auction":
        chosen = computer(game, menu)
        bid = (chosen.args or {}).get("amount", menu.facts["least"])
        return chosen if bid <= menu.facts["price"] else Choice("pass")
    if menu.kind == "debt" and not menu.option("raise_cash"):
        return computer(game, menu)
    return Choice("buy" if menu.option("buy") else menu.default)


def _buy(game: Classic, menu: Menu) -> str:
    """Buys whatever its cash covers, and mortgages other groups for the last street of a group."""
    if menu.option("buy"):
        return "buy"
    place = game.places[game.player.position]
    if place.kind == "street" and owned_in_group(game, place, menu.seat) == len(place.group) - 1:
        spare = [other for other in offered(game, menu, "mortgage") if other.group != place.group]
        if game.player.cash + sum(other.mortgage for other in spare) >= place.price:
            return f"mortgage:{_least_valuable(game, menu.seat, spare).position}"
    return "pass"


def _bid(game: Classic, auction: Auction, seat: int) -> Choice:
    """Goes up to the list price, and beyond it to complete a group or to keep a rival from doing so."""
    place, least = game.places[auction.position], least_bid(game, auction)
    extra = added_premium(game, place, owned_in_group(game, place, seat))
    if auction.leader is not None:
        extra = max(extra, int(RIVALRY * added_premium(game, place, owned_in_group(game, place, auction.leader))))
    cash = game.table.players[seat].cash
    limit = min(place.price + extra // 2, max(cash - least_reserve(game), cash // 2))
    if limit < least:
        return Choice("pass")
    # Jump the bid, so that people need not sit through twenty small ones, but not past the richest rival's cash.
    richest = max((game.table.players[rival].cash for rival in auction.bidders[1:]), default=0)
    jump = min((auction.bid + min(limit, place.price)) // 2, richest)
    jump -= jump % game.layout.step
    return Choice("bid_more", {"amount": jump}) if jump > least else Choice("bid")


def _raise_cash(game: Classic, menu: Menu) -> str | None:
    """Mortgages before it sells a building, and sells where the least rent is lost."""
    if menu.default == "bankrupt":
        return None
    if places := offered(game, menu, "mortgage"):
        return f"mortgage:{_least_valuable(game, menu.seat, places).position}"
    if places := offered(game, menu, "sell"):
        return f"sell:{min(places, key=lambda place: _rent_step(game, place, -1)).position}"
    return None


def _invest(game: Classic, menu: Menu) -> str | None:
    """Spends cash above its reserve: first to lift mortgages in whole groups, then to build, then to lift others."""
    mortgaged, plots = offered(game, menu, "lift"), offered(game, menu, "build")
    if not mortgaged and not plots:
        return None
    spare = game.player.cash - reserve(game, menu.seat)
    mortgaged = [place for place in mortgaged if place.lifting_cost <= spare]
    for place in mortgaged:
        if owned_in_group(game, place, menu.seat) == len(place.group):
            return f"lift:{place.position}"
    if plots := [place for place in plots if place.house_cost <= spare]:
        return f"build:{max(plots, key=lambda place: _rent_step(game, place, +1)).position}"
    return f"lift:{mortgaged[0].position}" if mortgaged else None


def _way_out_of_jail(game: Classic, menu: Menu) -> str:
    """Leaves at once while rivals' rents are low. Once they are high it only rolls, since jail is cheaper."""
    if reserve(game, menu.seat) > least_reserve(game):
        return "roll"
    if menu.option("use_card"):
        return "use_card"
    return "pay_fine" if game.player.cash >= game.layout.jail.charge + least_reserve(game) else "roll"


def offered(game: Classic, menu: Menu, action: str) -> list[Place]:
    """The properties for which the menu offers an action."""
    prefix = f"{action}:"
    return [game.places[int(option.id[len(prefix) :])] for option in menu.options if option.id.startswith(prefix)]


def _least_valuable(game: Classic, seat: int, places: list[Place]) -> Place:
    return min(places, key=lambda place: (owned_in_group(game, place, seat) / len(place.group), place.price))


def _rent_step(game: Classic, place: Place, step: int) -> float:
    """The change in rent from one building more (`step` +1) or fewer (-1), per dollar of its cost."""
    level = game.table.titles[place.position].level
    return abs(place.rents[level + step] - place.rents[level]) / place.house_cost
