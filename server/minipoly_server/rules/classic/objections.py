"""Why an offer cannot be made or accepted. It is checked at both moments, since play may go on between them."""

from minipoly_server.rules.classic import auction, debts, mortgages, titles
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_shared.i18n import Text, msg


def missing(game: Position, offer: Offer) -> Text | None:
    """What either side no longer has, or may no longer trade."""
    table = game.table
    for side in (offer, offer.reversed()):
        player = table.players[side.proposer]
        if player.out:
            return msg("{player} is out of the game.", player=player)
        if player.cash < side.give.cash:
            return msg("{player} has only {cash}.", player=player, cash=game.money(player.cash))
        if not set(side.give.cards) <= set(table.jail_cards.get(player.seat, ())):
            return msg("{player} no longer has the jail card.", player=player)
        tradable = titles.unimproved(game, titles.held_by(game, player.seat)) if side.give.properties else []
        for position in side.give.properties:
            if game.places[position] not in tradable:
                return msg("{player} can no longer trade {square}.", player=player, square=game.places[position])
    return None


def objection(game: Position, offer: Offer) -> Text | None:
    """Why the rules refuse this offer, or None. It assumes that nothing is `missing`."""
    if offer.give == offer.take == Bundle():
        return msg("An offer must give or ask for something.")
    for side in (offer, offer.reversed()):
        if cause := _insolvency(game, side) or (game.settings.live and _shortfall(game, side)):
            return cause
    return None


def _insolvency(game: Position, side: Offer) -> Text | None:
    player = game.table.players[side.proposer]
    due = debts.owed_by(game, player.seat) + mortgages.interest_due(game, side.take.properties)
    if due and due > (
        means := titles.raisable(game, player) + _cash_value(game, side.take) - _cash_value(game, side.give)
    ):
        return msg(
            "After this trade {player} would owe {due}, and could raise only {means}.",
            player=player,
            due=game.money(due),
            means=game.money(means),
        )
    return None


def _shortfall(game: Position, side: Offer) -> Text | None:
    """A live trade must not stop the table with a new debt, or take the cash behind a bid."""
    player = game.table.players[side.proposer]
    if debts.owed_by(game, player.seat):
        return None
    interest = mortgages.interest_due(game, side.take.properties)
    left = player.cash + side.take.cash - side.give.cash - interest
    if interest and left < 0:
        return msg("{player} would lack the cash for {amount} of interest.", player=player, amount=game.money(interest))
    if (bid := auction.leading_bid(game, player)) and left < bid:
        return msg("{player} must keep {bid} for the bid.", player=player, bid=game.money(bid))
    return None


def _cash_value(game: Position, bundle: Bundle) -> int:
    unmortgaged = (position for position in bundle.properties if not game.table.titles[position].mortgaged)
    return bundle.cash + sum(game.places[position].mortgage for position in unmortgaged)
