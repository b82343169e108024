"""Bidding all at once in a live game, and closing an auction whose countdown has run out."""

from collections.abc import Iterator

from minipoly_server.rules.classic import auction
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Auction
from minipoly_server.rules.controls import Hindrance, Move, RuleEntry, make_control
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import msg

_LEADING = msg("Yours is the highest bid.")
_DROPPED_OUT = msg("You are out of this auction.")


def subjects(sale: Auction) -> tuple[str, str]:
    """Names the auction, and its latest bid."""
    return f"auction {sale.position}", f"auction {sale.position} at {sale.bid}"


def controls(game: Position, player: Player, sale: Auction) -> Iterator[RuleEntry]:
    if player.seat == sale.leader or player.seat not in sale.bidders:
        reason = _LEADING if player.seat == sale.leader else _DROPPED_OUT
        yield from (Hindrance("bid", reason), Hindrance("drop_out", reason))
    else:
        yield from _bidders_controls(game, player, sale)
    if sale.leader is not None and all(game.uses_controls(seat) for seat in sale.bidders if seat != sale.leader):
        close = make_control("close_auction", msg("Close the auction"), urgent=True, automatic=True)
        yield Move(close, lambda game, player, args: auction.close(game, sale), subjects(sale)[1], after_countdown=True)


def _bidders_controls(game: Position, player: Player, sale: Auction) -> Iterator[RuleEntry]:
    """They are not urgent for the one who has the menu, which offers the same."""
    (this_auction, latest_bid), least = subjects(sale), auction.least_bid(game, sale)
    place, urgent = game.places[sale.position], player.seat != sale.bidders[0]
    if player.cash >= least:
        bid = make_control(
            "bid",
            msg("Bid {bid} or more for {square}", bid=game.money(least), square=place),
            fields=[auction.amount_field(game, sale, player)],
            urgent=urgent,
            shortcut="b",
            position=place.position,
            cost=least,
        )
        yield Move(bid, lambda game, player, args: auction.bid(game, sale, player, args["amount"]), latest_bid)
    else:
        reason = msg("To bid {bid}, raise the cash first.", bid=game.money(least))
        yield from (Hindrance("bid", reason), reason)
    drop_out = make_control("drop_out", msg("Drop out"), urgent=urgent, shortcut="d", position=place.position)
    yield Move(drop_out, lambda game, player, args: auction.drop_out(game, sale, player), this_auction)
