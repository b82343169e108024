"""Weighs each person's purchases, bids, trades and building against the alternative, and asks the expert."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from minipoly_server.review import trades
from minipoly_server.review.appraiser import PURCHASES, Appraiser, experts_choice, is_playing_in_person, play
from minipoly_server.review.building import Building
from minipoly_server.review.positions import kind_of
from minipoly_server.review.remarks import NOISE, remark
from minipoly_server.rules.classic.table import Auction, Offer
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, joined, msg
from minipoly_shared.menu import Choice
from minipoly_shared.messages import Update
from minipoly_shared.review import Remark
from minipoly_shared.state import State

_AGREED = msg("The expert would have done the same.")


@dataclass(slots=True)
class Fork:
    """A yes or a no that a person gave. `set_up` makes the game in which they were asked, afresh each time.

    `did` says what they did, and `instead` what the expert would have done if it disagrees.
    """

    seat: int
    set_up: Callable[[], AnyGame]
    yes: Choice | None  # None to go on as the expert would, which can take several steps.
    no: Choice
    said_yes: bool
    did: Text
    instead: Text


class Decisions:
    """By seat: the `best` gained most over its alternative, and the `worst` lost most against the expert's choice."""

    def __init__(self, appraiser: Appraiser) -> None:
        self.best: dict[int, Remark] = {}
        self.best_trade: Remark | None = None
        self._worst: dict[int, Remark] = {}
        self._best_trades_worth = -math.inf
        self._appraiser, self._game = appraiser, appraiser.positions.game
        self._building = Building(appraiser)
        self._has_moved: int | None = None  # The seat that rolled last, until its turn has ended.

    def read(self, update: Update, before: State, *, in_debt: bool) -> None:
        """What is done under a debt is not judged, since a position is set up without one."""
        self._follow_turns(update, before)
        if in_debt or not before.menu:
            return
        with suppress(Refusal):  # A position that is set up again may lack what the move needed.
            if trade := trades.made_in(update, before):
                for side in (trade, trade.reversed()):
                    self._judge_trade(update, before, side)
            for event in update.events[:2]:  # The rest follow from these.
                if fork := self._fork(event, before, update):
                    self._judge(update, before, fork)

    def worst(self) -> dict[int, Remark]:
        """Ask once, at the end."""
        mistakes = sorted([*self._worst.values(), *self._building.mistakes()], key=lambda each: -(each.worth or 0))
        return {each.seat: each for each in mistakes}

    def _follow_turns(self, update: Update, before: State) -> None:
        """A live game has no menu for ending a turn, so there it lasts until another player rolls."""
        roller = next((event["seat"] for event in update.events if event["kind"] == "roll"), None)
        seat = self._has_moved
        if seat is not None and (update.events[0].get("option") == "end" or roller not in (None, seat)):
            self._has_moved = None
            if is_playing_in_person(before.player(seat)) and not before.player(seat).out:
                self._building.note_end_of_turn(update, before, seat)
        if roller is not None:
            self._has_moved = roller

    def _fork(self, event: Event, before: State, update: Update) -> Fork | None:
        if not before.menu or "seat" not in event or event["kind"] not in ("choice", "bid", "drop_out", "decline"):
            return None
        if not is_playing_in_person(before.player(event["seat"])) or "computer" in (e.get("by") for e in update.events):
            return None
        if offer := trades.declined_in(event):
            return self._offer(before, offer, said_yes=False)
        if event["kind"] in ("bid", "drop_out") and before.menu.kind == "auction":
            is_own = update.events[0].get("seat") == event["seat"]  # Not someone whom another's bid has priced out.
            return self._auction(before, event["seat"], event.get("amount")) if is_own else None
        if kind_of(before.menu) in PURCHASES and event.get("option") in (*PURCHASES, "pass"):
            return self._purchase(before, event["option"])
        return None

    def _judge(self, update: Update, before: State, fork: Fork) -> None:
        expert_says_yes = experts_choice(fork.set_up()).option not in (fork.no.option, "counter")
        if fork.yes is None and not expert_says_yes:
            return
        worth = self._worth_of_yes(before, fork) * (1 if fork.said_yes else -1)
        agrees = expert_says_yes == fork.said_yes
        kept = self.best if worth > 0 else self._worst
        most = abs(kept[fork.seat].worth or 0) if fork.seat in kept else NOISE
        if abs(worth) > most and (worth > 0) == agrees:  # The chances alone can be wrong about one move.
            text = joined([fork.did, _AGREED if agrees else fork.instead], "sentences")
            kept[fork.seat] = remark(update, fork.seat, text, worth=worth)

    def _judge_trade(self, update: Update, before: State, trade: Offer) -> None:
        fork = self._offer(before, trade, said_yes=True)
        if (worth := self._worth_of_yes(before, fork)) > self._best_trades_worth:
            self._best_trades_worth = worth
            self.best_trade = remark(update, fork.seat, fork.did, **({"worth": worth} if worth > NOISE else {}))
        if is_playing_in_person(before.player(fork.seat)):
            self._judge(update, before, fork)

    def _worth_of_yes(self, before: State, fork: Fork) -> float:
        yes, no = fork.set_up(), fork.set_up()
        play(no, fork.no)
        if fork.yes:
            play(yes, fork.yes)
        return self._appraiser.of_game(yes, before)[fork.seat] - self._appraiser.of_game(no, before)[fork.seat]

    def _purchase(self, before: State, option: str) -> Fork:
        game = self._game(before)
        assert game.menu
        player, kind, said_yes = game.player, game.menu.kind, option != "pass"
        square = game.square(player.position)
        if said_yes and kind == "buy":
            did = msg("{player} bought {square}.", player=player, square=square)
        elif said_yes:
            did = msg("{player} renovated {square}.", player=player, square=square)
        else:
            did = msg("{player} passed on {square}.", player=player, square=square)
        spent = msg("The expert would have bought it.") if kind == "buy" else msg("The expert would have renovated it.")
        instead = msg("The expert would have kept the cash.") if said_yes else spent
        yes = Choice(kind) if game.menu.option(kind) else None
        return Fork(player.seat, lambda: self._game(before), yes, Choice("pass"), said_yes, did, instead)

    def _auction(self, before: State, seat: int, amount: int | None) -> Fork | None:
        def set_up() -> AnyGame:
            game = self._game(before)
            assert isinstance(game.table.interruption, Auction)
            game.table.interruption.bidders.sort(key=lambda bidder: bidder != seat)
            return game

        game = set_up()
        assert game.menu
        player, square = before.player(seat), game.square(game.menu.facts["position"])
        if amount is None:
            did = msg("{player} dropped out of the auction of {square}.", player=player, square=square)
            return Fork(seat, set_up, None, Choice("pass"), False, did, msg("The expert would have bid on."))
        yes = Choice("bid") if amount == game.menu.facts["least"] else Choice("bid_more", {"amount": amount})
        did = msg("{player} bid {bid} for {square}.", player=player, bid=game.money(amount), square=square)
        instead = msg("The expert would have dropped out.")
        return Fork(seat, set_up, yes, Choice("pass"), True, did, instead)

    def _offer(self, before: State, trade: Offer, *, said_yes: bool) -> Fork:
        """Puts a trade to its proposer as if the partner had offered it, whoever really did."""

        def set_up() -> AnyGame:
            game = self._game(before)
            game.table.interruption, game.table.phase = trade.reversed(), "roll"
            return game

        did = trades.described(set_up(), before, trade, refused=not said_yes)
        instead = msg("The expert would have refused.") if said_yes else msg("The expert would have accepted.")
        return Fork(trade.proposer, set_up, Choice("accept"), Choice("decline"), said_yes, did, instead)
