"""Taking back one's own last building, sale, mortgage or lift, for as long as nothing has come of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Offer, Undoable
from minipoly_server.rules.classic.titles import held_by
from minipoly_server.rules.controls import Hindrance, Move, RuleEntry, make_control
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, listed, msg
from minipoly_shared.menu import Args

MAX_UNDOS = 15  # For each player in one turn. Otherwise a player could build and undo for ever.

# Events after which an undo is still fair: payments by their reason, and the rest by their kind.
_HARMLESS = {"building", "sale", "mortgage", "lift", "undo", "offer", "decline", "withdraw", "lapse"}
_USED_UP = Hindrance("undo", msg("You have undone as much as one turn allows."))


@contextmanager
def recorded(game: Position, player: Player) -> Iterator[None]:
    """Whatever the block does to the player's properties and cash can be taken back, as one step."""
    table, counted = game.table, game.table.this_turn
    before = {position: replace(title) for position, title in held_by(game, player.seat).items()}
    step = Undoable(player.seat, player.cash, {}, [*counted.mortgaged], [*counted.sold_from], [*table.interest_paid])
    yield
    step.paid -= player.cash
    step.titles = {position: title for position, title in before.items() if title != table.titles[position]}
    counted.undoable = [*(each for each in counted.undoable if each.seat == player.seat), step]
    game.give_a_moment(player)


def expire(game: Position, mover: Player) -> None:
    """Runs after every move. Dice, any other payment, a bid, or a move by someone else makes the steps final."""
    steps = game.table.this_turn.undoable
    if steps and not (
        steps[-1].seat == mover.seat and all(event.get("reason", event["kind"]) in _HARMLESS for event in game.events)
    ):
        steps.clear()


def subject(game: Position) -> str:
    """Names the step that an undo would take back."""
    steps = game.table.this_turn.undoable
    return f"undo {steps[-1].seat} {len(steps)}" if steps else ""


def controls(game: Position, player: Player) -> Iterator[RuleEntry]:
    table, steps = game.table, game.table.this_turn.undoable
    if not steps or steps[-1].seat != player.seat or (isinstance(table.interruption, Offer) and not game.settings.live):
        return
    if table.this_turn.undos.get(player.seat, 0) >= MAX_UNDOS:
        yield _USED_UP
        return
    label = msg("Undo your change to {squares}", squares=_squares(game, steps[-1]))
    facts = {"positions": [*steps[-1].titles]}
    yield Move(
        make_control("undo", label, urgent=True, shortcut="u", cost=-steps[-1].paid, facts=facts), _undo, subject(game)
    )


def _undo(game: Position, player: Player, args: Args) -> None:
    table, counted = game.table, game.table.this_turn
    step = counted.undoable.pop()
    counted.undos[player.seat] = counted.undos.get(player.seat, 0) + 1
    counted.mortgaged, counted.sold_from, table.interest_paid = step.mortgaged, step.sold_from, step.interest_paid
    table.titles.update(step.titles)
    facts: Facts = {"positions": [*step.titles], "levels": [title.level for title in step.titles.values()]}
    game.tell("undo", "{player} takes back the change to {squares}.", player, facts, squares=_squares(game, step))
    payer, payee = (BANK, player) if step.paid > 0 else (player, BANK)
    game.pay(payer, payee, abs(step.paid), "undo", msg("taking it back"))
    game.give_a_moment(player)


def _squares(game: Position, step: Undoable) -> Text:
    return listed(game.places[position] for position in step.titles)
