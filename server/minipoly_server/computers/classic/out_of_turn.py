"""What a computer does through its controls in a live game.

Its strategy only answers menus. So it is shown, on a copy of the game, the menus that it would have had if the game
were not live, and its answers are turned into one use of a control.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from minipoly_server.computers import remarks
from minipoly_server.rules.classic import Classic, auction, estate, menus, objections, offers, plans, trade_menus
from minipoly_server.rules.classic.table import Auction, Drafting, StandingOffer
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice, Menu

Strategy: TypeAlias = Callable[[Classic, Menu], Choice]

PATIENCE_ROUNDS = 2  # After that, an unanswered offer is withdrawn, and counts as declined.


def has_a_say(game: Classic, seat: int) -> bool:
    """Whether `choice` is worth asking. It is quick to answer."""
    table = game.table
    if not game.settings.live or table.result or table.players[seat].out:
        return False
    is_asked = any(each.offer.partner == seat for each in table.offers)
    if isinstance(table.interruption, Auction):
        return is_asked or (seat in table.interruption.bidders[1:] and seat != table.interruption.leader)
    return not table.interruption and (is_asked or _owes(game, seat) or _has_just_moved(game, seat))


def choice(game: Classic, seat: int, strategy: Strategy) -> Choice | None:
    """A control's id and args, or None. Only for a seat that `has_a_say`."""
    table = game.table
    for standing in table.offers:
        if standing.offer.partner == seat:
            return _reply(game, strategy, standing)
    if isinstance(table.interruption, Auction):
        return _bid(game, seat, strategy, table.interruption)
    if _owes(game, seat):
        return _raise_cash(game, seat, strategy)
    return _finish_turn(game, seat, strategy)


def _owes(game: Classic, seat: int) -> bool:
    return bool(game.table.debts) and game.table.debts[0].debtor == seat


def _has_just_moved(game: Classic, seat: int) -> bool:
    """Computers build and propose trades between their own turn and the next roll, once they know what theirs cost."""
    table = game.table
    return table.previous_turn == seat and table.phase == "roll" and not table.this_turn.doubles and not table.debts


def _bid(game: Classic, seat: int, strategy: Strategy, sale: Auction) -> Choice:
    copy = game.rehearsal()
    copy.table.interruption = mine = replace(sale, bidders=sorted(sale.bidders, key=lambda each: each != seat))
    chosen = strategy(copy, auction.menu(copy, mine))
    return Choice("drop_out") if chosen.option == "pass" else Choice("bid", chosen.args)


def _reply(game: Classic, strategy: Strategy, standing: StandingOffer) -> Choice:
    """On the copy the offer takes the place of any auction, so the answer is checked against the real table."""
    copy, offer = game.rehearsal(), standing.offer
    copy.table.interruption = offer
    chosen = strategy(copy, trade_menus.offer_menu(copy, offer))
    deal = offers.offer_from(offer.partner, offer.proposer, chosen.args or {}) if chosen.option == "counter" else offer
    if chosen.option != "decline" and (cause := objections.objection(game, deal)):
        chosen = remarks.decline_because(game.table.players[offer.partner], cause)
    return replace(chosen, option=f"{chosen.option}:{standing.id}")


def _raise_cash(game: Classic, seat: int, strategy: Strategy) -> Choice | None:
    copy, debt, steps = game.rehearsal(), game.table.debts[0], []
    debtor = copy.table.players[seat]
    while debtor.cash < debt.amount and estate.is_step(step := strategy(copy, menus.in_debt(copy, debt)).option):
        estate.take(copy, debtor, step)
        steps.append(step)
    return _as_plan(game, copy, seat, steps)


def _finish_turn(game: Classic, seat: int, strategy: Strategy) -> Choice | None:
    """First all that it would build, lift and mortgage. When nothing is left of that, an offer."""
    own = [each for each in game.table.offers if each.offer.proposer == seat]
    copy, steps = game.rehearsal(), []
    table, player = copy.table, copy.table.players[seat]
    table.turn, table.phase, table.this_turn.offers = seat, "end", table.offers_sent.get(seat, 0)
    table.this_turn.abandoned_drafts = trade_menus.MAX_ABANDONED_DRAFTS if own else 0  # One offer at a time.
    while estate.is_step(step := strategy(copy, menus.before_ending(copy, player)).option):
        estate.take(copy, player, step)
        steps.append(step)
    if steps:
        return _as_plan(game, copy, seat, steps)
    if step == "trade":
        table.interruption = drafting = Drafting(seat)
        return strategy(copy, trade_menus.drafting_menu(copy, drafting))
    return Choice(f"withdraw:{own[0].id}") if own and table.round >= own[0].round + PATIENCE_ROUNDS else None


def _as_plan(game: Classic, later: Classic, seat: int, steps: list[str]) -> Choice | None:
    if len(steps) < 2:
        return Choice(steps[0]) if steps else None
    plan = plans.between(game, later)
    try:
        plans.steps_of(game, game.table.players[seat], plan)
    except Refusal:  # With few houses left, the order of the steps can matter.
        return Choice(steps[0])
    return Choice("plan", plans.args_for(plan))
