"""The ten spaces. A house's figures are computed from its position, never stored."""

from minipoly_server.rules.ring import ring
from minipoly_server.rules.squares import make_square, salary_summary
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.board import Board, Square
from minipoly_shared.i18n import Text, money, msg, phrase, square_name

NAMES = (
    phrase("Go"),
    phrase("Lake House"),
    phrase("Telephone Company"),
    phrase("Beach House"),
    phrase("Jail Time"),
    phrase("Tower"),
    "?",
    phrase("Railroad"),
    phrase("Igloo"),
    phrase("Farmhouse"),
)
MENTIONS = tuple(square_name(position, name) for position, name in enumerate(NAMES))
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


def rent_label(settings: TenSettings, position: int, renovated: bool = False) -> Text:
    amount = money(rent(settings, position, renovated, die=1))
    return msg("{amount} x die", amount=amount) if position == TELEPHONE else amount


def drawn(settings: TenSettings) -> Board:
    cells = ring(ROWS, COLUMNS, clockwise=True)
    return Board(
        ROWS, COLUMNS, [_square(settings, position, cell) for position, cell in enumerate(cells)], translatable=True
    )


def _square(settings: TenSettings, position: int, cell: tuple[int, int]) -> Square:
    name = NAMES[position]
    if position == GO:
        return make_square(position, name, "go", cell, salary_summary(settings.salary))
    if position == JAIL:
        return make_square(position, name, "jail", cell, msg("Miss a turn"))
    if position == LUCK:
        return make_square(position, name, "chance", cell, msg("Roll for luck"))
    label, rents = rent_label(settings, position), [rent(settings, position, renovated=False, die=1)]
    if is_house(position):
        kind, colour = "street", "#2f9e6e" if position < LUCK else "#e08a2e"
        rents.append(house_rent(position, renovated=True))
        summary = msg("Rent {rent}, or {renovated} once renovated", rent=label, renovated=money(rents[1]))
    else:
        kind, colour = ("utility", "#8e6bbf") if position == TELEPHONE else ("railroad", "#6b7280")
        summary = msg("Rent {rent}", rent=label)
    house_cost = settings.renovation_cost if is_house(position) else None
    return make_square(
        position,
        name,
        kind,
        cell,
        summary,
        colour=colour,
        price=price(position),
        rent=label,
        rents=rents,
        house_cost=house_cost,
    )
