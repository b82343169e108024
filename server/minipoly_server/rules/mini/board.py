"""The fourteen squares, and the two decks of cards."""

from typing import Literal, NamedTuple

from minipoly_server.rules.mini.settings import MiniSettings
from minipoly_server.rules.ring import ring
from minipoly_shared.board import Board, Square

GO, JAIL, SYDNEY = 0, 4, 13
JAIL_FINE = 50
ROWS, COLUMNS = 4, 5


class Place(NamedTuple):
    name: str
    kind: str
    price: int = 0
    colour: str | None = None


PLACES = (
    Place("Go", "go"),
    Place("Darwin", "street", 60, "#b5743c"),
    Place("Chance", "chance"),
    Place("Hobart", "street", 80, "#b5743c"),
    Place("Jail", "jail"),
    Place("Canberra", "street", 100, "#d6589f"),
    Place("Adelaide", "street", 120, "#d6589f"),
    Place("Free Parking", "free_parking"),
    Place("Perth", "street", 140, "#2f9e6e"),
    Place("Chest", "chest"),
    Place("Brisbane", "street", 160, "#2f9e6e"),
    Place("Go to Jail", "go_to_jail"),
    Place("Melbourne", "street", 180, "#3b74d1"),
    Place("Sydney", "street", 200, "#3b74d1"),
)


class Card(NamedTuple):
    text: str
    effect: Literal["advance_to", "go_back", "go_to_jail", "collect", "pay"]
    value: int = 0


DECKS = {
    "chance": (
        Card("Advance to Go.", "advance_to", GO),
        Card("Advance to Sydney.", "advance_to", SYDNEY),
        Card("Go to Jail.", "go_to_jail"),
        Card("You win the raffle: collect $50.", "collect", 50),
        Card("A parking ticket: pay $50.", "pay", 50),
        Card("Hail dents your roof: pay $100.", "pay", 100),
    ),
    "chest": (
        Card("Advance to Go.", "advance_to", GO),
        Card("Go back 2 squares.", "go_back", 2),
        Card("You find an opal: collect $100.", "collect", 100),
        Card("A garage sale: collect $20.", "collect", 20),
        Card("A visit to the vet: pay $50.", "pay", 50),
        Card("Your car breaks down: pay $150.", "pay", 150),
    ),
}


def rent(settings: MiniSettings, position: int) -> int:
    return PLACES[position].price * settings.rent_percent // 100


def drawn(settings: MiniSettings) -> Board:
    texts = {
        "go": f"Collect ${settings.salary}" if settings.salary else "No salary",
        "jail": "Nothing happens",
        "free_parking": "Nothing happens",
        "go_to_jail": f"Move to Jail and pay ${JAIL_FINE}",
        "chance": "Draw a card",
        "chest": "Draw a card",
    }
    squares = []
    for position, (row, column) in enumerate(ring(ROWS, COLUMNS, clockwise=False)):
        name, kind, price, colour = PLACES[position]
        square = Square(position=position, name=name, kind=kind, row=row, column=column, colour=colour)
        if price:
            square.price, square.rent = price, f"${rent(settings, position)}"
        square.text = texts.get(kind, f"Rent {square.rent}")
        square.details = [card.text for card in DECKS.get(kind, ())]
        squares.append(square)
    return Board(ROWS, COLUMNS, squares)
