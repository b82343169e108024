"""The contents of an offer: as fields to fill in, as a choice's args, as facts, and in words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from minipoly_server.rules.classic import mortgages, titles
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, JailCard, Offer
from minipoly_server.rules.menus import choices_field, integer_field, make_item
from minipoly_shared.events import Facts, Side
from minipoly_shared.i18n import Text, cached_msg, listed, msg, plural
from minipoly_shared.menu import Args, ChoicesField, Field, IntegerField, Item

_JAIL_CARDS = {"chance": msg("Jail card (chance)"), "chest": msg("Jail card (chest)")}


def fields(game: Position, draft: Offer, *, lasting: bool = False) -> list[Field]:
    """Asks for `give`, `give_cash`, `take` and `take_cash`, starting from a draft. One with no choice is left out.

    A `lasting` form is filled in while play goes on, so its sums are bounded by their digits, and not by today's cash.
    """
    partner = game.table.players[draft.partner].mention
    goods = cached_msg("You get from {player}", player=partner)
    cash = cached_msg("Cash that you get from {player}", player=partner)
    return [
        *_side_fields(game, draft, "give", (msg("You give"), msg("Cash that you give")), lasting),
        *_side_fields(game, draft.reversed(), "take", (goods, cash), lasting),
    ]


def most_cash(cash: int) -> int:
    """The bound of a lasting form."""
    return 9999 if cash <= 9999 else int("9" * len(str(cash)))


def offer_from(proposer: int, partner: int, args: Args) -> Offer:
    """Reads args that were checked against `fields`."""
    return Offer(proposer, partner, _bundle(args, "give"), _bundle(args, "take"))


def args_for(game: Position, offer: Offer) -> dict[str, Any]:
    """The args that make this offer, for a computer."""
    asked = [field for field in fields(game, offer) if isinstance(field, IntegerField | ChoicesField)]
    return {field.name: field.default for field in asked}


def side(bundle: Bundle) -> Side:
    return {"cash": bundle.cash, "positions": [*bundle.properties], "cards": [*map(_card_id, bundle.cards)]}


def facts(offer: Offer) -> Facts:
    """For an event whose seat is the proposer's."""
    return {"partner": offer.partner, "give": side(offer.give), "take": side(offer.take)}


def terms(offer: Offer) -> dict[str, Any]:
    """The facts of an offer that is waiting for its answer."""
    before = offer.instead_of and {"give": side(offer.instead_of[0]), "take": side(offer.instead_of[1])}
    return {"proposer": offer.proposer, "give": side(offer.give), "take": side(offer.take)} | (
        {"instead_of": before} if before else {}
    )


def described(game: Position, bundle: Bundle) -> Text:
    owned = game.table.titles
    parts = [_property(game.places[each], each in owned and owned[each].mortgaged) for each in bundle.properties]
    if bundle.cards:
        parts.append(jail_cards(len(bundle.cards)))
    if bundle.cash:
        parts.append(game.money(bundle.cash))
    return listed(parts) if parts else msg("nothing")


def jail_cards(count: int) -> Text:
    return plural("{count} jail card", "{count} jail cards", count=count)


def explained(game: Position, offer: Offer) -> list[Text]:
    """What the partner needs to know to judge an offer."""
    proposer = game.table.players[offer.proposer]
    lines = [
        msg("You get: {things}.", things=described(game, offer.give)),
        msg("You give: {things}.", things=described(game, offer.take)),
        *_changes(game, offer),
        *(msg("You would have the whole {group} group.", group=name) for name in completed(game, offer.reversed())),
    ]
    if interest := mortgages.interest_due(game, offer.give.properties):
        lines.append(msg("You would owe the bank {amount} in mortgage interest at once.", amount=game.money(interest)))
    for name in completed(game, offer):
        lines.append(msg("{player} would have the whole {group} group.", player=proposer, group=name))
    if interest := mortgages.interest_due(game, offer.take.properties):
        lines.append(
            msg(
                "{player} would owe the bank {amount} in mortgage interest at once.",
                player=proposer,
                amount=game.money(interest),
            )
        )
    return lines


def _side_fields(game: Position, draft: Offer, name: str, labels: tuple[Text, Text], lasting: bool) -> list[Field]:
    """For what the draft's proposer gives."""
    table, seat, given = game.table, draft.proposer, draft.give
    held, cash = titles.held_by(game, seat), table.players[seat].cash
    items = [_item(place, held[place.position].mortgaged) for place in titles.unimproved(game, held)]
    items += [make_item(_card_id(card), _JAIL_CARDS[card[0]]) for card in table.jail_cards.get(seat, ())]
    asked: list[Field] = []
    if items:
        chosen = [*map(str, given.properties), *map(_card_id, given.cards)]
        asked.append(choices_field(name, labels[0], items, default=chosen))
    if most := most_cash(cash) if lasting else cash:
        asked.append(integer_field(f"{name}_cash", labels[1], default=given.cash, least=0, most=most))
    return asked


def _bundle(args: Args, name: str) -> Bundle:
    ids = args.get(name, ())
    properties = sorted(int(each) for each in ids if each.isdigit())
    cards = sorted((deck, int(index)) for deck, _, index in (each.partition(":") for each in ids) if index)
    return Bundle(args.get(f"{name}_cash", 0), tuple(properties), tuple(cards))


def _card_id(card: JailCard) -> str:
    return f"{card[0]}:{card[1]}"


@lru_cache(maxsize=1024)
def _item(place: Place, mortgaged: bool) -> Item:
    return make_item(str(place.position), _property(place, mortgaged), place.position)


def _property(place: Place, mortgaged: bool) -> Text:
    group, price = place.group_mention, place.money(place.price)
    if mortgaged:
        return msg("{square} ({group}, {price}, mortgaged)", square=place, group=group, price=price)
    return msg("{square} ({group}, {price})", square=place, group=group, price=price)


def _changes(game: Position, offer: Offer) -> Iterator[Text]:
    """What a counter-offer changes, in words for the player who made the first offer."""
    if not offer.instead_of:
        return
    gave, took = offer.instead_of
    if (more := _beyond(offer.give, gave)) != Bundle():
        yield msg("Changed: you also get {things}.", things=described(game, more))
    if (less := _beyond(gave, offer.give)) != Bundle():
        yield msg("Changed: you no longer get {things}.", things=described(game, less))
    if (more := _beyond(offer.take, took)) != Bundle():
        yield msg("Changed: you also give {things}.", things=described(game, more))
    if (less := _beyond(took, offer.take)) != Bundle():
        yield msg("Changed: you no longer give {things}.", things=described(game, less))


def _beyond(bundle: Bundle, other: Bundle) -> Bundle:
    return Bundle(
        max(0, bundle.cash - other.cash),
        tuple(position for position in bundle.properties if position not in other.properties),
        tuple(card for card in bundle.cards if card not in other.cards),
    )


def completed(game: Position, offer: Offer) -> list[Text]:
    """The colour groups that an offer would complete for its proposer."""
    taken = set(offer.take.properties)
    after = titles.held_by(game, offer.proposer).keys() - offer.give.properties | taken
    groups = [group for group in game.layout.colour_groups if after.issuperset(group) and taken.intersection(group)]
    return [game.places[group[0]].group_mention for group in groups]
