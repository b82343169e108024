"""Moving a token, and what the square where it stops does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic import auction, debts, decks, jail, titles
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.cards import AdvanceToNext, MovingCard
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic


def move(game: Classic, player: Player, roll: int, card: MovingCard | None = None) -> None:
    """Moves by the roll, or as the card says that the roll led to."""
    steps = game.layout.steps(card, player.position) if card else roll
    game.walk(player, steps)
    place = game.places[player.position]
    if place.price:
        title = game.table.titles.get(place.position)
        if title is None:
            _offer_for_sale(game, player, place)
        elif title.owner != player.seat:
            _charge_rent(game, player, place, roll, card)
        return
    match place.kind:
        case "chance" | "chest":
            _draw_card(game, player, place, roll)
        case "tax":
            debts.charge(game, player, BANK, place.charge, "tax", place.name)
        case "go_to_jail":
            jail.imprison(game, player)
        case "jail":
            game.tell("visit", player, f"{player.name} is only visiting.")
        case "free_parking":
            pot, game.table.pot = game.table.pot, 0
            game.pay(BANK, player, pot, "pot", f"landing on {place.name}")
        case "go":
            _stop_on_go(game, player, place, steps)


def buy(game: Classic, player: Player) -> None:
    place = game.places[player.position]
    game.table.titles[place.position] = Title(player.seat)
    game.pay(player, BANK, place.price, "purchase", place.name)
    game.table.phase = game.table.after_move()


def leave_unbought(game: Classic, player: Player) -> None:
    place = game.places[player.position]
    game.tell("pass", player, f"{player.name} does not buy {place.name}.")
    game.table.phase = game.table.after_move()
    if game.settings.auctions:
        auction.begin(game, place)


def _offer_for_sale(game: Classic, player: Player, place: Place) -> None:
    if titles.raisable(game, player) >= place.price:
        game.table.phase = "buy"
        return
    game.tell("cannot_afford", player, f"{player.name} cannot afford ${place.price} to buy {place.name}.")
    if game.settings.auctions:
        auction.begin(game, place)


def _charge_rent(game: Classic, player: Player, place: Place, roll: int, card: MovingCard | None) -> None:
    title = game.table.titles[place.position]
    owner = game.table.players[title.owner]
    rent = titles.rent(game, place, title) * (roll if place.kind == "utility" else 1)
    if not titles.collects(game, title):
        why = "it is mortgaged" if title.mortgaged else f"{owner.name} is in jail"
        game.tell("no_rent", player, f"No rent is due at {place.name}: {why}.")
        return
    if card and isinstance(card, AdvanceToNext):
        fresh = card.fresh_roll_multiplier
        rent = fresh * sum(game.roll(player, 2)) if fresh else card.rent_multiplier * rent
    debts.charge(game, player, owner, rent, "rent", f"rent at {place.name}")


def _draw_card(game: Classic, player: Player, place: Place, roll: int) -> None:
    card = decks.draw(game, player, place)
    if isinstance(card, MovingCard):
        move(game, player, roll, card)  # This ends: a board whose cards lead in a circle is refused.
    else:
        decks.obey(game, player, card, f"the {place.name} card")


def _stop_on_go(game: Classic, player: Player, place: Place, steps: int) -> None:
    if steps < 0:  # Walking pays the salary only going forward.
        game.pay(BANK, player, game.settings.salary, "salary")
    if game.settings.double_salary_on_go:
        game.pay(BANK, player, game.settings.salary, "salary", f"stopping on {place.name}")
