"""A plan for a player's properties: the level that each should end at, and what that costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, TypeAlias

from minipoly_client.core.squares import name_of
from minipoly_client.core.table import Table
from minipoly_client.text import labelled, money, tr, tr_plural
from minipoly_shared.board import Square
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, ChoicesField, IntegerField, Option
from minipoly_shared.state import Player

PLAN = "plan"  # The control's id.
MORTGAGED, HOTEL = -1, 5

Levels: TypeAlias = Mapping[int, int]
"""By position. A mortgage counts as the level below an empty lot, so that every property has a single scale."""


def level_name(level: int) -> str:
    if level == MORTGAGED:
        return tr("mortgaged")
    if level == HOTEL:
        return tr("hotel")
    return tr_plural("{count} house", "{count} houses", count=level) if level else tr("no buildings")


@dataclass(frozen=True, slots=True)
class Estate:
    table: Table
    me: Player
    form: Option | Control

    @classmethod
    def of(cls, table: Table, seat: int, form: Option | Control) -> Self | None:
        return cls(table, table.state.player(seat), form) if form.id == PLAN else None

    @property
    def levels(self) -> dict[int, int]:
        """As they are now, in the board's order."""
        deeds = sorted(self.table.state.deeds, key=lambda deed: deed.position)
        return {
            each.position: MORTGAGED if each.mortgaged else each.level for each in deeds if each.owner == self.me.seat
        }

    def highest(self, position: int) -> int:
        return field.max if (field := self._level_fields.get(position)) else 0

    def args(self, wanted: Levels) -> Args:
        wanted = {**self.levels, **wanted}
        args: dict[str, object] = {
            field.name: max(wanted[at], 0) for at, field in self._level_fields.items() if at in wanted
        }
        for field in self._mortgage_fields:
            is_mortgage = field.name == "mortgage"
            args[field.name] = [
                each.id for each in field.choices if (wanted.get(int(each.id)) == MORTGAGED) == is_mortgage
            ]
        return args

    def wanted(self, args: Args) -> dict[int, int]:
        """The reverse of `args`."""
        mortgaged = {at for at, level in self.levels.items() if level == MORTGAGED}
        mortgaged = mortgaged - {*map(int, args.get("lift", ()))} | {*map(int, args.get("mortgage", ()))}
        built = {at: args.get(field.name, field.default) for at, field in self._level_fields.items()}
        return {at: MORTGAGED if at in mortgaged else built.get(at, 0) for at in self.levels}

    def cost(self, square: Square, level: int) -> int:
        """Of bringing a property to that level. It is negative if that pays."""
        now = self.levels[square.position]
        built = max(level, 0) - max(now, 0)
        cost = built * ((square.house_cost if built > 0 else square.house_refund) or 0)
        if (now == MORTGAGED) != (level == MORTGAGED):
            items = (item for field in self._mortgage_fields for item in field.choices)
            cost += next((item.cost or 0 for item in items if item.position == square.position), 0)
        return cost

    def total(self, wanted: Levels) -> str:
        if not (changes := self._changes(wanted)):
            return tr("You have {cash}.", cash=money(self.me.cash))
        cost = sum(self.cost(square, level) for square, level in changes)
        if cost > self.me.cash:
            return tr("That costs {total}, and you have only {cash}.", total=money(cost), cash=money(self.me.cash))
        left = money(self.me.cash - cost)
        if cost < 0:
            return tr("That raises {total}, and leaves you {cash}.", total=money(-cost), cash=left)
        return tr("That costs {total}, and leaves you {cash}.", total=money(cost), cash=left)

    def summary(self, args: Args) -> list[str]:
        wanted = self.wanted(args)
        changes = (labelled(name_of(square), level_name(level)) for square, level in self._changes(wanted))
        return [*changes, self.total(wanted)]

    def _changes(self, wanted: Levels) -> list[tuple[Square, int]]:
        squares = self.table.board.squares
        return [(squares[at], wanted[at]) for at, now in self.levels.items() if wanted.get(at, now) != now]

    @property
    def _level_fields(self) -> dict[int, IntegerField]:
        fields = (each for each in self.form.fields if isinstance(each, IntegerField))
        return {field.position: field for field in fields if field.position is not None}

    @property
    def _mortgage_fields(self) -> list[ChoicesField]:
        return [each for each in self.form.fields if isinstance(each, ChoicesField)]
