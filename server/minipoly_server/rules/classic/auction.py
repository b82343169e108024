"""Auctions: bids go round the table, and whoever drops out stays out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.table import Auction, Title
from minipoly_server.rules.classic.titles import holders
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Args, IntegerField, Menu, Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

LEAST_RISE = 10


def begin(game: Classic, place: Place) -> None:
    """The player whose turn it is speaks first."""
    seats = sorted((player.seat for player in game.still_in()), key=lambda seat: seat < game.table.turn)
    game.tell("auction", game.table.players[seats[0]], f"{place.name} is up for auction.")
    game.table.interruption = auction = Auction(place.position, seats)
    _call_next_bidder(game, auction)


def least_bid(auction: Auction) -> int:
    """A bid rises by at least $10 or a tenth, whichever is more."""
    return auction.bid + max(LEAST_RISE, (auction.bid + 9) // 10)


def menu(game: Classic, auction: Auction) -> Menu:
    players, place, least = game.table.players, game.places[auction.position], least_bid(auction)
    bidder = players[auction.bidders[0]]
    standing = "no bid yet" if auction.leader is None else f"{players[auction.leader].name} bids ${auction.bid}"
    options = [Option("bid", f"Bid ${least}"), Option("pass", "Drop out")]
    if bidder.cash > least:
        label = "Your bid in dollars"
        amount = IntegerField(name="amount", label=label, default=least, min=least, max=bidder.cash)
        options.append(Option("bid_more", f"Bid more, up to ${bidder.cash}", fields=[amount]))
    return Menu(
        seat=bidder.seat,
        prompt=f"Auction of {place.name}: {standing}",
        details=[
            f"List price ${place.price}. {rent_range(place)}.",
            holders(game, place),
            f"Still bidding: {', '.join(players[seat].name for seat in auction.bidders)}. You have ${bidder.cash}.",
        ],
        default="pass",
        options=options,
    )


def answer(game: Classic, auction: Auction, option: str, args: Args) -> None:
    bidder = game.table.players[auction.bidders.pop(0)]
    if option == "pass":
        game.tell("drop_out", bidder, f"{bidder.name} drops out.")
    else:
        auction.bid, auction.leader = args.get("amount", least_bid(auction)), bidder.seat
        auction.bidders.append(bidder.seat)
        game.tell("bid", bidder, f"{bidder.name} bids ${auction.bid}.")
    _call_next_bidder(game, auction)


def go_on_without(game: Classic, auction: Auction, leaver: Player) -> None:
    """An auction starts again if its leader goes out of the game."""
    if auction.leader == leaver.seat:
        begin(game, game.places[auction.position])
    elif leaver.seat in auction.bidders:
        auction.bidders.remove(leaver.seat)
        _call_next_bidder(game, auction)


def _call_next_bidder(game: Classic, auction: Auction) -> None:
    """Skips whoever cannot afford a bid, and closes the auction when nobody is left to outbid the leader."""
    least, place = least_bid(auction), game.places[auction.position]
    while auction.bidders and auction.bidders[0] != auction.leader:
        bidder = game.table.players[auction.bidders[0]]
        if bidder.cash >= least:
            return
        game.tell("drop_out", bidder, f"{bidder.name} cannot afford to bid ${least}.")
        auction.bidders.pop(0)
    game.table.interruption = None
    if auction.leader is None:
        game.tell("no_sale", game.player, f"Nobody bids, so {place.name} stays with the bank.")
    else:
        game.table.titles[place.position] = Title(auction.leader)
        game.pay(game.table.players[auction.leader], BANK, auction.bid, "auction", f"{place.name} at auction")
