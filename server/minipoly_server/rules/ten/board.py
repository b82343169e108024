"""The ten spaces. A house's figures are computed from its position, never stored."""

from minipoly_server.rules.ring import ring
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.board import Board, Square

NAMES = (
    "Go",
    "Lake House",
    "Telephone Company",
    "Beach House",
    "Jail Time",
    "Tower",
    "?",
    "Railroad",
    "Igloo",
    "Farmhouse",
)
GO, TELEPHONE, JAIL, LUCK, RAILROAD = 0, 2, 4, 6, 7
TELEPHONE_PRICE, RAILROAD_PRICE = 150, 100
ROWS, COLUMNS = 3, 4


def is_house(position: int) -> bool:
    return position not in (GO, TELEPHONE, JAIL, LUCK, RAILROAD)


def price(position: int) -> int:
    if position == TELEPHONE:
        return TELEPHONE_PRICE
    if position == RAILROAD:
        return RAILROAD_PRICE
    return 20 * (position % 7)


def house_rent(position: int, renovated: bool) -> int:
    bare = price(position) // 5
    return 2 * bare + 1 if renovated else bare


def rent(settings: TenSettings, position: int, renovated: bool, die: int) -> int:
    if position == TELEPHONE:
        return settings.telephone_multiplier * die
    if position == RAILROAD:
        return settings.railroad_rent
    return house_rent(position, renovated)


def rent_label(settings: TenSettings, position: int, renovated: bool = False) -> str:
    amount = rent(settings, position, renovated, die=1)
    return f"${amount} x die" if position == TELEPHONE else f"${amount}"


def drawn(settings: TenSettings) -> Board:
    cells = ring(ROWS, COLUMNS, clockwise=True)
    return Board(ROWS, COLUMNS, [_square(settings, position, *cell) for position, cell in enumerate(cells)])


def _square(settings: TenSettings, position: int, row: int, column: int) -> Square:
    square = Square(position=position, name=NAMES[position], kind="street", row=row, column=column)
    if position == GO:
        square.kind, square.text = "go", f"Collect ${settings.salary}" if settings.salary else "No salary"
    elif position == JAIL:
        square.kind, square.text = "jail", "Miss a turn"
    elif position == LUCK:
        square.kind, square.text = "chance", "Roll for luck"
    else:
        square.price, square.rent = price(position), rent_label(settings, position)
        square.text = f"Rent {square.rent}"
        if position == TELEPHONE:
            square.kind, square.colour = "utility", "#8e6bbf"
        elif position == RAILROAD:
            square.kind, square.colour = "railroad", "#6b7280"
        else:
            square.colour = "#2f9e6e" if position < LUCK else "#e08a2e"
            square.text += f", or ${house_rent(position, renovated=True)} once renovated"
    return square
