"""Going out of the game, by bankruptcy or by resigning."""

from minipoly_server.rules.classic import auction, buildings, debts, mortgages, trade
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Auction, Bundle, Drafting, Offer
from minipoly_server.rules.classic.titles import held_by
from minipoly_server.rules.game import BANK, FOR_RESIGNING
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, msg


def go_out(game: Position, player: Player, reason: str) -> None:
    """All that the player has goes to their first creditor, or else to the bank."""
    table, seat = game.table, player.seat
    creditor = next((debts.creditor_of(game, debt) for debt in table.debts if debt.debtor == seat), BANK)
    properties = tuple(held_by(game, seat))
    why = ("bankruptcy", msg("going bankrupt")) if reason == "bankruptcy" else ("resignation", FOR_RESIGNING)
    _cancel_debts_and_offers(game, player)
    mortgages.forget_interest_paid(game, player)
    if creditor:
        _give_all_to_player(game, player, creditor, properties, why)
    else:
        _give_all_to_bank(game, player, properties, why)
    game.knock_out(player, reason)
    if creditor:
        debts.charge_interest(game, creditor, properties)
    if seat == table.turn:
        table.phase = "over"
    if isinstance(table.interruption, Auction):
        auction.go_on_without(game, table.interruption, player)


def _cancel_debts_and_offers(game: Position, player: Player) -> None:
    """A trade between others lapses too if the debts change, since it was checked against them."""
    table, seat = game.table, player.seat
    standing = [debt for debt in table.debts if seat not in (debt.debtor, debt.creditor)]
    debts_changed, table.debts = len(standing) < len(table.debts), standing
    table.declined = [each for each in table.declined if seat not in (each.offer.proposer, each.offer.partner)]
    table.jail_failures.pop(seat, None)
    match table.interruption:
        case Drafting(author) if debts_changed or seat == author:
            table.interruption = None
        case Offer() if game.settings.live:  # It stands too, and lapses as any standing offer does.
            pass
        case Offer(proposer, partner) if debts_changed or seat in (proposer, partner):
            table.interruption = None
            game.tell("lapse", "The offer from {player} lapses.", table.players[proposer], {"partner": partner})


def _give_all_to_player(
    game: Position, player: Player, creditor: Player, properties: tuple[int, ...], why: tuple[str, Text]
) -> None:
    for position in properties:
        if game.table.titles[position].level:
            buildings.sell_all(game, player, game.places[position])
    cards = tuple(game.table.jail_cards.get(player.seat, ()))
    trade.hand_over(game, player, creditor, Bundle(player.cash, properties, cards), *why)


def _give_all_to_bank(game: Position, player: Player, properties: tuple[int, ...], why: tuple[str, Text]) -> None:
    """Buildings and mortgages are cleared, and jail cards return to their deck when it is next refilled."""
    table = game.table
    game.hand_over(player, BANK, player.cash, *why)
    table.jail_cards.pop(player.seat, None)
    for position in properties:
        del table.titles[position]
    if properties:
        game.tell(
            "repossession", "The bank takes back the properties of {player}.", player, {"positions": [*properties]}
        )
    if game.settings.auctions:
        table.repossessed = sorted({*table.repossessed, *properties})
