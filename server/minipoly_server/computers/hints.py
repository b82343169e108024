"""What the expert would do in a person's place, and why, in a sentence."""

from minipoly_server.computers.classic_expert import estate as expert_estate
from minipoly_server.computers.registry import strategy
from minipoly_server.rules.classic import Classic, estate, menus, offers, titles
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.table import Auction, Offer
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Choice, Menu

_NOTHING_ELSE = msg("Roll: there is nothing better to do first.")

# In `classic`, by option: the reasons that need no figures.
_REASONS = {
    "end": msg("End your turn: no building, trade or mortgage is worth its cost just now."),
    "cancel": msg("Go back: no offer that would help you is likely to be accepted."),
    "accept": msg("Accept: with the rents to come, this trade leaves you better placed against the others."),
    "decline": msg("Decline: with the rents to come, you would gain too little for what you give."),
    "pay_fine": msg("Pay the fine: the turns that you would lose in jail are worth more."),
    "use_card": msg("Use your card: a turn on the board is worth more than one in jail."),
    "bankrupt": msg("Go bankrupt: selling and mortgaging everything would not cover the debt."),
    "raise_cash": msg("Raise the cash the cheapest way: the debt must be paid."),
    "trade": msg("Propose a trade: there is a swap that adds to one of your groups, and helps the other side too."),
}


def advice(game: AnyGame) -> tuple[Choice, Text]:
    """For the standing menu."""
    menu = game.menu
    assert menu
    choice = strategy(game.id, "expert")(game, menu)
    if not isinstance(game, Classic):
        return choice, _in_a_small_game(game, menu, choice.option)
    if game.settings.live and choice.option == "roll":
        choice = _before_rolling(game, menu) or choice
    return choice, _in_classic(game, menu, choice)


def _in_a_small_game(game: AnyGame, menu: Menu, option: str) -> Text:
    chosen = menu.option(option)
    if chosen is None or chosen.position is None:
        return _NOTHING_ELSE
    square = game.square(chosen.position)
    if option == "buy":
        return msg("Buy {square}: its rent is likely to do more for your chances than the cash would.", square=square)
    if option == "renovate":
        return msg("Renovate {square}: there is time for the higher rent to repay the cost.", square=square)
    if option == "pass":
        return msg("Pass on {square}: the cash does more for your chances than the rent would.", square=square)
    return msg("Sell {square}: of the ways to cover the debt, that harms your chances least.", square=square)


def _before_rolling(game: Classic, menu: Menu) -> Choice | None:
    """The expert builds and trades at the end of its turn, but a live game has no menu there."""
    ending = game.rehearsal()
    ending.table.phase = "end"
    choice = strategy(game.id, "expert")(ending, menus.before_ending(ending, ending.player))
    return choice if menu.option(choice.option) else None


def _in_classic(game: Classic, menu: Menu, choice: Choice) -> Text:
    option, interruption = choice.option, game.table.interruption
    if option in _REASONS:
        return _REASONS[option]
    if option == "roll":
        stay = msg("Roll for a double: leaving jail now is not worth what it would cost.")
        return stay if game.player.jailed else _NOTHING_ELSE
    if estate.is_step(option):
        action, _, position = option.partition(":")
        return _about_a_step(game, menu, action, game.places[int(position)])
    if isinstance(interruption, Auction):
        return _about_a_bid(game, menu, choice, game.places[interruption.position])
    if menu.kind == "buy":
        return _about_buying(game, menu, option, game.places[game.player.position])
    partner = interruption.proposer if isinstance(interruption, Offer) else int(option.removeprefix("offer:"))
    offer = offers.offer_from(menu.seat, partner, choice.args or {})
    return msg(
        "Offer {partner} {give} for {take}: on those terms you both gain.",
        partner=game.table.players[partner],
        give=offers.described(game, offer.give),
        take=offers.described(game, offer.take),
    )


def _about_a_step(game: Classic, menu: Menu, action: str, square: Place) -> Text:
    if action == "build":
        return msg("Build on {square}: no other building of yours would earn as much for its cost.", square=square)
    if action == "lift":
        return msg("Lift the mortgage on {square}: what it can earn is worth more than the cash.", square=square)
    if action != "mortgage":
        return msg("Sell from {square}: that loses the least rent for the cash that it raises.", square=square)
    if menu.kind == "buy":
        return msg("Mortgage {square}: it earns little, and this property is worth raising cash for.", square=square)
    if menu.kind == "debt":
        return msg("Mortgage {square}: it is the cheapest way to raise cash, in rent lost.", square=square)
    return msg("Mortgage {square}: it earns less than the cash could in a building, trade or auction.", square=square)


def _about_buying(game: Classic, menu: Menu, option: str, square: Place) -> Text:
    if option == "pass":
        rivals = [player for player in game.still_in() if player.seat != menu.seat]
        if game.settings.auctions and max(rival.cash for rival in rivals) < square.price <= game.player.cash:
            return msg("Put {square} up for auction: nobody else can pay its price.", square=square)
        return msg("Pass on {square}: its price would leave you worse placed than its rent would help.", square=square)
    held = {each.seat: titles.owned_in_group(game, square, each.seat) for each in game.still_in()}
    last_for = next((seat for seat, count in held.items() if count == len(square.group) - 1 > 0), None)
    if last_for == menu.seat:
        return msg("Buy {square}: it completes your group.", square=square)
    if last_for is not None:
        rival = game.table.players[last_for]
        return msg("Buy {square}: it keeps {rival} from completing the group.", square=square, rival=rival)
    if not expert_estate.anyone_can_build(game):
        return msg("Buy {square}: nobody can build yet, so a deed is worth more than cash.", square=square)
    return msg("Buy {square}: with the rents to come, it leaves you better placed than the cash.", square=square)


def _about_a_bid(game: Classic, menu: Menu, choice: Choice, square: Place) -> Text:
    bid = (choice.args or {}).get("amount", menu.facts["least"])
    if choice.option != "pass":
        return msg("Bid {bid}: {square} is worth at least that to you.", bid=game.money(bid), square=square)
    if game.table.players[menu.seat].cash < bid:
        return msg("Drop out: you would have to raise cash to bid {bid}.", bid=game.money(bid))
    return msg("Drop out: {square} is not worth {bid} to you.", square=square, bid=game.money(bid))
