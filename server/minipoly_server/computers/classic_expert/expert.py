"""The expert's entry point: passes each menu to the module that decides it, and decides when to leave jail."""

from minipoly_server.computers.classic_expert import buying, estate, trading
from minipoly_server.computers.classic_expert.odds import odds_of
from minipoly_server.computers.classic_expert.returns import charge, earnings
from minipoly_server.rules.classic import Classic, jail, offers
from minipoly_server.rules.classic.table import Auction, Drafting, Offer
from minipoly_shared.menu import Choice, Menu

NO_DOUBLE = 5 / 6


def classic_expert(game: Classic, menu: Menu) -> Choice:
    """Builds and trades at the end of its turn, once it knows what its roll has cost."""
    table = game.table
    match table.interruption:
        case Auction() as auction:
            return buying.bid(game, auction)
        case Offer() as offer:
            return trading.reply(game, offer, menu)
        case Drafting():
            draft = trading.proposal(game, menu.seat)
            return Choice(f"offer:{draft.partner}", offers.args_for(game, draft)) if draft else Choice("cancel")
    if table.debts:
        return Choice(estate.raise_cash(game, menu))
    if table.phase == "buy":
        return Choice(buying.buy(game))
    if table.phase == "end":
        return Choice(estate.build(game, menu) or trading.prepare(game, menu) or estate.balance(game, menu) or "end")
    return Choice(_way_out_of_jail(game, menu) if game.player.jailed else "roll")


def _way_out_of_jail(game: Classic, menu: Menu) -> str:
    """Leaves if the turns that waiting would lose are worth more than the chance of saving the fine."""
    tries = jail.tries_left(game, game.player)
    lost = _worth_of_a_turn(game) * (1 - NO_DOUBLE + sum(NO_DOUBLE**failures for failures in range(1, tries)))
    fine = game.layout.jail.charge
    if menu.option("use_card"):
        return "use_card" if lost > -fine * NO_DOUBLE**tries else "roll"
    return "pay_fine" if menu.option("pay_fine") and lost > fine * (1 - NO_DOUBLE**tries) else "roll"


def _worth_of_a_turn(game: Classic) -> float:
    """How much more a turn on the board adds to its lead than a turn in jail.

    Rent counts for more than its amount, since a rival gains it. The chance to buy a property counts as its price.
    """
    odds, rivals = odds_of(game.layout), len(game.still_in()) - 1
    worth = odds.income(game.settings)
    for place, visits in zip(game.places, odds.visits, strict=True):
        if place.position in game.table.titles:
            worth -= visits * charge(game, place.position, game.table.turn) * (1 + 1 / rivals)
        else:
            worth += visits * place.price
    if not game.settings.rent_in_jail:
        worth += rivals * earnings(game, game.table.turn)
    return worth
