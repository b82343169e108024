"""The steps that moved the chances most, each in a sentence."""

from dataclasses import dataclass, field

from minipoly_server.review import trades
from minipoly_server.review.remarks import remark
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Offer
from minipoly_server.rules.registry import AnyGame
from minipoly_server.rules.ten import Ten
from minipoly_server.rules.ten.board import JAIL
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, msg
from minipoly_shared.messages import Update
from minipoly_shared.review import Remark
from minipoly_shared.state import Player, State

MOST_MOMENTS = 4
LEAST_SWING = 0.01

_ESTATE_REASONS = ("mortgage", "lift", "building", "sale", "undo")  # Such payments are not what a roll brought.


@dataclass(slots=True)
class Step:
    """What happened between two sets of chances. `shown` is its first update with dice, or else its last.

    A debt or a second throw can follow that update, so `end` is the state that it all led to.
    """

    before: dict[int, float]
    after: dict[int, float] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    shown: Update | None = None
    end: State | None = None
    used_dice: bool = False
    trade: Offer | None = None
    dissenter: int | None = None  # A person who bought or passed where the expert would not have.

    def add(self, update: Update, before: State | None) -> None:
        self.events += update.events
        self.end = update.state
        self.trade = (trades.made_in(update, before) if before else None) or self.trade
        if not self.used_dice:
            self.shown, self.used_dice = update, any("dice" in event for event in update.events)

    def last(self, kind: str) -> Event | None:
        """The latest event of this kind, or payment for this reason."""
        return next((each for each in reversed(self.events) if kind in (each["kind"], each.get("reason"))), None)

    def has(self, kind: str) -> bool:
        return self.last(kind) is not None

    @property
    def throwers_differ(self) -> bool:
        return len({event["seat"] for event in self.events if event["kind"] == "roll"}) > 1

    @property
    def builder(self) -> int | None:
        building = self.last("building")
        return building["payer"] if building and not self.used_dice else None

    @property
    def is_doubtful(self) -> bool:
        """Whether the chances reward a purchase or a pass that the expert rejects. An auction may really pay off."""
        return self.dissenter is not None and self.swing(self.dissenter) > 0 and not self.has("auction")

    def swing(self, seat: int) -> float:
        return self.after[seat] - self.before[seat]


class Moments:
    def __init__(self, game: AnyGame) -> None:
        """The game is only asked about its board."""
        self._game = game
        self._greatest: list[tuple[float, Remark]] = []
        self._latest: Step | None = None

    def consider(self, step: Step) -> None:
        """Houses that one player builds in a row make one moment."""
        latest = self._latest
        if latest and step.builder is not None and step.builder == latest.builder:
            step.before, step.events = latest.before, latest.events + step.events
        elif latest:
            self._rank(latest)
        self._latest = step

    def greatest(self) -> list[Remark]:
        """In the order in which they happened."""
        if self._latest:
            self._rank(self._latest)
            self._latest = None
        return sorted((moment for _, moment in self._greatest), key=lambda moment: moment.seq)

    def _rank(self, step: Step) -> None:
        seat = max(step.after, key=lambda seat: (round(abs(step.swing(seat)), 6), step.swing(seat)))
        size = abs(step.swing(seat))
        if size >= LEAST_SWING and step.shown and step.end and (text := _sentence(self._game, step, step.end)):
            moment = remark(step.shown, seat, text, before=step.before[seat], after=step.after[seat])
            self._greatest = sorted([*self._greatest, (size, moment)], key=lambda each: -each[0])[:MOST_MOMENTS]


