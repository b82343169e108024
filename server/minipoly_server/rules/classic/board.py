"""A board as the rules use it. Games with the same board file share one, so everything here is frozen."""

from collections.abc import Mapping
from dataclasses import dataclass

from minipoly_server.rules.classic import amounts
from minipoly_server.rules.classic.cards import AdvanceTo, AdvanceToNext, Card, MovingCard
from minipoly_shared.i18n import Currency, Text, as_text, joined, money, msg, square_name

HOTEL = 5  # The level above four houses.

_KINDS = {"railroad": msg("railroad"), "utility": msg("utility")}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Place:
    """One square. Only a property has a price.

    `rents` go by level for a street, and by how many the owner has for a railroad or a utility, whose figures
    multiply the roll. `group` holds the positions of the whole group, this one among them.
    """

    position: int
    name: str
    kind: str
    currency: Currency
    translatable: bool
    short: str | None = None
    price: int = 0
    rents: tuple[int, ...] = ()
    house_cost: int = 0
    group: tuple[int, ...] = ()
    group_name: str = ""
    colour: str | None = None
    charge: int = 0  # A tax, or the jail's fine.
    percent: int = 0  # A tax on worth. Any `charge` is then the most that it can be.
    bonus: int = 0

    def money(self, amount: int) -> Text:
        return money(amount, self.currency)

    def tax(self, worth: int) -> int:
        if not self.percent:
            return self.charge
        share = max(worth, 0) * self.percent // 100
        return min(share, self.charge or share)

    @property
    def mention(self) -> Text:
        return square_name(self.position, self.name)

    @property
    def group_mention(self) -> Text:
        """A street's group is named by the board's author, and the others by their kind."""
        return _words(self.group_name, self.translatable) if self.kind == "street" else _KINDS[self.kind]

    @property
    def mortgage(self) -> int:
        return amounts.half(self.price)

    @property
    def interest(self) -> int:
        """A tenth of the mortgage, rounded up."""
        return (self.mortgage + 9) // 10

    @property
    def lifting_cost(self) -> int:
        return self.mortgage + self.interest

    @property
    def house_refund(self) -> int:
        return amounts.half(self.house_cost)


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False, kw_only=True)
class Layout:
    """The squares in the order of play, the decks by the kind of square that draws them, and the bank's stock."""

    places: tuple[Place, ...]
    by_id: Mapping[str, Place]  # Cards name a square by its id, so that it can be renamed or moved.
    colour_groups: tuple[tuple[int, ...], ...]
    jail: Place
    decks: Mapping[str, tuple[Card, ...]]
    houses: int
    hotels: int
    translatable: bool  # The usual board's words are in the catalogue. A host's own are left as they are.
    title: str | None
    currency: Currency
    digits: int  # Of its middle price.
    settings: Mapping[str, int]  # Its own starting cash and salary, if it has them.

    def scaled(self, usual: int) -> int:
        """An amount that suits the usual board, in proportion to this one."""
        return amounts.scaled(usual, self.digits)

    @property
    def step(self) -> int:
        """The least rise of a bid, and what computers round their sums to."""
        return self.scaled(10)

    def card_text(self, card: Card) -> Text:
        """A card's story, and an instruction that is worded from its figures so that it cannot be wrong."""
        if isinstance(card, AdvanceTo):
            instruction = msg("Advance to {square}.", square=self.by_id[card.square])
        else:
            instruction = card.instruction(self.currency)
        return joined([_words(card.text, self.translatable), instruction], "sentences") if card.text else instruction

    def steps(self, card: MovingCard, start: int) -> int:
        """How far a card moves the token that drew it at `start`. Advancing always goes forward."""
        count = len(self.places)
        if isinstance(card, AdvanceTo):
            return (self.by_id[card.square].position - start) % count
        if isinstance(card, AdvanceToNext):
            return min((place.position - start) % count for place in self.places if place.kind == card.kind)
        return card.steps


def _words(text: str, translatable: bool) -> Text:
    return as_text(Text(text) if translatable else text)
