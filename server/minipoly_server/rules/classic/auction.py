"""Auctions: bids go round the table or, in a live game, come all at once. Whoever drops out stays out."""

from minipoly_server.rules.classic import buildings, mortgages, titles
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Auction, Title
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import integer_field, make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.events import Facts
from minipoly_shared.i18n import DOLLARS, joined, msg
from minipoly_shared.menu import Args, IntegerField, Menu, Option


def begin(game: Position, place: Place) -> None:
    """The player whose turn it is bids first."""
    seats = sorted((player.seat for player in game.still_in()), key=lambda seat: seat < game.table.turn)
    first = game.table.players[seats[0]]
    game.tell("auction", "{square} is up for auction.", first, {"position": place.position}, square=place)
    game.table.interruption = auction = Auction(place.position, seats)
    _call_next_bidder(game, auction)


def least_bid(game: Position, auction: Auction) -> int:
    """A bid rises by at least the board's step or a tenth, whichever is more."""
    return auction.bid + max(game.layout.step, (auction.bid + 9) // 10)


def leading_bid(game: Position, player: Player) -> int:
    """The cash that a player must keep, because they lead an auction."""
    auction = game.table.interruption
    return auction.bid if isinstance(auction, Auction) and auction.leader == player.seat else 0


def menu(game: Position, auction: Auction) -> Menu:
    players, place = game.table.players, game.places[auction.position]
    bidder = players[auction.bidders[0]]
    if auction.leader is None:
        prompt = msg("Auction of {square}: no bid yet", square=place)
    else:
        leader, bid = players[auction.leader], game.money(auction.bid)
        prompt = msg("Auction of {square}: {leader} bids {bid}", square=place, leader=leader, bid=bid)
    bidders = joined((players[seat] for seat in auction.bidders), "commas")
    if game.settings.live:
        waiting = msg("{auction}. Still bidding: {bidders}.", auction=prompt, bidders=bidders)
    else:
        waiting = msg("{auction}. {player} is next.", auction=prompt, player=bidder)
    facts: dict[str, object] = {
        "position": place.position,
        "price": place.price,
        "bid": auction.bid,
        "leader": auction.leader,
    }
    return make_menu(
        "auction",
        bidder,
        prompt,
        _options(game, auction, bidder),
        default="pass",
        details=[
            msg("List price {price}. {rents}.", price=game.money(place.price), rents=rent_range(place)),
            titles.holders(game, place),
            msg("Still bidding: {bidders}. You have {cash}.", bidders=bidders, cash=game.money(bidder.cash)),
        ],
        waiting=waiting,
        facts=facts | {"least": least_bid(game, auction), "bidders": sorted(auction.bidders)},
    )


def amount_field(game: Position, auction: Auction, bidder: Player) -> IntegerField:
    least = least_bid(game, auction)
    label = msg("Your bid in dollars") if game.currency == DOLLARS else msg("Your bid")
    return integer_field("amount", label, default=least, least=least, most=bidder.cash)


def _options(game: Position, auction: Auction, bidder: Player) -> list[Option]:
    least, position = least_bid(game, auction), auction.position
    leave = make_option("pass", msg("Drop out"), position=position)
    if bidder.cash < least:  # Only in a live game is such a bidder still in.
        held = titles.held_by(game, bidder.seat)
        return [leave, *mortgages.mortgage_options(game, held), *buildings.sell_options(game, held)]
    options = [make_option("bid", msg("Bid {bid}", bid=game.money(least)), position=position, cost=least), leave]
    if bidder.cash > least:
        label = msg("Bid more, up to {cash}", cash=game.money(bidder.cash))
        options.append(make_option("bid_more", label, fields=[amount_field(game, auction, bidder)], position=position))
    return options


def answer(game: Position, auction: Auction, option: str, args: Args) -> None:
    bidder = game.table.players[auction.bidders[0]]
    if option == "pass":
        drop_out(game, auction, bidder)
    else:
        bid(game, auction, bidder, args.get("amount", least_bid(game, auction)))


def bid(game: Position, auction: Auction, bidder: Player, amount: int) -> None:
    auction.bid, auction.leader = amount, bidder.seat
    auction.bidders.remove(bidder.seat)
    auction.bidders.append(bidder.seat)
    game.tell(
        "bid", "{player} bids {bid}.", bidder, {"position": auction.position, "amount": amount}, bid=game.money(amount)
    )
    _call_next_bidder(game, auction)


def drop_out(game: Position, auction: Auction, bidder: Player) -> None:
    auction.bidders.remove(bidder.seat)
    game.tell("drop_out", "{player} drops out.", bidder, {"position": auction.position})
    _call_next_bidder(game, auction)


def close(game: Position, auction: Auction) -> None:
    """The leader buys the property."""
    place = game.places[auction.position]
    facts: Facts = {"position": place.position}
    game.table.interruption = None
    if auction.leader is None:
        game.tell("no_sale", "Nobody bids, so {square} stays with the bank.", game.player, facts, square=place)
        return
    winner = game.table.players[auction.leader]
    game.table.titles[place.position] = Title(winner.seat)
    game.pay(winner, BANK, auction.bid, "auction", msg("{square} at auction", square=place), facts)
    game.give_a_moment(winner)


def go_on_without(game: Position, auction: Auction, leaver: Player) -> None:
    """An auction starts again if its leader goes out of the game."""
    if auction.leader == leaver.seat:
        begin(game, game.places[auction.position])
    elif leaver.seat in auction.bidders:
        auction.bidders.remove(leaver.seat)
        _call_next_bidder(game, auction)


def _call_next_bidder(game: Position, auction: Auction) -> None:
    """Drops whoever cannot afford a bid, and closes the auction when nobody is left to outbid the leader.

    In a live game the menu goes first to seats without controls, which have no other way to bid.
    """
    least, live = least_bid(game, auction), game.settings.live
    if live:
        auction.bidders.sort(key=lambda seat: (seat == auction.leader, game.uses_controls(seat)))
    for bidder in [game.table.players[seat] for seat in auction.bidders if seat != auction.leader]:
        if (titles.raisable(game, bidder) if live and game.uses_controls(bidder.seat) else bidder.cash) < least:
            facts: Facts = {"position": auction.position}
            game.tell("drop_out", "{player} cannot afford to bid {bid}.", bidder, facts, bid=game.money(least))
            auction.bidders.remove(bidder.seat)
        elif not live:
            return
    if auction.bidders in ([], [auction.leader]):
        close(game, auction)
