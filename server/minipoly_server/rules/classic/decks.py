"""The Chance and Chest decks: drawing a card, and doing what it says unless that is a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic import debts, jail
from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.cards import Card, GoToJail, JailFree, Money, Repairs
from minipoly_server.rules.classic.titles import held_by
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic


def draw(game: Classic, player: Player, place: Place) -> Card:
    """The dice pick from the cards not yet drawn. An empty deck refills with all that nobody holds."""
    table, deck, cards = game.table, place.kind, game.layout.decks[place.kind]
    if not table.undrawn.get(deck):
        held = [card for hand in table.jail_cards.values() for card in hand]
        table.undrawn[deck] = [index for index in range(len(cards)) if (deck, index) not in held]
    left = table.undrawn[deck]
    wording = game.layout.wording
    drawn = game.draw("card", player, len(left), lambda nth: f"{place.name}: {wording(cards[left[nth - 1]])}")
    index = left.pop(drawn - 1)
    if isinstance(cards[index], JailFree):
        table.jail_cards.setdefault(player.seat, []).append((deck, index))
    return cards[index]


def obey(game: Classic, player: Player, card: Card, what: str) -> None:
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
            debts.charge(game, player, BANK, cost, "card", "repairs")
        case GoToJail():
            jail.imprison(game, player)
