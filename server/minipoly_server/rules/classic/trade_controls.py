"""Offers at any time in a live game: making one, answering one, and withdrawing one's own."""

from collections.abc import Iterator
from functools import partial

from minipoly_server.rules.classic import mortgages, objections, offers, titles, trade
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Bundle, Offer, StandingOffer
from minipoly_server.rules.controls import Hindrance, Move, RuleEntry, make_control
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import cached_msg, joined, msg, phrase
from minipoly_shared.menu import Args

_TRADE = phrase("Trade")


def answers(game: Position, player: Player) -> Iterator[RuleEntry]:
    """The controls for the offers that stand."""
    for standing in game.table.offers:
        if standing.offer.partner == player.seat:
            yield from _replies(game, standing)
        elif standing.offer.proposer == player.seat:
            label = msg("Withdraw your offer to {player}", player=game.table.players[standing.offer.partner])
            control = make_control(f"withdraw:{standing.id}", label, group=_TRADE, facts={"offer": standing.id})
            yield Move(control, partial(_withdraw, standing.offer))


def proposals(game: Position, player: Player, owned: dict[int, titles.Summary]) -> Iterator[RuleEntry]:
    def form_inputs(side: Player) -> object:
        return side.name, owned[side.seat], [*game.table.jail_cards.get(side.seat, ())], offers.most_cash(side.cash)

    reason, mine = trade.why_no_offer(game, player.seat), form_inputs(player)
    for partner in game.still_in():
        if partner is not player and reason:
            yield Hindrance(f"offer:{partner.seat}", reason)
        elif partner is not player:
            name, inputs = ("offer", player.seat, partner.seat), (mine, form_inputs(partner))
            yield game.remembered(name, inputs, partial(_proposal, game, player, partner))


def _proposal(game: Position, player: Player, partner: Player) -> Move:
    fields = offers.fields(game, Offer(player.seat, partner.seat, Bundle(), Bundle()), lasting=True)
    label, facts = cached_msg("Make {player} an offer", player=partner.mention), {"partner": partner.seat}
    control = make_control(f"offer:{partner.seat}", label, group=_TRADE, fields=fields, facts=facts)
    return Move(control, partial(_propose, partner.seat))


def _replies(game: Position, standing: StandingOffer) -> Iterator[RuleEntry]:
    offer, number = standing.offer, standing.id
    proposer = game.table.players[offer.proposer]
    reply = partial(make_control, urgent=game.table.interruption != offer, facts={"offer": number})
    give, take = offers.described(game, offer.give), offers.described(game, offer.take)
    yield msg("{player} offers you {give} in return for {take}.", player=proposer, give=give, take=take)
    if cause := objections.objection(game, offer):
        yield Hindrance(f"accept:{number}", cause)
    else:
        terms = joined(offers.explained(game, offer), "sentences")
        facts = {"offer": number, "interest": mortgages.interest_due(game, offer.give.properties)}
        label = msg("Accept the offer from {player}", player=proposer)
        accept = reply(f"accept:{number}", label, confirm=terms, facts=facts)
        yield Move(accept, lambda game, player, args: trade.accept(game, offer))
    decline = reply(f"decline:{number}", msg("Decline the offer from {player}", player=proposer))
    yield Move(decline, lambda game, player, args: trade.decline(game, offer))
    if reason := trade.why_no_offer(game, offer.partner):
        yield Hindrance(f"counter:{number}", reason)
    else:
        fields = offers.fields(game, offer.reversed(), lasting=True)
        counter = reply(f"counter:{number}", msg("Make {player} a counter-offer", player=proposer), fields=fields)
        yield Move(counter, lambda game, player, args: trade.counter(game, offer, args))


def _propose(partner: int, game: Position, player: Player, args: Args) -> None:
    trade.propose(game, offers.offer_from(player.seat, partner, args))


def _withdraw(offer: Offer, game: Position, player: Player, args: Args) -> None:
    trade.withdraw(game, offer)
