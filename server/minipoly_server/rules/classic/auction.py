"""Auctions: bids go round the table, and whoever drops out stays out."""

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Auction, Title
from minipoly_server.rules.classic.titles import holders
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import integer_field, make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.events import Facts
from minipoly_shared.i18n import joined, money, msg
from minipoly_shared.menu import Args, Menu, Option

LEAST_RISE = 10


def begin(game: Position, place: Place) -> None:
    """The player whose turn it is bids first."""
    seats = sorted((player.seat for player in game.still_in()), key=lambda seat: seat < game.table.turn)
    first = game.table.players[seats[0]]
    game.tell("auction", "{square} is up for auction.", first, {"position": place.position}, square=place)
    game.table.interruption = auction = Auction(place.position, seats)
    _call_next_bidder(game, auction)


def least_bid(auction: Auction) -> int:
    """A bid rises by at least LEAST_RISE or a tenth, whichever is more."""
    return auction.bid + max(LEAST_RISE, (auction.bid + 9) // 10)


def menu(game: Position, auction: Auction) -> Menu:
    players, place = game.table.players, game.places[auction.position]
    bidder = players[auction.bidders[0]]
    if auction.leader is None:
        prompt = msg("Auction of {square}: no bid yet", square=place)
    else:
        leader, bid = players[auction.leader], money(auction.bid)
        prompt = msg("Auction of {square}: {leader} bids {bid}", square=place, leader=leader, bid=bid)
    bidders = joined((players[seat] for seat in auction.bidders), "commas")
    return make_menu(
        "auction",
        bidder,
        prompt,
        _options(auction, bidder),
        default="pass",
        details=[
            msg("List price {price}. {rents}.", price=money(place.price), rents=rent_range(place)),
            holders(game, place),
            msg("Still bidding: {bidders}. You have {cash}.", bidders=bidders, cash=money(bidder.cash)),
        ],
        waiting=msg("{auction}. {player} is next.", auction=prompt, player=bidder),
        facts={"position": place.position, "price": place.price, "bid": auction.bid, "leader": auction.leader},
    )


def _options(auction: Auction, bidder: Player) -> list[Option]:
    least, position = least_bid(auction), auction.position
    options = [
        make_option("bid", msg("Bid {bid}", bid=money(least)), position=position, cost=least),
        make_option("pass", msg("Drop out"), position=position),
    ]
    if bidder.cash > least:
        amount = integer_field("amount", msg("Your bid in dollars"), default=least, least=least, most=bidder.cash)
        label = msg("Bid more, up to {cash}", cash=money(bidder.cash))
        options.append(make_option("bid_more", label, fields=[amount], position=position))
    return options


def answer(game: Position, auction: Auction, option: str, args: Args) -> None:
    bidder = game.table.players[auction.bidders.pop(0)]
    if option == "pass":
        game.tell("drop_out", "{player} drops out.", bidder, {"position": auction.position})
    else:
        auction.bid, auction.leader = args.get("amount", least_bid(auction)), bidder.seat
        auction.bidders.append(bidder.seat)
        facts: Facts = {"position": auction.position, "amount": auction.bid}
        game.tell("bid", "{player} bids {bid}.", bidder, facts, bid=money(auction.bid))
    _call_next_bidder(game, auction)


def go_on_without(game: Position, auction: Auction, leaver: Player) -> None:
    """An auction starts again if its leader goes out of the game."""
    if auction.leader == leaver.seat:
        begin(game, game.places[auction.position])
    elif leaver.seat in auction.bidders:
        auction.bidders.remove(leaver.seat)
        _call_next_bidder(game, auction)


def _call_next_bidder(game: Position, auction: Auction) -> None:
    """Skips whoever cannot afford a bid, and closes the auction when nobody is left to outbid the leader."""
    least, place = least_bid(auction), game.places[auction.position]
    facts: Facts = {"position": place.position}
    while auction.bidders and auction.bidders[0] != auction.leader:
        bidder = game.table.players[auction.bidders[0]]
        if bidder.cash >= least:
            return
        game.tell("drop_out", "{player} cannot afford to bid {bid}.", bidder, facts, bid=money(least))
        auction.bidders.pop(0)
    game.table.interruption = None
    if auction.leader is None:
        game.tell("no_sale", "Nobody bids, so {square} stays with the bank.", game.player, facts, square=place)
    else:
        game.table.titles[place.position] = Title(auction.leader)
        what = msg("{square} at auction", square=place)
        game.pay(game.table.players[auction.leader], BANK, auction.bid, "auction", what, facts)
