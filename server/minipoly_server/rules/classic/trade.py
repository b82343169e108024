"""Trades: an offer is accepted, declined or countered, at most three times in a turn."""

from minipoly_server.rules.classic import debts, mortgages, offers, titles
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, Declined, Drafting, Offer
from minipoly_server.rules.menus import make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, money, msg
from minipoly_shared.menu import Args, Menu, Option

MAX_OFFERS = 3
MAX_ABANDONED_DRAFTS = 5  # Otherwise a player could open and close the form for ever.
REMEMBERED = 12  # Declined offers, for each proposer.

_TRADE = make_option("trade", msg("Propose a trade"))


def trade_options(game: Position) -> list[Option]:
    counted = game.table.this_turn
    allowed = counted.offers < MAX_OFFERS and counted.abandoned_drafts < MAX_ABANDONED_DRAFTS
    return [_TRADE] if allowed else []


def drafting_menu(game: Position, drafting: Drafting) -> Menu:
    options = []
    for partner in game.still_in():
        blank = Offer(drafting.author, partner.seat, Bundle(), Bundle())
        if partner.seat != drafting.author and (fields := offers.fields(game, blank)):
            label = msg("Make {player} an offer", player=partner)
            options.append(make_option(f"offer:{partner.seat}", label, fields=fields))
    author, left = game.table.players[drafting.author], MAX_OFFERS - game.table.this_turn.offers
    return make_menu(
        "draft",
        author,
        msg("Choose whom to trade with"),
        [*options, make_option("cancel", msg("Go back without an offer"))],
        default="cancel",
        details=[
            msg("Swap any of cash, jail cards, and properties whose group has no buildings."),
            msg("Offers left this turn, counters included: {left}.", left=left),
        ],
        waiting=msg("{player} is putting an offer together.", player=author),
    )


def answer_drafting(game: Position, drafting: Drafting, option: str, args: Args) -> None:
    if option == "cancel":
        game.table.this_turn.abandoned_drafts += 1
        game.table.interruption = None
    else:
        _propose(game, offers.offer_from(drafting.author, int(option.removeprefix("offer:")), args))


def offer_menu(game: Position, offer: Offer) -> Menu:
    options = [make_option("accept", msg("Accept the trade")), make_option("decline", msg("Decline the trade"))]
    if game.table.this_turn.offers < MAX_OFFERS:
        fields = offers.fields(game, offer.reversed())
        options.append(make_option("counter", msg("Make a counter-offer"), fields=fields))
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    return make_menu(
        "offer",
        partner,
        msg("{player} offers you a trade", player=proposer),
        options,
        default="decline",
        details=offers.explained(game, offer),
        waiting=msg("{player} is considering an offer from {proposer}.", player=partner, proposer=proposer),
        facts={"proposer": offer.proposer, "give": offers.side(offer.give), "take": offers.side(offer.take)},
    )


def answer_offer(game: Position, offer: Offer, option: str, args: Args) -> None:
    partner = game.table.players[offer.partner]
    facts = offers.facts(offer.reversed())
    if option == "accept":
        game.table.interruption = None
        game.tell("trade", "{player} accepts the trade.", partner, facts)
        _swap(game, offer)
        return
    if option == "counter":
        _propose(game, offers.offer_from(offer.partner, offer.proposer, args), is_counter=True)
    else:
        game.table.interruption = None
        game.tell("decline", "{player} declines the trade.", partner, facts)
    _remember_declined(game, offer)


def objection(game: Position, offer: Offer) -> Text | None:
    """Why the rules refuse this offer, or None. It assumes that both sides own, and may trade, what is in it."""
    if offer.give == offer.take == Bundle():
        return msg("An offer must give or ask for something.")
    for side in (offer, offer.reversed()):
        player = game.table.players[side.proposer]
        due = debts.owed_by(game, player.seat) + mortgages.interest_due(game, side.take.properties)
        if due and due > (
            means := titles.raisable(game, player) + _cash_value(game, side.take) - _cash_value(game, side.give)
        ):
            return msg(
                "After this trade {player} would owe {due}, and could raise only {means}.",
                player=player,
                due=money(due),
                means=money(means),
            )
    return None


def hand_over(game: Position, giver: Player, receiver: Player, bundle: Bundle, reason: str, what: Text) -> None:
    """Moves a bundle. The caller charges the interest on its mortgages, once everything has changed hands."""
    game.hand_over(giver, receiver, bundle.cash, reason, what)
    for position in bundle.properties:
        game.table.titles[position].owner = receiver.seat
    for card in bundle.cards:
        game.table.jail_cards[giver.seat].remove(card)
        game.table.jail_cards.setdefault(receiver.seat, []).append(card)
    if bundle.properties or bundle.cards:
        goods = offers.described(game, Bundle(0, bundle.properties, bundle.cards))
        side = offers.side(bundle)
        facts: Facts = {"partner": giver.seat, "positions": side["positions"], "cards": side["cards"]}
        game.tell("transfer", "{player} gets {goods} from {giver}.", receiver, facts, goods=goods, giver=giver)


def _propose(game: Position, offer: Offer, *, is_counter: bool = False) -> None:
    if cause := objection(game, offer):
        raise Refusal(ErrorCode.INVALID_REQUEST, cause)
    game.table.this_turn.offers += 1
    game.table.interruption = offer
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    give, take = offers.described(game, offer.give), offers.described(game, offer.take)
    if is_counter:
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
    game.announce("offer", text, {"seat": proposer.seat, **offers.facts(offer)})


def _swap(game: Position, offer: Offer) -> None:
    proposer, partner = game.table.players[offer.proposer], game.table.players[offer.partner]
    hand_over(game, proposer, partner, offer.give, "trade", msg("the trade"))
    hand_over(game, partner, proposer, offer.take, "trade", msg("the trade"))
    debts.charge_interest(game, partner, offer.give.properties)
    debts.charge_interest(game, proposer, offer.take.properties)


def _cash_value(game: Position, bundle: Bundle) -> int:
    unmortgaged = (position for position in bundle.properties if not game.table.titles[position].mortgaged)
    return bundle.cash + sum(game.places[position].mortgage for position in unmortgaged)


def _remember_declined(game: Position, offer: Offer) -> None:
    declined = game.table.declined
    declined.append(Declined(offer, game.table.round))
    theirs = [each for each in declined if each.offer.proposer == offer.proposer]
    if len(theirs) > REMEMBERED:
        declined.remove(theirs[0])
