"""Trades: an offer is accepted, declined or countered. Unless the game is live, the table waits for the answer."""

from dataclasses import replace

from minipoly_server.rules.classic import debts, objections, offers, standing_offers
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, Declined, Offer
from minipoly_server.rules.table import Player
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Args

MAX_OFFERS = 3  # In one turn of a game that is not live.
REMEMBERED = 12  # Declined offers, for each proposer.

_NONE_THIS_TURN = msg("A turn has at most {most} offers.", most=MAX_OFFERS)
_NONE_FOR_NOW = msg(
    "You can have {standing} offers standing, and send {sent} from the start of one of your turns to the next.",
    standing=standing_offers.MAX_STANDING,
    sent=standing_offers.MAX_SENT,
)


def offers_left(game: Position, seat: int) -> int:
    return standing_offers.left_for(game, seat) if game.settings.live else MAX_OFFERS - game.table.this_turn.offers


def why_no_offer(game: Position, seat: int) -> Text | None:
    if offers_left(game, seat) > 0:
        return None
    return _NONE_FOR_NOW if game.settings.live else _NONE_THIS_TURN


def propose(game: Position, offer: Offer) -> None:
    _check(game, offer)
    if game.settings.live:
        standing_offers.post(game, offer)
    else:
        game.table.this_turn.offers += 1
        game.table.interruption = offer
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    give, take = offers.described(game, offer.give), offers.described(game, offer.take)
    if offer.instead_of:
        text = msg(
            "{player} counters, and offers {partner} {give} in return for {take}.",
            player=proposer,
            partner=partner,
            give=give,
            take=take,
        )
    else:
        text = msg(
            "{player} offers {partner} {give} in return for {take}.",
            player=proposer,
            partner=partner,
            give=give,
            take=take,
        )
    game.announce("offer", text, {"seat": proposer.seat, **offers.facts(offer), **standing_offers.id_of(game, offer)})


def accept(game: Position, offer: Offer) -> None:
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    game.tell("trade", "{player} accepts the trade.", partner, _answered(game, offer))
    standing_offers.remove(game, offer)
    hand_over(game, proposer, partner, offer.give, "trade", msg("the trade"))
    hand_over(game, partner, proposer, offer.take, "trade", msg("the trade"))
    debts.charge_interest(game, partner, offer.give.properties)
    debts.charge_interest(game, proposer, offer.take.properties)


def decline(game: Position, offer: Offer) -> None:
    game.tell("decline", "{player} declines the trade.", game.table.players[offer.partner], _answered(game, offer))
    _turn_down(game, offer)


def counter(game: Position, offer: Offer, args: Args) -> Offer:
    """Returns the counter-offer."""
    other = replace(offers.offer_from(offer.partner, offer.proposer, args), instead_of=(offer.take, offer.give))
    propose(game, other)
    _turn_down(game, offer)
    return other


def withdraw(game: Position, offer: Offer) -> None:
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    facts: Facts = {"partner": partner.seat, **standing_offers.id_of(game, offer)}
    game.tell("withdraw", "{player} withdraws the offer to {partner}.", proposer, facts, partner=partner)
    _turn_down(game, offer)


def hand_over(game: Position, giver: Player, receiver: Player, bundle: Bundle, reason: str, what: Text) -> None:
    """Moves a bundle. The caller charges the interest on its mortgages, once everything has changed hands."""
    game.hand_over(giver, receiver, bundle.cash, reason, what)
    for position in bundle.properties:
        game.table.titles[position].owner = receiver.seat
        game.give_a_moment(receiver)
    for card in bundle.cards:
        game.table.jail_cards[giver.seat].remove(card)
        game.table.jail_cards.setdefault(receiver.seat, []).append(card)
    if bundle.properties or bundle.cards:
        goods = offers.described(game, Bundle(0, bundle.properties, bundle.cards))
        side = offers.side(bundle)
        facts: Facts = {"partner": giver.seat, "positions": side["positions"], "cards": side["cards"]}
        game.tell("transfer", "{player} gets {goods} from {giver}.", receiver, facts, goods=goods, giver=giver)


def _check(game: Position, offer: Offer) -> None:
    for name, side in (("give_cash", offer), ("take_cash", offer.reversed())):
        player = game.table.players[side.proposer]
        if side.give.cash > player.cash:
            cause = msg("{player} has only {cash}.", player=player, cash=game.money(player.cash))
            raise invalid_field(f"args.{name}", cause)
    if standing_offers.find(game, offer):
        raise Refusal(ErrorCode.INVALID_REQUEST, msg("You have already made that offer."))
    if objection := objections.objection(game, offer):
        raise Refusal(ErrorCode.INVALID_REQUEST, objection)


def _answered(game: Position, offer: Offer) -> Facts:
    return {**offers.facts(offer.reversed()), **standing_offers.id_of(game, offer)}


def _turn_down(game: Position, offer: Offer) -> None:
    standing_offers.remove(game, offer)
    declined = game.table.declined
    declined.append(Declined(offer, game.table.round))
    theirs = [each for each in declined if each.offer.proposer == offer.proposer]
    if len(theirs) > REMEMBERED:
        declined.remove(theirs[0])
