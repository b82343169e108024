"""Trades: an offer is accepted, declined or countered, at most three times in a turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic import debts, mortgages, terms, titles
from minipoly_server.rules.classic.table import Bundle, Declined, Drafting, Offer
from minipoly_server.rules.table import Player
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Args, Menu, Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

MAX_OFFERS = 3
MAX_ABANDONED_DRAFTS = 5  # Or opening and closing the terms would be a turn without end.
REMEMBERED = 12  # Declined offers, for each proposer.

_TRADE = Option("trade", "Propose a trade")


def trade_options(game: Classic) -> list[Option]:
    counted = game.table.this_turn
    return [_TRADE] if counted.offers < MAX_OFFERS and counted.abandoned_drafts < MAX_ABANDONED_DRAFTS else []


def drafting_menu(game: Classic, drafting: Drafting) -> Menu:
    options = []
    for partner in game.still_in():
        blank = Offer(drafting.author, partner.seat, Bundle(), Bundle())
        if partner.seat != drafting.author and (fields := terms.fields(game, blank)):
            options.append(Option(f"offer:{partner.seat}", f"Make {partner.name} an offer", fields=fields))
    return Menu(
        seat=drafting.author,
        prompt="Choose whom to trade with",
        details=[
            "Swap any of cash, jail cards, and properties whose group has no buildings.",
            f"Offers left this turn, counters included: {MAX_OFFERS - game.table.this_turn.offers}.",
        ],
        default="cancel",
        options=[*options, Option("cancel", "Go back without an offer")],
    )


def answer_drafting(game: Classic, drafting: Drafting, option: str, args: Args) -> None:
    if option == "cancel":
        game.table.this_turn.abandoned_drafts += 1
        game.table.interruption = None
    else:
        _propose(game, terms.offer_from(drafting.author, int(option.removeprefix("offer:")), args), "offers")


def offer_menu(game: Classic, offer: Offer) -> Menu:
    options = [Option("accept", "Accept the trade"), Option("decline", "Decline the trade")]
    if game.table.this_turn.offers < MAX_OFFERS:
        options.append(Option("counter", "Make a counter-offer", fields=terms.fields(game, offer.reversed())))
    return Menu(
        seat=offer.partner,
        prompt=f"{game.table.players[offer.proposer].name} offers you a trade",
        details=terms.explained(game, offer),
        default="decline",
        options=options,
    )


def answer_offer(game: Classic, offer: Offer, option: str, args: Args) -> None:
    partner = game.table.players[offer.partner]
    if option == "accept":
        game.table.interruption = None
        game.tell("trade", partner, f"{partner.name} accepts the trade.")
        _swap(game, offer)
        return
    if option == "counter":
        _propose(game, terms.offer_from(offer.partner, offer.proposer, args), "counters, and offers")
    else:
        game.table.interruption = None
        game.tell("decline", partner, f"{partner.name} declines the trade.")
    _remember_declined(game, offer)


def objection(game: Classic, offer: Offer) -> str | None:
    """Why the rules refuse an offer of things that its two sides have and may trade, if they do."""
    if offer.give == offer.take == Bundle():
        return "An offer must give or ask for something."
    for side in (offer, offer.reversed()):
        player = game.table.players[side.proposer]
        due = debts.owed_by(game, player.seat) + mortgages.interest_due(game, side.take.properties)
        if due and due > (means := titles.raisable(game, player) + _raises(game, side.take) - _raises(game, side.give)):
            return f"After this trade {player.name} would owe ${due}, and could raise only ${means}."
    return None


def hand_over(game: Classic, giver: Player, receiver: Player, bundle: Bundle, reason: str, what: str) -> None:
    """The interest on mortgages is left to the caller, who knows when all has changed hands."""
    game.hand_over(giver, receiver, bundle.cash, reason, what)
    for position in bundle.properties:
        game.table.titles[position].owner = receiver.seat
    for card in bundle.cards:
        game.table.jail_cards[giver.seat].remove(card)
        game.table.jail_cards.setdefault(receiver.seat, []).append(card)
    if bundle.properties or bundle.cards:
        goods = terms.listed(game, Bundle(0, bundle.properties, bundle.cards))
        game.tell("transfer", receiver, f"{receiver.name} gets {goods} from {giver.name}.")


def _propose(game: Classic, offer: Offer, verb: str) -> None:
    if cause := objection(game, offer):
        raise Refusal(ErrorCode.INVALID_REQUEST, cause)
    game.table.this_turn.offers += 1
    game.table.interruption = offer
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    give, take = terms.listed(game, offer.give), terms.listed(game, offer.take)
    game.tell("offer", proposer, f"{proposer.name} {verb} {partner.name} {give} in return for {take}.")


def _swap(game: Classic, offer: Offer) -> None:
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    hand_over(game, proposer, partner, offer.give, "trade", "the trade")
    hand_over(game, partner, proposer, offer.take, "trade", "the trade")
    debts.charge_interest(game, partner, offer.give.properties)
    debts.charge_interest(game, proposer, offer.take.properties)


def _raises(game: Classic, bundle: Bundle) -> int:
    unmortgaged = (position for position in bundle.properties if not game.table.titles[position].mortgaged)
    return bundle.cash + sum(game.places[position].mortgage for position in unmortgaged)


def _remember_declined(game: Classic, offer: Offer) -> None:
    declined = game.table.declined
    declined.append(Declined(offer, game.table.round))
    theirs = [each for each in declined if each.offer.proposer == offer.proposer]
    if len(theirs) > REMEMBERED:
        declined.remove(theirs[0])
