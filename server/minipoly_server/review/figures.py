"""The figures that need no chances: rent, the property that earned most, and the largest trade."""

from collections import Counter
from dataclasses import replace

from minipoly_server.review import trades
from minipoly_server.review.remarks import remark
from minipoly_shared.i18n import msg
from minipoly_shared.messages import Update
from minipoly_shared.review import Performance, Remark, Review
from minipoly_shared.state import State


class Figures:
    def __init__(self, wording: trades.Wording) -> None:
        self._wording = wording
        self._players: dict[int, Performance] = {}
        self._rents: Counter[tuple[int, int]] = Counter()  # By owner and position.
        self._best_property: tuple[int, Remark | None] = (0, None)
        self._largest_trade: tuple[int, Remark | None] = (0, None)

    def read(self, update: Update, before: State | None) -> None:
        self._players = self._players or {each.seat: Performance(each.seat) for each in update.state.players}
        for event in update.events:
            payer, payee = event.get("payer"), event.get("payee")
            if event.get("reason") == "rent" and payer is not None and payee is not None:
                self._players[payer].rent_paid += event["amount"]
                self._players[payee].rent_earned += event["amount"]
                # The first release recorded no position, but the payer is still there.
                position = event.get("position", update.state.player(payer).position)
                self._add_rent(update, payee, position, event["amount"])
        if before and (trade := trades.made_in(update, before)):
            size = len(trade.give.properties + trade.take.properties)
            if size > self._largest_trade[0]:
                text = trades.described(self._wording, update.state, trade)
                self._largest_trade = size, remark(update, trade.proposer, text)

    def review(self) -> Review:
        players = [*map(replace, self._players.values())]
        return Review(players=players, best_property=self._best_property[1], best_trade=self._largest_trade[1])

    def _add_rent(self, update: Update, owner: int, position: int, amount: int) -> None:
        self._rents[owner, position] += amount
        if (total := self._rents[owner, position]) > self._best_property[0]:
            text = msg(
                "{square} earned {player} {amount} in rent.",
                square=self._wording.square(position),
                player=update.state.player(owner),
                amount=self._wording.money(total),
            )
            self._best_property = total, remark(update, owner, text)
