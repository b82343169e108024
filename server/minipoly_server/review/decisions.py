"""Weighs each person's purchases, bids, trades and building against the alternative, and asks the expert."""

from collections.abc import Callable
from dataclasses import dataclass

from minipoly_server.computers.registry import strategy
from minipoly_server.review import trades
from minipoly_server.review.appraiser import PURCHASES, Appraiser, is_playing_in_person, play
from minipoly_server.review.positions import kind_of
from minipoly_server.review.remarks import remark
from minipoly_server.rules.classic import Classic, estate
from minipoly_server.rules.classic.table import Auction, Offer
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, joined, money, msg
from minipoly_shared.menu import Choice
from minipoly_shared.messages import Update
from minipoly_shared.review import Remark
from minipoly_shared.state import State

NOISE = 0.05  # The chances are checked to within this much, so a smaller difference goes unmentioned.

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
        self.worst: dict[int, Remark] = {}
        self.best_trade: Remark | None = None
        self._appraiser, self._game = appraiser, appraiser.positions.game

    def read(self, update: Update, before: State, *, in_debt: bool) -> None:
        """What is done under a debt is not judged, since a position is set up without one."""
        if in_debt:
            return
        if trade := trades.made_in(update, before):
            for side in (trade, trade.reversed()):
                self._judge_trade(update, before, side)
        for event in update.events[:2]:  # The rest follow from these.
            if fork := self._fork(event, before, update):
                self._judge(update, before, fork)
        chosen = update.events[0]
        if chosen.get("by") == "player" and before.menu and kind_of(before.menu) in PURCHASES:
            self._appraiser.note_purchase(before, chosen["option"])

    def _fork(self, event: Event, before: State, update: Update) -> Fork | None:
        if not before.menu or "seat" not in event or event["kind"] not in ("choice", "bid", "drop_out", "decline"):
            return None
        if not is_playing_in_person(before.player(event["seat"])) or update.events[0].get("by") == "computer":
            return None
        if offer := trades.declined_in(event):
            return self._offer(before, offer, said_yes=False)
        if event["kind"] in ("bid", "drop_out") and before.menu.kind == "auction":
            is_own = update.events[0]["seat"] == event["seat"]  # Not someone whom another's bid has priced out.
            return self._auction(before, event["seat"], event.get("amount")) if is_own else None
        if kind_of(before.menu) in PURCHASES and event.get("option") in (*PURCHASES, "pass"):
            return self._purchase(before, event["option"])
        return self._building(before) if event.get("option") == "end" else None

    def _judge(self, update: Update, before: State, fork: Fork) -> None:
        expert_says_yes = _expert(fork.set_up()).option not in (fork.no.option, "counter")
        if fork.yes is None and not expert_says_yes:
            return
        worth = self._worth_of_yes(before, fork) * (1 if fork.said_yes else -1)
        agrees = expert_says_yes == fork.said_yes
        kept = self.best if worth > 0 else self.worst
        most = abs(kept[fork.seat].worth or 0) if fork.seat in kept else NOISE
        if abs(worth) > most and (worth > 0 or not agrees):
            text = joined([fork.did, _AGREED if agrees else fork.instead], "sentences")
            kept[fork.seat] = remark(update, fork.seat, text, worth=worth)

    def _judge_trade(self, update: Update, before: State, trade: Offer) -> None:
        fork = self._offer(before, trade, said_yes=True)
        worth = self._worth_of_yes(before, fork)
        if worth > ((self.best_trade.worth or 0) if self.best_trade else NOISE):
            self.best_trade = remark(update, fork.seat, fork.did, worth=worth)
        if is_playing_in_person(before.player(fork.seat)):
            self._judge(update, before, fork)

    def _worth_of_yes(self, before: State, fork: Fork) -> float:
        yes, no = fork.set_up(), fork.set_up()
        play(no, fork.no)
        if fork.yes:
            play(yes, fork.yes)
        else:
            while estate.is_step((step := _expert(yes)).option):
                play(yes, step)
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
        did = msg("{player} bid {bid} for {square}.", player=player, bid=money(amount), square=square)
        instead = msg("The expert would have dropped out.")
        return Fork(seat, set_up, yes, Choice("pass"), True, did, instead)

    def _offer(self, before: State, trade: Offer, *, said_yes: bool) -> Fork:
        """Puts a trade to its proposer as if the partner had offered it, whoever really did."""

        def set_up() -> AnyGame:
            game = self._game(before)
            game.table.interruption, game.table.phase = trade.reversed(), "roll"
            return game

        if said_yes:
            did, instead = trades.described(set_up(), before, trade), msg("The expert would have refused those terms.")
        else:
            terms = trades.terms(set_up(), before, trade)
            did = msg("{player} refused to give {partner} {give} for {take}.", **terms)
            instead = msg("The expert would have accepted.")
        return Fork(trade.proposer, set_up, Choice("accept"), Choice("decline"), said_yes, did, instead)

    def _building(self, before: State) -> Fork | None:
        game = self._game(before)
        if not (isinstance(game, Classic) and (step := _expert(game).option).startswith("build:")):
            return None
        did = msg("{player} ended the turn without building more.", player=game.player)
        instead = msg("The expert would have built on {square}.", square=game.square(int(step.removeprefix("build:"))))
        return Fork(game.player.seat, lambda: self._game(before), None, Choice("end"), False, did, instead)


def _expert(game: AnyGame) -> Choice:
    assert game.menu
    return strategy(game.id, "expert")(game, game.menu)
