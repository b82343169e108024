"""The terms of a trade: as fields to fill in, as a choice's args, and in words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from minipoly_server.rules.classic import mortgages, titles
from minipoly_server.rules.classic.table import Bundle, JailCard, Offer
from minipoly_shared.menu import Args, ChoicesField, Field, IntegerField, Item
from minipoly_shared.text import in_prose

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic


def fields(game: Classic, draft: Offer) -> list[Field]:
    """Asks for `give`, `give_cash`, `take` and `take_cash`, starting from a draft. One with no choice is left out."""
    name = game.table.players[draft.partner].name
    return [
        *_side(game, draft.proposer, draft.give, "give", "You give", "Cash that you give"),
        *_side(game, draft.partner, draft.take, "take", f"You get from {name}", f"Cash that you get from {name}"),
    ]


def offer_from(proposer: int, partner: int, args: Args) -> Offer:
    """Reads args that were checked against `fields`."""
    return Offer(proposer, partner, _bundle(args, "give"), _bundle(args, "take"))


def args_for(game: Classic, offer: Offer) -> dict[str, Any]:
    """The args that make this offer, for a computer."""
    asked = [field for field in fields(game, offer) if isinstance(field, IntegerField | ChoicesField)]
    return {field.name: field.default for field in asked}


def listed(game: Classic, bundle: Bundle) -> str:
    parts = [_described(game, position) for position in bundle.properties]
    if bundle.cards:
        parts.append(jail_cards(len(bundle.cards)))
    if bundle.cash:
        parts.append(f"${bundle.cash}")
    return in_prose(parts) or "nothing"


def jail_cards(count: int) -> str:
    return f"{count} jail card{'s' * (count != 1)}"


def explained(game: Classic, offer: Offer) -> list[str]:
    """What the partner needs to know to judge an offer."""
    lines = [f"You get: {listed(game, offer.give)}.", f"You give: {listed(game, offer.take)}."]
    for who, side in (("You", offer.reversed()), (game.table.players[offer.proposer].name, offer)):
        lines += [f"{who} would have the whole {name} group." for name in completed(game, side)]
        if interest := mortgages.interest_due(game, side.take.properties):
            lines.append(f"{who} would owe the bank ${interest} in mortgage interest at once.")
    return lines


def _side(game: Classic, seat: int, draft: Bundle, name: str, goods_label: str, cash_label: str) -> list[Field]:
    held, cash = titles.held_by(game, seat), game.table.players[seat].cash
    items = [Item(str(place.position), _described(game, place.position)) for place in titles.unimproved(game, held)]
    items += [Item(_card_id(card), f"Jail card ({card[0]})") for card in game.table.jail_cards.get(seat, ())]
    asked: list[Field] = []
    if items:
        chosen = [*map(str, draft.properties), *map(_card_id, draft.cards)]
        asked.append(ChoicesField(name=name, label=goods_label, default=chosen, choices=items))
    if cash:
        asked.append(IntegerField(name=f"{name}_cash", label=cash_label, default=draft.cash, min=0, max=cash))
    return asked


def _bundle(args: Args, name: str) -> Bundle:
    ids = args.get(name, ())
    properties = sorted(int(each) for each in ids if each.isdigit())
    cards = sorted((deck, int(index)) for deck, _, index in (each.partition(":") for each in ids) if index)
    return Bundle(args.get(f"{name}_cash", 0), tuple(properties), tuple(cards))


def _card_id(card: JailCard) -> str:
    return f"{card[0]}:{card[1]}"


def _described(game: Classic, position: int) -> str:
    place, mortgaged = game.places[position], game.table.titles[position].mortgaged
    return f"{place.name} ({place.group_name}, ${place.price}{', mortgaged' if mortgaged else ''})"


def completed(game: Classic, offer: Offer) -> list[str]:
    """The colour groups that an offer would complete for its proposer."""
    taken = set(offer.take.properties)
    after = titles.held_by(game, offer.proposer).keys() - offer.give.properties | taken
    groups = [group for group in game.layout.colour_groups if after.issuperset(group) and taken.intersection(group)]
    return [game.places[group[0]].group_name for group in groups]
