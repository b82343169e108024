"""An offer that is being drafted: its two sides, and what it would lead to."""

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from minipoly_client.core.squares import group_of, owner_of
from minipoly_client.core.table import Table
from minipoly_client.text import label_of, listed, money, msg, on_the_board, tr
from minipoly_shared.controls import Control
from minipoly_shared.i18n import Param, Text
from minipoly_shared.menu import Args, ChoicesField, IntegerField, Item, Option
from minipoly_shared.state import Player

Side: TypeAlias = Literal["give", "take"]
SIDES: tuple[Side, Side] = ("give", "take")


def is_about_trade(control: Control) -> bool:
    """Whether it makes, answers or withdraws an offer."""
    return not {"partner", "offer"}.isdisjoint(control.facts or ())


@dataclass(frozen=True, slots=True)
class Trade:
    table: Table
    me: Player
    partner: Player
    form: Option | Control

    @classmethod
    def of(cls, table: Table, seat: int, form: Option | Control) -> Self | None:
        """None unless the option or control asks for an offer's contents."""
        partner = _partner(table, form) if form.fields else None
        return None if partner is None else cls(table, table.state.player(seat), table.state.player(partner), form)

    def giver(self, side: Side) -> Player:
        return self.me if side == "give" else self.partner

    def goods(self, side: Side) -> ChoicesField | None:
        return next((each for each in self.form.fields if isinstance(each, ChoicesField) and each.name == side), None)

    def cash(self, side: Side) -> IntegerField | None:
        amounts = (each for each in self.form.fields if isinstance(each, IntegerField))
        return next((each for each in amounts if each.name == f"{side}_cash"), None)

    def summary(self, args: Args) -> list[str]:
        return [
            tr("You give: {things}.", things=self._described("give", args)),
            tr("You get: {things}.", things=self._described("take", args)),
            *self.completions(args),
        ]

    def completions(self, args: Args) -> list[str]:
        """A sentence for each group that one side would then hold whole."""
        mine, theirs = self._completed("take", args), self._completed("give", args)
        return [
            *(tr("You would have the whole {group} group.", group=group) for group in mine),
            *(tr("{player} would have the whole {group} group.", player=self.partner, group=each) for each in theirs),
        ]

    def _chosen(self, side: Side, args: Args) -> list[Item]:
        goods = self.goods(side)
        return [item for item in goods.choices if item.id in args.get(side, goods.default)] if goods else []

    def _described(self, side: Side, args: Args) -> Text:
        parts: list[Param] = [label_of(item) for item in self._chosen(side, args)]
        if (field := self.cash(side)) and (cash := args.get(field.name, field.default)):
            parts.append(money(cash))
        return listed(parts) if parts else msg("nothing")

    def _completed(self, side: Side, args: Args) -> list[str]:
        """The groups that this side's goods complete for whoever gets them."""
        other: Side = "take" if side == "give" else "give"
        board, state, receiver = self.table.board, self.table.state, self.giver(other).seat
        gets, loses = ({item.position for item in self._chosen(each, args)} for each in (side, other))
        held = gets | {each.position for each in board.squares if owner_of(each, state) == receiver} - loses
        gained = (square for square in board.squares if square.position in gets)
        whole = (each for each in gained if all(member.position in held for member in group_of(each, board)))
        return [*dict.fromkeys(on_the_board(square.group or "") for square in whole if square.house_cost)]


def _partner(table: Table, form: Option | Control) -> int | None:
    kind, _, number = form.id.partition(":")
    if kind == "offer":
        return int(number)
    if kind == "counter" and number:
        return next((offer.proposer for offer in table.state.offers if offer.id == int(number)), None)
    return table.state.menu.facts.get("proposer") if kind == "counter" and table.state.menu else None