def _sentence(game: AnyGame, step: Step, state: State) -> Text | None:
    if gone := step.last("resign"):
        return msg("{player} resigned.", player=state.player(gone["seat"]))
    if step.trade and not step.has("bankrupt"):
        return trades.described(game, state, step.trade)
    if roll := step.last("roll"):
        return _about_a_roll(game, step, state, roll["seat"])
    if step.builder is not None:
        spent = sum(event["amount"] for event in step.events if event.get("reason") == "building")
        return msg("{player} spent {amount} on buildings.", player=state.player(step.builder), amount=game.money(spent))
    if state.result and state.result.reason == "agreed":
        return msg("The players agreed to finish, and the richest won.")
    return _about_a_purchase(game, step, state)


def _about_a_roll(game: AnyGame, step: Step, state: State, seat: int) -> Text:
    player, move = state.player(seat), step.last("move")
    position = move["to"] if move else player.position
    square = game.square(position)
    if gone := step.last("bankrupt"):
        if gone["seat"] == seat and move:
            return msg("{player} landed on {square}, and went bankrupt.", player=player, square=square)
        return msg("{player} went bankrupt.", player=state.player(gone["seat"]))
    if (rent := step.last("rent")) and rent["payee"] is not None:
        owner, amount = state.player(rent["payee"]), game.money(rent["amount"])
        return msg(
            "{player} landed on {square}, and paid {owner} {amount}.",
            player=player,
            square=square,
            owner=owner,
            amount=amount,
        )
    if player.jailed or (isinstance(game, Ten) and position == JAIL):  # There the turn may already have been missed.
        return msg("{player} went to jail.", player=player) if move else msg("{player} stayed in jail.", player=player)
    if step.has("auction") and (text := _about_a_purchase(game, step, state)):
        return text
    if state.menu and state.menu.seat == seat and state.menu.option("buy"):
        if _would_complete_a_group(game, state, seat):
            return msg("{player} landed on {square}, the last one needed for a group.", player=player, square=square)
        return msg("{player} landed on {square}, which was for sale.", player=player, square=square)
    return _about_the_money(game, step, player, square)


def _about_the_money(game: AnyGame, step: Step, player: Player, square: Text) -> Text:
    changes = [
        each["amount"] if each["payee"] == player.seat else -each["amount"]
        for each in step.events
        if each["kind"] == "payment"
        and player.seat in (each["payer"], each["payee"])
        and each["reason"] not in _ESTATE_REASONS
    ]
    if (gain := sum(changes)) > 0:
        return msg("{player} reached {square}, {amount} richer.", player=player, square=square, amount=game.money(gain))
    if gain < 0:
        return msg(
            "{player} reached {square}, {amount} poorer.", player=player, square=square, amount=game.money(-gain)
        )
    if changes:
        return msg("{player} reached {square}, no richer and no poorer.", player=player, square=square)
    return msg("{player} landed on {square}, with nothing to pay or collect.", player=player, square=square)


def _would_complete_a_group(game: AnyGame, state: State, seat: int) -> bool:
    position = state.player(seat).position
    group = game.places[position].group if isinstance(game, Classic) else ()
    return len(group) > 1 and {*group} <= {position, *(deed.position for deed in state.deeds if deed.owner == seat)}


def _about_a_purchase(game: AnyGame, step: Step, state: State) -> Text | None:
    """The first release recorded no positions. Its buyer stands on the square, but a bidder need not."""
    for event in reversed(step.events):
        seat, reason = event.get("payer"), event.get("reason")
        if seat is None or reason not in ("purchase", "renovation", "auction"):
            continue
        player, price = state.player(seat), game.money(event["amount"])
        square = game.square(event.get("position", player.position))
        if reason == "purchase":
            return msg("{player} bought {square} for {price}.", player=player, square=square, price=price)
        if reason == "renovation":
            return msg("{player} renovated {square} for {price}.", player=player, square=square, price=price)
        if "position" in event:
            return msg("{player} won {square} at auction for {price}.", player=player, square=square, price=price)
        return msg("{player} won an auction for {price}.", player=player, price=price)
    if passed := step.last("pass"):
        player = state.player(passed["seat"])
        return msg("{player} passed on {square}.", player=player, square=game.square(player.position))
    return None
