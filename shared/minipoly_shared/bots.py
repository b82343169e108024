"""What a bot is, and what it sees: the same on a server and in the simulator."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias, TypedDict

from minipoly_shared.board import Board
from minipoly_shared.controls import Control
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice, Menu
from minipoly_shared.state import Deed, Offer, State


class Settings(TypedDict, total=False):
    """A game has the first three, and then those of its ruleset."""

    starting_cash: int
    salary: int
    round_limit: int
    # ten
    railroad_rent: int
    telephone_multiplier: int
    renovation_cost: int
    luck_gain: list[int]
    luck_loss: list[int]
    cash_target: int | None
    # mini
    cash_limit: int
    rent_percent: int
    # classic
    auctions: bool
    free_parking_pot: bool
    double_salary_on_go: bool
    rent_in_jail: bool
    even_building: bool
    building_shortage: bool
    dealt_properties: int
    live: bool


@dataclass(slots=True, kw_only=True)
class View(State):
    """The state, with the rest of the game as the bot in `seat` sees it.

    `events` are those since the bot was last called. Only a LiveBot has `controls`.
    """

    seat: int
    ruleset: str
    settings: Settings
    board: Board
    events: list[Event]
    controls: list[Control]

    @property
    def offer(self) -> Offer | None:
        """The offer that the menu asks about. Its `id` is 0 unless the game is live."""
        if not (self.menu and self.menu.kind == "offer"):
            return None
        facts = self.menu.facts
        sides = facts["give"], facts["take"], facts.get("instead_of")
        return Offer(facts.get("offer", 0), facts["proposer"], self.menu.seat, *sides)

    def deed(self, position: int) -> Deed | None:
        """None while the bank has the square."""
        return next((deed for deed in self.deeds if deed.position == position), None)

    def control(self, control_id: str) -> Control | None:
        return next((control for control in self.controls if control.id == control_id), None)


Bot: TypeAlias = Callable[[View, Menu], str | Choice]
"""Given the game and its own menu, returns an option's id, or a Choice if it has values for the option's fields."""


@dataclass(frozen=True, slots=True)
class LiveBot:
    """A bot that also uses controls. `react` is called when the game has changed, and returns one to use, or None."""

    choose: Bot
    react: Callable[[View], str | Choice | None]

    def __call__(self, view: View, menu: Menu) -> str | Choice:
        return self.choose(view, menu)
