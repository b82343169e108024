"""Trading through the standing menu: drafting an offer, and answering one."""

from minipoly_server.rules.classic import offers, standing_offers, trade
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, Drafting, Offer
from minipoly_server.rules.menus import make_menu, make_option
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Args, Menu

MAX_ABANDONED_DRAFTS = 5  # Otherwise a player could open and close the form for ever.

TRADE = make_option("trade", msg("Propose a trade"))
_OPENED_TOO_OFTEN = msg("The trade form can be opened and closed {most} times in a turn.", most=MAX_ABANDONED_DRAFTS)


def why_no_draft(game: Position, seat: int) -> Text | None:
    if game.table.this_turn.abandoned_drafts >= MAX_ABANDONED_DRAFTS:
        return _OPENED_TOO_OFTEN
    return trade.why_no_offer(game, seat)


def drafting_menu(game: Position, drafting: Drafting) -> Menu:
    options = []
    for partner in game.still_in():
        blank = Offer(drafting.author, partner.seat, Bundle(), Bundle())
        if partner.seat != drafting.author and (fields := offers.fields(game, blank)):
            label = msg("Make {player} an offer", player=partner)
            options.append(make_option(f"offer:{partner.seat}", label, fields=fields))
    author, left = game.table.players[drafting.author], trade.offers_left(game, drafting.author)
    return make_menu(
        "draft",
        author,
        msg("Choose whom to trade with"),
        [*(options if left else ()), make_option("cancel", msg("Go back without an offer"))],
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
        offer = offers.offer_from(drafting.author, int(option.removeprefix("offer:")), args)
        trade.propose(game, offer)
        _await_answer(game, offer)


def offer_menu(game: Position, offer: Offer) -> Menu:
    options = [make_option("accept", msg("Accept the trade")), make_option("decline", msg("Decline the trade"))]
    if trade.offers_left(game, offer.partner):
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
        facts={**offers.terms(offer), **standing_offers.id_of(game, offer)},
    )


def answer_offer(game: Position, offer: Offer, option: str, args: Args) -> None:
    if option == "accept":
        trade.accept(game, offer)
    elif option == "decline":
        trade.decline(game, offer)
    else:
        _await_answer(game, trade.counter(game, offer, args))


def _await_answer(game: Position, offer: Offer) -> None:
    """Even in a live game, two seats without controls bargain through menus, with no wait for their turns."""
    goes_on = game.settings.live and (game.uses_controls(offer.proposer) or game.uses_controls(offer.partner))
    game.table.interruption = None if goes_on else offer
