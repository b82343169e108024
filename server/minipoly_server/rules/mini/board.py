"""The fourteen squares, and the two decks of cards."""

from typing import Literal, NamedTuple

from minipoly_server.rules.mini.settings import MiniSettings
from minipoly_server.rules.ring import ring
from minipoly_server.rules.squares import DRAW_A_CARD, NOTHING_HAPPENS, make_square, salary_summary
from minipoly_shared.board import Board, Square
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, money, msg, phrase, square_name

GO, JAIL, SYDNEY = 0, 4, 13
JAIL_FINE = 50
ROWS, COLUMNS = 4, 5


class Place(NamedTuple):
    name: str
    kind: str
    price: int = 0
    colour: str | None = None


PLACES = (
    Place(phrase("Go"), "go"),
    Place(phrase("Darwin"), "street", 60, "#b5743c"),
    Place(phrase("Chance"), "chance"),
    Place(phrase("Hobart"), "street", 80, "#b5743c"),
    Place(phrase("Jail"), "jail"),
    Place(phrase("Canberra"), "street", 100, "#d6589f"),
    Place(phrase("Adelaide"), "street", 120, "#d6589f"),
    Place(phrase("Free Parking"), "free_parking"),
    Place(phrase("Perth"), "street", 140, "#2f9e6e"),
    Place(phrase("Chest"), "chest"),
    Place(phrase("Brisbane"), "street", 160, "#2f9e6e"),
    Place(phrase("Go to Jail"), "go_to_jail"),
    Place(phrase("Melbourne"), "street", 180, "#3b74d1"),
    Place(phrase("Sydney"), "street", 200, "#3b74d1"),
)
MENTIONS = tuple(square_name(position, place.name) for position, place in enumerate(PLACES))


class Card(NamedTuple):
    text: Text
    effect: Literal["advance_to", "go_back", "go_to_jail", "collect", "pay"]
    value: int = 0

    def facts(self) -> Facts:
        """The card's figures, under the names that the big game's cards have."""
        match self.effect:
            case "advance_to":
                return {"effect": "advance_to", "position": self.value}
            case "go_back":
                return {"effect": "move_by", "steps": -self.value}
            case "go_to_jail":
                return {"effect": "go_to_jail"}
        return {"effect": self.effect, "amount": self.value}


DECKS = {
    "chance": (
        Card(msg("Advance to Go."), "advance_to", GO),
        Card(msg("Advance to Sydney."), "advance_to", SYDNEY),
        Card(msg("Go to Jail."), "go_to_jail"),
        Card(msg("You win the raffle: collect {amount}.", amount=money(50)), "collect", 50),
        Card(msg("A parking ticket: pay {amount}.", amount=money(50)), "pay", 50),
        Card(msg("Hail dents your roof: pay {amount}.", amount=money(100)), "pay", 100),
    ),
    "chest": (
        Card(msg("Advance to Go."), "advance_to", GO),
        Card(msg("Go back 2 squares."), "go_back", 2),
        Card(msg("You find an opal: collect {amount}.", amount=money(100)), "collect", 100),
        Card(msg("A garage sale: collect {amount}.", amount=money(20)), "collect", 20),
        Card(msg("A visit to the vet: pay {amount}.", amount=money(50)), "pay", 50),
        Card(msg("Your car breaks down: pay {amount}.", amount=money(150)), "pay", 150),
    ),
}


def rent(settings: MiniSettings, position: int) -> int:
    return PLACES[position].price * settings.rent_percent // 100


def drawn(settings: MiniSettings) -> Board:
    cells = ring(ROWS, COLUMNS, clockwise=False)
    return Board(
        ROWS, COLUMNS, [_square(settings, position, cell) for position, cell in enumerate(cells)], translatable=True
    )


def _square(settings: MiniSettings, position: int, cell: tuple[int, int]) -> Square:
    name, kind, price, colour = PLACES[position]
    if price:
        amount = rent(settings, position)
        summary = msg("Rent {rent}", rent=money(amount))
        return make_square(
            position, name, kind, cell, summary, colour=colour, price=price, rent=money(amount), rents=[amount]
        )
    if kind in DECKS:
        return make_square(position, name, kind, cell, DRAW_A_CARD, details=[card.text for card in DECKS[kind]])
    summaries = {
        "go": salary_summary(settings.salary),
        "go_to_jail": msg("Move to Jail and pay {fine}", fine=money(JAIL_FINE)),
    }
    return make_square(position, name, kind, cell, summaries.get(kind, NOTHING_HAPPENS))
