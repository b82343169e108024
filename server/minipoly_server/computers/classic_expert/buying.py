"""Buying from the bank, at the list price or at auction."""

from minipoly_server.computers.classic_expert import estate
from minipoly_server.computers.classic_expert.forecast import HORIZON, Forecast, rounds_left
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.auction import least_bid
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.table import Auction
from minipoly_server.rules.classic.titles import owned_in_group
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Choice

GOING_RATE = 1.2  # Times the list price: enough to outbid someone who stops at that price.


def buy(game: Classic) -> str:
    """Mortgages to buy if it must. Passes if it would win the auction for less, because every rival is short."""
    player, place = game.player, game.places[game.player.position]
    rivals = [other for other in game.still_in() if other is not player] if game.settings.auctions else []
    price = min(place.price, _unbeatable(game, max(rival.cash for rival in rivals))) if rivals else place.price
    spare = estate.collateral(game, player.seat, [place.position])
    if player.cash + sum(other.mortgage for other in spare) < price or not _wants(game, player, place, price, rivals):
        return "pass"
    if player.cash < price:
        return estate.mortgage_one(game, spare)
    return "buy" if price == place.price else "pass"


def bid(game: Classic, auction: Auction) -> Choice:
    """Opens at half the list price. Then jumps to a bid that nobody can top within that price and their cash."""
    player, *others = (game.table.players[seat] for seat in auction.bidders)
    place, least = game.places[auction.position], least_bid(game, auction)
    if player.cash < least:
        return Choice("pass")
    rivals = [other for other in others if other.cash >= auction.bid]
    closing = _unbeatable(game, min(place.price, max((rival.cash for rival in rivals), default=0)))
    jump = min(player.cash, closing if auction.bid else min(closing, place.price // 2))
    if jump > least and _wants(game, player, place, jump, rivals):
        return Choice("bid_more", {"amount": jump})
    return Choice("bid" if _wants(game, player, place, least, rivals) else "pass")


def _wants(game: Classic, player: Player, place: Place, price: int, rivals: list[Player]) -> bool:
    """Whether to pay this price, rather than let the rival who is likeliest to buy pay it.

    Properties go on earning after the forecast ends. So in a long game, until someone has a whole group, any property
    is worth GOING_RATE times its price. Only one in a group that a bidder already owns part of is ever worth more.
    """
    if price > GOING_RATE * place.price:
        if not any(owned_in_group(game, place, bidder.seat) for bidder in (player, *rivals)):
            return False
    elif rounds_left(game) > HORIZON and not estate.anyone_can_build(game):
        return True
    seat = player.seat
    mine = Forecast(game, {place.position: seat}).leads({seat: price}, seat)
    if not rivals:
        return mine >= Forecast(game, {}).leads({}, seat)
    rival = max(rivals, key=lambda rival: (rival.cash >= price, owned_in_group(game, place, rival.seat), rival.cash))
    return mine >= Forecast(game, {place.position: rival.seat}).leads({rival.seat: min(price, rival.cash)}, seat)


def _unbeatable(game: Classic, most: int) -> int:
    """The lowest bid that cannot be topped by someone who can go up to `most`."""
    step = game.layout.step
    return max(step, min(most - step, most * 10 // 11) + 1)
