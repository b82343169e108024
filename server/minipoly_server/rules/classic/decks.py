"""The Chance and Chest decks: drawing a card, and doing what it says unless that is a move."""

from minipoly_server.rules.classic import debts, jail
from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.cards import (
    AdvanceTo,
    AdvanceToNext,
    Card,
    GoToJail,
    JailFree,
    Money,
    MoveBy,
    Repairs,
)
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import held_by
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, msg


def draw(game: Position, player: Player, place: Place) -> Card:
    """The dice pick from the cards not yet drawn. An empty deck refills with all that nobody holds."""
    table, deck, cards = game.table, place.kind, game.layout.decks[place.kind]
    if not table.undrawn.get(deck):
        held = [card for hand in table.jail_cards.values() for card in hand]
        table.undrawn[deck] = [index for index in range(len(cards)) if (deck, index) not in held]
    left = table.undrawn[deck]
    sides = len(left)
    drawn = game.draw(sides)
    index = left.pop(drawn - 1)
    card = cards[index]
    facts: Facts = {"deck": deck, "effect": card.effect, **_figures(game, card, place), "sides": sides, "dice": [drawn]}
    game.tell("card", "{square}: {card}", player, facts, square=place, card=game.layout.card_text(card))
    if isinstance(card, JailFree):
        table.jail_cards.setdefault(player.seat, []).append((deck, index))
    return card


def _figures(game: Position, card: Card, place: Place) -> Facts:
    match card:
        case AdvanceTo() | AdvanceToNext():
            return {"position": (place.position + game.layout.steps(card, place.position)) % len(game.places)}
        case MoveBy():
            return {"steps": card.steps}
        case Money():
            return {"amount": card.amount}
        case Repairs():
            return {"per_house": card.per_house, "per_hotel": card.per_hotel}
    return {}


def obey(game: Position, player: Player, card: Card, what: Text) -> None:
    others = [other for other in game.still_in() if other is not player]
    match card:
        case Money(effect="collect"):
            game.pay(BANK, player, card.amount, "card", what)
        case Money(effect="pay"):
            debts.charge(game, player, BANK, card.amount, "card", what)
        case Money(effect="collect_from_each_player"):
            for other in others:
                debts.charge(game, other, player, card.amount, "card", what)
        case Money(effect="pay_each_player"):
            for other in others:
                debts.charge(game, player, other, card.amount, "card", what)
        case Repairs():
            levels = [title.level for title in held_by(game, player.seat).values()]
            cost = sum(card.per_hotel if level == HOTEL else level * card.per_house for level in levels)
            debts.charge(game, player, BANK, cost, "card", msg("repairs"))
        case GoToJail():
            jail.imprison(game, player)
