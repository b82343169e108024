"""The contents of an offer: as fields to fill in, as a choice's args, as facts, and in words."""

from typing import Any

from minipoly_server.rules.classic import mortgages, titles
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, JailCard, Offer
from minipoly_server.rules.menus import choices_field, integer_field, make_item
from minipoly_shared.events import Facts, Side
from minipoly_shared.i18n import Text, listed, money, msg, plural
from minipoly_shared.menu import Args, ChoicesField, Field, IntegerField

_JAIL_CARDS = {"chance": msg("Jail card (chance)"), "chest": msg("Jail card (chest)")}


def fields(game: Position, draft: Offer) -> list[Field]:
    """Asks for `give`, `give_cash`, `take` and `take_cash`, starting from a draft. One with no choice is left out."""
    partner = game.table.players[draft.partner]
    goods, cash = msg("You get from {player}", player=partner), msg("Cash that you get from {player}", player=partner)
    return [
        *_side_fields(game, draft.proposer, draft.give, "give", msg("You give"), msg("Cash that you give")),
        *_side_fields(game, draft.partner, draft.take, "take", goods, cash),
    ]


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


def described(game: Position, bundle: Bundle) -> Text:
    parts = [_property(game, position) for position in bundle.properties]
    if bundle.cards:
        parts.append(jail_cards(len(bundle.cards)))
    if bundle.cash:
        parts.append(money(bundle.cash))
    return listed(parts) if parts else msg("nothing")


def jail_cards(count: int) -> Text:
    return plural("{count} jail card", "{count} jail cards", count=count)


def explained(game: Position, offer: Offer) -> list[Text]:
    """What the partner needs to know to judge an offer."""
    proposer = game.table.players[offer.proposer]
    lines = [
        msg("You get: {things}.", things=described(game, offer.give)),
        msg("You give: {things}.", things=described(game, offer.take)),
        *(msg("You would have the whole {group} group.", group=name) for name in completed(game, offer.reversed())),
    ]
    if interest := mortgages.interest_due(game, offer.give.properties):
        lines.append(msg("You would owe the bank {amount} in mortgage interest at once.", amount=money(interest)))
    for name in completed(game, offer):
        lines.append(msg("{player} would have the whole {group} group.", player=proposer, group=name))
    if interest := mortgages.interest_due(game, offer.take.properties):
        lines.append(
            msg(
                "{player} would owe the bank {amount} in mortgage interest at once.",
                player=proposer,
                amount=money(interest),
            )
        )
    return lines


def _side_fields(
    game: Position, seat: int, draft: Bundle, name: str, goods_label: Text, cash_label: Text
) -> list[Field]:
    held, cash = titles.held_by(game, seat), game.table.players[seat].cash
    positions = [place.position for place in titles.unimproved(game, held)]
    items = [make_item(str(position), _property(game, position), position) for position in positions]
    items += [make_item(_card_id(card), _JAIL_CARDS[card[0]]) for card in game.table.jail_cards.get(seat, ())]
    asked: list[Field] = []
    if items:
        chosen = [*map(str, draft.properties), *map(_card_id, draft.cards)]
        asked.append(choices_field(name, goods_label, items, default=chosen))
    if cash:
        asked.append(integer_field(f"{name}_cash", cash_label, default=draft.cash, least=0, most=cash))
    return asked


def _bundle(args: Args, name: str) -> Bundle:
    ids = args.get(name, ())
    properties = sorted(int(each) for each in ids if each.isdigit())
    cards = sorted((deck, int(index)) for deck, _, index in (each.partition(":") for each in ids) if index)
    return Bundle(args.get(f"{name}_cash", 0), tuple(properties), tuple(cards))


def _card_id(card: JailCard) -> str:
    return f"{card[0]}:{card[1]}"


def _property(game: Position, position: int) -> Text:
    place = game.places[position]
    group, price = place.group_mention, money(place.price)
    if game.table.titles[position].mortgaged:
        return msg("{square} ({group}, {price}, mortgaged)", square=place, group=group, price=price)
    return msg("{square} ({group}, {price})", square=place, group=group, price=price)


def completed(game: Position, offer: Offer) -> list[str]:
    """The colour groups that an offer would complete for its proposer."""
    taken = set(offer.take.properties)
    after = titles.held_by(game, offer.proposer).keys() - offer.give.properties | taken
    groups = [group for group in game.layout.colour_groups if after.issuperset(group) and taken.intersection(group)]
    return [game.places[group[0]].group_name for group in groups]
