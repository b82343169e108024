"""The board as clients draw it, with each square's full rents."""

from minipoly_server.rules.classic.board import HOTEL, Layout, Place
from minipoly_server.rules.classic.settings import ClassicSettings
from minipoly_server.rules.classic.titles import LEVELS, rent_label
from minipoly_server.rules.ring import grid_for, ring
from minipoly_shared.board import Board, Square


def drawn(layout: Layout, settings: ClassicSettings) -> Board:
    rows, columns = grid_for(len(layout.places))
    squares = [
        Square(
            position=place.position,
            name=place.name,
            kind=place.kind,
            row=row,
            column=column,
            price=place.price or None,
            rent=rent_label(place, place.rents[0]) if place.price else None,
            colour=place.colour,
            text=_summary(place, settings),
            details=rent_table(place) if place.price else [*map(layout.wording, layout.decks.get(place.kind, ()))],
        )
        for place, (row, column) in zip(layout.places, ring(rows, columns, clockwise=True), strict=False)
    ]
    return Board(rows, columns, squares)


def rent_table(place: Place) -> list[str]:
    mortgage = f"Mortgage: ${place.mortgage}, lifted for ${place.lifting_cost}"
    if place.kind != "street":
        tiers = enumerate(place.rents, 1)
        return [*(f"Rent with {count} owned: {rent_label(place, rent)}" for count, rent in tiers), mortgage]
    return [
        f"Rent: ${place.rents[0]}",
        f"With the whole group: ${2 * place.rents[0]}",
        *(f"With {LEVELS[level]}: ${place.rents[level]}" for level in range(1, HOTEL)),
        f"With a hotel: ${place.rents[HOTEL]}",
        f"Each house, or the hotel: ${place.house_cost}",
        mortgage,
    ]


def rent_range(place: Place) -> str:
    """A property's kind and rents in one line."""
    low, high = rent_label(place, place.rents[0]), rent_label(place, place.rents[-1])
    if place.kind == "street":
        return f"{place.group_name} group. Rent {low}, up to {high} with a hotel"
    rise = f", up to {high} with all {len(place.group)}" if len(place.group) > 1 else ""
    return f"{place.kind.capitalize()}. Rent {low}{rise}"


def _summary(place: Place, settings: ClassicSettings) -> str:
    if place.price:
        return rent_range(place)
    bonus = ", or twice that for stopping here" if settings.double_salary_on_go else ""
    return {
        "go": f"Collect ${settings.salary}{bonus}" if settings.salary else "No salary",
        "tax": f"Pay ${place.charge}",
        "jail": f"Just visiting, unless sent here: then leave by a double, a card or ${place.charge}",
        "free_parking": "Collect the pot" if settings.free_parking_pot else "Nothing happens",
        "go_to_jail": "Go to jail, without salary",
        "chance": "Draw a card",
        "chest": "Draw a card",
    }[place.kind]
