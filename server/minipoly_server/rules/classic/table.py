"""Everything on the table in the 40-square game. All of it is public: no deck has a hidden order."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from minipoly_server.rules.table import Table
from minipoly_shared.i18n import I18n

JailCard: TypeAlias = tuple[str, int]  # Its deck, and its index there.


@dataclass(slots=True)
class Title:
    """An owned property. `level` is 1 to 4 for houses, and 5 for a hotel."""

    owner: int
    level: int = 0
    mortgaged: bool = False


@dataclass(slots=True)
class Debt:
    """`creditor` is None for the bank. The fields from `reason` on describe the payment that will settle it."""

    debtor: int
    creditor: int | None
    amount: int
    reason: str
    what: str
    what_i18n: I18n = None
    position: int | None = None


@dataclass(slots=True)
class Auction:
    """`bidders` are the seats that have not dropped out, from the one who has the menu to the leader."""

    position: int
    bidders: list[int]
    bid: int = 0
    leader: int | None = None


@dataclass(frozen=True, slots=True)
class Bundle:
    """One side of a trade. Properties are positions, in board order."""

    cash: int = 0
    properties: tuple[int, ...] = ()
    cards: tuple[JailCard, ...] = ()


@dataclass(frozen=True, slots=True)
class Offer:
    """The proposer would give one bundle to the partner, and take the other.

    A counter-offer is made `instead_of` giving and taking two other bundles.
    """

    proposer: int
    partner: int
    give: Bundle
    take: Bundle
    instead_of: tuple[Bundle, Bundle] | None = field(default=None, compare=False)

    def reversed(self) -> "Offer":
        """The same offer, as the partner would propose them."""
        return Offer(self.partner, self.proposer, self.take, self.give)


@dataclass(slots=True)
class StandingOffer:
    """An offer in a live game, with the round in which it was made and those of its properties then mortgaged."""

    id: int
    offer: Offer
    round: int
    mortgaged: list[int]


@dataclass(slots=True)
class Drafting:
    """A player is putting an offer together."""

    author: int


@dataclass(slots=True)
class Declined:
    """An offer that was declined, countered or withdrawn, so that a computer need not make it again."""

    offer: Offer
    round: int


@dataclass(slots=True)
class Release:
    """The phase after a third failure in jail: once the fine is paid, the token moves by that roll."""

    roll: int


Phase: TypeAlias = Literal["roll", "buy", "end", "over"] | Release
"""Where the turn stands. When it is `over`, only the auctions of a bankrupt's properties remain."""


@dataclass(slots=True)
class Undoable:
    """A step or a plan: what its player `paid` for it, and the rest as it was before."""

    seat: int
    paid: int
    titles: dict[int, Title]
    mortgaged: list[int]
    sold_from: list[int]
    interest_paid: list[int]


@dataclass(slots=True)
class ThisTurn:
    """Counts that limit what can be repeated within one turn, so that every turn ends."""

    doubles: int = 0  # In a row.
    offers: int = 0
    abandoned_drafts: int = 0
    mortgaged: list[int] = field(default_factory=list)
    sold_from: list[int] = field(default_factory=list)
    undos: dict[int, int] = field(default_factory=dict)  # By seat.
    undoable: list[Undoable] = field(default_factory=list)  # All by one player, the latest last.


@dataclass(slots=True, kw_only=True)
class ClassicTable(Table):
    """The menu belongs to the interruption if there is one, else to the first debt, else to the phase."""

    phase: Phase = "roll"
    debts: list[Debt] = field(default_factory=list)
    interruption: Auction | Drafting | Offer | None = None
    this_turn: ThisTurn = field(default_factory=ThisTurn)
    titles: dict[int, Title] = field(default_factory=dict)  # By position. The rest is the bank's.
    repossessed: list[int] = field(default_factory=list)  # To be auctioned when this turn is over.
    undrawn: dict[str, list[int]] = field(default_factory=dict)  # By deck, the indexes of its cards.
    jail_cards: dict[int, list[JailCard]] = field(default_factory=dict)  # By seat.
    jail_failures: dict[int, int] = field(default_factory=dict)  # By seat.
    pot: int = 0
    declined: list[Declined] = field(default_factory=list)  # Each proposer's latest few, oldest first.
    interest_paid: list[int] = field(default_factory=list)  # Mortgages whose new owner has not rolled since.
    # Only in a live game:
    offers: list[StandingOffer] = field(default_factory=list)
    last_offer: int = 0  # Its id.
    offers_sent: dict[int, int] = field(default_factory=dict)  # By seat, since its turn last began.
    previous_turn: int | None = None
    moments: int = 0  # Purchases and steps since the last roll, by players who have controls.

    def after_move(self) -> Phase:
        """A double rolls again."""
        return "roll" if self.this_turn.doubles else "end"
