"""The trades in a record, as offers. Jail cards are left out, since a state does not say who holds which."""

from typing import Protocol

from minipoly_server.rules.classic.table import Bundle, Offer
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, listed, msg
from minipoly_shared.messages import Update
from minipoly_shared.state import State


class Wording(Protocol):
    """How a game's board names its squares and writes its money."""

    def square(self, position: int) -> Text: ...

    def money(self, amount: int) -> Text: ...


def made_in(update: Update, before: State) -> Offer | None:
    """A trade of property that this update made. It is read from the deeds, as the first release recorded no terms."""
    if not any(event["kind"] == "trade" for event in update.events):
        return None
    owners = {deed.position: deed.owner for deed in before.deeds}
    moved = [deed for deed in update.state.deeds if owners.get(deed.position, deed.owner) != deed.owner]
    if not moved:
        return None

    def bundle(giver: int) -> Bundle:
        paid = (each["amount"] for each in update.events if each.get("reason") == "trade" and each["payer"] == giver)
        return Bundle(sum(paid), tuple(deed.position for deed in moved if deed.owner != giver))

    one, other = moved[0].owner, owners[moved[0].position]
    return Offer(one, other, bundle(one), bundle(other))


def declined_in(event: Event) -> Offer | None:
    """An offer with property in it, as the player who declined it would have proposed it."""
    if event["kind"] != "decline" or "give" not in event:
        return None
    give, take = (Bundle(side["cash"], tuple(side["positions"])) for side in (event["give"], event["take"]))
    return Offer(event["seat"], event["partner"], give, take) if give.properties or take.properties else None


def described(wording: Wording, state: State, trade: Offer, *, refused: bool = False) -> Text:
    """From its proposer's side."""

    def goods(bundle: Bundle) -> Text:
        parts = [*map(wording.square, bundle.properties), *([wording.money(bundle.cash)] if bundle.cash else [])]
        return listed(parts) if parts else msg("nothing")

    one, other = state.player(trade.proposer), state.player(trade.partner)
    give, take = goods(trade.give), goods(trade.take)
    if refused:
        return msg(
            "{player} refused to give {give} to {partner} for {take}.", player=one, partner=other, give=give, take=take
        )
    return msg("{player} gave {give} to {partner} for {take}.", player=one, partner=other, give=give, take=take)
