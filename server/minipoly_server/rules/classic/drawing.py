"""The board as clients draw it, with each square's full rents."""

from minipoly_server.rules.classic.board import HOTEL, Layout, Place
from minipoly_server.rules.classic.settings import ClassicSettings
from minipoly_server.rules.classic.titles import rent_label
from minipoly_server.rules.ring import grid_for, ring
from minipoly_server.rules.squares import DRAW_A_CARD, NOTHING_HAPPENS, make_square, salary_summary
from minipoly_shared.board import Board, Square
from minipoly_shared.i18n import DOLLARS, Text, msg, plural


def drawn(layout: Layout, settings: ClassicSettings) -> Board:
    rows, columns = grid_for(len(layout.places))
    cells = zip(layout.places, ring(rows, columns, clockwise=True), strict=False)
    squares = [_square(layout, settings, place, cell) for place, cell in cells]
    symbol = None if layout.currency == DOLLARS else layout.currency.symbol
    return Board(rows, columns, squares, layout.translatable, layout.title, symbol, layout.currency.after)


def rent_range(place: Place) -> Text:
    """A property's kind and rents in one line."""
    low, high = rent_label(place, place.rents[0]), rent_label(place, place.rents[-1])
    if place.kind == "street":
        return msg(
            "{group} group. Rent {low}, up to {high} with a hotel", group=place.group_mention, low=low, high=high
        )
    kind = msg("Railroad") if place.kind == "railroad" else msg("Utility")
    if len(place.group) == 1:
        return msg("{kind}. Rent {rent}", kind=kind, rent=low)
    return msg(
        "{kind}. Rent {low}, up to {high} with all {total}", kind=kind, low=low, high=high, total=len(place.group)
    )


def _square(layout: Layout, settings: ClassicSettings, place: Place, cell: tuple[int, int]) -> Square:
    if not place.price:
        cards = [*map(layout.card_text, layout.decks.get(place.kind, ()))]
        summary = _summary(place, settings)
        return make_square(place.position, place.name, place.kind, cell, summary, details=cards, short=place.short)
    return make_square(
        place.position,
        place.name,
        place.kind,
        cell,
        rent_range(place),
        details=_rent_table(place),
        short=place.short,
        colour=place.colour,
        price=place.price,
        rent=rent_label(place, place.rents[0]),
        rents=place.rents,
        group=place.group_name,
        house_cost=place.house_cost or None,
        house_refund=place.house_refund or None,
    )


def _rent_table(place: Place) -> list[Text]:
    amount, cost = place.money(place.mortgage), place.money(place.lifting_cost)
    mortgage = msg("Mortgage: {amount}, lifted for {cost}", amount=amount, cost=cost)
    rents = [rent_label(place, rent) for rent in place.rents]
    if place.kind != "street":
        tiers = enumerate(rents, 1)
        return [*(msg("Rent with {owned} owned: {rent}", owned=owned, rent=rent) for owned, rent in tiers), mortgage]
    return [
        msg("Rent: {rent}", rent=rents[0]),
        msg("With the whole group: {rent}", rent=place.money(2 * place.rents[0])),
        *(
            plural("With {count} house: {rent}", "With {count} houses: {rent}", count=level, rent=rents[level])
            for level in range(1, HOTEL)
        ),
        msg("With a hotel: {rent}", rent=rents[HOTEL]),
        msg("Each house, or the hotel: {cost}", cost=place.money(place.house_cost)),
        mortgage,
    ]


def _summary(place: Place, settings: ClassicSettings) -> Text:
    match place.kind:
        case "go" if settings.salary and settings.double_salary_on_go:
            return msg("Collect {amount}, or twice that for stopping here", amount=place.money(settings.salary))
        case "go":
            return salary_summary(settings.salary, place.currency)
        case "bonus":
            return msg("Collect {amount}", amount=place.money(place.bonus))
        case "tax":
            return _tax_summary(place)
        case "jail":
            fine = place.money(place.charge)
            return msg("Just visiting, unless sent here: then leave by a double, a card or {fine}", fine=fine)
        case "free_parking":
            return msg("Collect the pot") if settings.free_parking_pot else NOTHING_HAPPENS
        case "go_to_jail":
            return msg("Go to jail, without salary")
    return DRAW_A_CARD


def _tax_summary(place: Place) -> Text:
    if not place.percent:
        return msg("Pay {amount}", amount=place.money(place.charge))
    if not place.charge:
        return msg("Pay {percent}% of your worth", percent=place.percent)
    return msg("Pay {percent}% of your worth, up to {most}", percent=place.percent, most=place.money(place.charge))
