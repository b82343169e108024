"""The offers of a live game, which stand while play goes on until they are answered, withdrawn or lapse."""

from minipoly_server.rules.classic import objections, offers
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Offer, StandingOffer
from minipoly_shared import state as public
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, msg

MAX_STANDING = 3  # For each proposer.
MAX_SENT = 6  # By one player between the starts of two of their turns, counters included.


def left_for(game: Position, seat: int) -> int:
    """How many more offers a player may send just now."""
    standing = sum(each.offer.proposer == seat for each in game.table.offers)
    return min(MAX_STANDING - standing, MAX_SENT - game.table.offers_sent.get(seat, 0))


def find(game: Position, offer: Offer) -> StandingOffer | None:
    return next((each for each in game.table.offers if each.offer == offer), None)


def id_of(game: Position, offer: Offer) -> Facts:
    """The fact that names an offer, if it stands."""
    standing = find(game, offer)
    return {"offer": standing.id} if standing else {}


def post(game: Position, offer: Offer) -> None:
    table = game.table
    table.last_offer = max(table.last_offer + 1, game.least_id)
    table.offers_sent[offer.proposer] = table.offers_sent.get(offer.proposer, 0) + 1
    table.offers.append(StandingOffer(table.last_offer, offer, table.round, _mortgaged(game, offer)))


def remove(game: Position, offer: Offer) -> None:
    """Takes an offer off the table, whether it stands, or is the menu, or both."""
    table = game.table
    table.offers = [each for each in table.offers if each.offer != offer]
    if table.interruption == offer:
        table.interruption = None


def drop_lapsed(game: Position) -> None:
    """Runs after every move. An offer that is only held up, by a debt or a bid, goes on standing."""
    table = game.table
    for standing in table.offers:
        offer = standing.offer
        if cause := objections.missing(game, offer) or _changed_mortgage(game, standing):
            remove(game, offer)
            proposer, partner = table.players[offer.proposer], table.players[offer.partner]
            facts: Facts = {"partner": partner.seat, "offer": standing.id}
            game.tell(
                "lapse",
                "The offer from {player} to {partner} lapses. {cause}",
                proposer,
                facts,
                partner=partner,
                cause=cause,
            )
        elif table.interruption == offer and objections.objection(game, offer):
            table.interruption = None


def put_as_menu(game: Position) -> None:
    """A seat without controls gets an offer as a menu: before it rolls, and while either side is raising a debt.

    Call it only when the menu is changing anyway, or a key that was meant for the roll could accept a trade.
    """
    table = game.table
    if table.interruption or not (table.debts or table.phase == "roll"):
        return
    for standing in table.offers:
        offer = standing.offer
        is_due = (
            table.debts[0].debtor in (offer.partner, offer.proposer) if table.debts else offer.partner == table.turn
        )
        if is_due and not game.uses_controls(offer.partner) and not objections.objection(game, offer):
            table.interruption = offer
            return


def shown(game: Position) -> list[public.Offer]:
    return [
        public.Offer(id=each.id, partner=each.offer.partner, **offers.terms(each.offer)) for each in game.table.offers
    ]


def _mortgaged(game: Position, offer: Offer) -> list[int]:
    return [each for each in offer.give.properties + offer.take.properties if game.table.titles[each].mortgaged]


def _changed_mortgage(game: Position, standing: StandingOffer) -> Text | None:
    """The offer would no longer be what was offered."""
    for position in sorted({*standing.mortgaged} ^ {*_mortgaged(game, standing.offer)}):
        return msg("The mortgage on {square} has changed.", square=game.places[position])
    return None
