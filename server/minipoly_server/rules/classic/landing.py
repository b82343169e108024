"""Moving a token, and what the square where it stops does."""

from minipoly_server.rules.classic import auction, debts, decks, jail, titles
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.cards import AdvanceToNext, MovingCard
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.game import BANK, FOR_SALARY
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import msg


def move(game: Position, player: Player, roll: int, card: MovingCard | None = None) -> None:
    """Moves by the roll or, if the roll led to a card that moves the player, by that card."""
    steps = game.layout.steps(card, player.position) if card else roll
    game.walk(player, steps)
    place = game.places[player.position]
    match place.kind:
        case "street" | "railroad" | "utility":
            _stop_on_property(game, player, place, roll, card)
        case "chance" | "chest":
            _draw_card(game, player, place, roll)
        case "tax":
            tax = place.tax(titles.worth(game, player))
            debts.charge(game, player, BANK, tax, "tax", place.mention, place.position)
        case "bonus":
            game.pay(BANK, player, place.bonus, "bonus", msg("landing on {square}", square=place))
        case "go_to_jail":
            jail.imprison(game, player)
        case "jail":
            game.tell("visit", "{player} is only visiting.", player)
        case "free_parking":
            pot, game.table.pot = game.table.pot, 0
            game.pay(BANK, player, pot, "pot", msg("landing on {square}", square=place))
        case "go":
            _stop_on_go(game, player, place, steps)


def buy(game: Position, player: Player) -> None:
    place = game.places[player.position]
    game.table.titles[place.position] = Title(player.seat)
    game.pay(player, BANK, place.price, "purchase", place.mention, {"position": place.position})
    game.table.phase = game.table.after_move()
    game.give_a_moment(player)


def leave_unbought(game: Position, player: Player) -> None:
    place = game.places[player.position]
    game.tell("pass", "{player} does not buy {square}.", player, {"position": place.position}, square=place)
    game.table.phase = game.table.after_move()
    if game.settings.auctions:
        auction.begin(game, place)


def _stop_on_property(game: Position, player: Player, place: Place, roll: int, card: MovingCard | None) -> None:
    title = game.table.titles.get(place.position)
    if title is None:
        _offer_for_sale(game, player, place)
    elif title.owner != player.seat:
        _charge_rent(game, player, place, roll, card)


def _offer_for_sale(game: Position, player: Player, place: Place) -> None:
    if titles.raisable(game, player) >= place.price:
        game.table.phase = "buy"
        return
    game.cannot_afford(player, place.price)
    if game.settings.auctions:
        auction.begin(game, place)


def _charge_rent(game: Position, player: Player, place: Place, roll: int, card: MovingCard | None) -> None:
    title = game.table.titles[place.position]
    owner = game.table.players[title.owner]
    rent = titles.rent(game, place, title) * (roll if place.kind == "utility" else 1)
    if not titles.collects(game, title):
        if title.mortgaged:
            text = msg("No rent is due at {square}: it is mortgaged.", square=place)
        else:
            text = msg("No rent is due at {square}: {owner} is in jail.", square=place, owner=owner)
        game.announce("no_rent", text, {"seat": player.seat, "position": place.position})
        return
    if card and isinstance(card, AdvanceToNext):
        fresh = card.fresh_roll_multiplier
        rent = fresh * sum(game.roll(player, 2)) if fresh else card.rent_multiplier * rent
    debts.charge(game, player, owner, rent, "rent", msg("rent at {square}", square=place), place.position)


def _draw_card(game: Position, player: Player, place: Place, roll: int) -> None:
    card = decks.draw(game, player, place)
    if isinstance(card, MovingCard):
        move(game, player, roll, card)  # Not endless: a board whose cards lead in a circle is refused.
    else:
        decks.obey(game, player, card, msg("the {square} card", square=place))


def _stop_on_go(game: Position, player: Player, place: Place, steps: int) -> None:
    if steps < 0:  # Walking pays the salary only going forward.
        game.pay(BANK, player, game.settings.salary, "salary", FOR_SALARY)
    if game.settings.double_salary_on_go:
        game.pay(BANK, player, game.settings.salary, "salary", msg("stopping on {square}", square=place))
