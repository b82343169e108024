"""The `expert` of the fourteen-square game, whose one decision is whether to buy."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from minipoly_server.computers.small.chain import Chain, Turn
from minipoly_server.computers.small.race import Holding, Race, Standing
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.mini.board import DECKS, JAIL, JAIL_FINE, PLACES, rent
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Choice, Menu


def mini_expert(game: Mini, menu: Menu) -> Choice:
    if game.table.phase != "buy":
        return Choice(menu.default)
    settings, owners, player = game.settings, game.table.owners, game.player
    race = Race(chain(settings.salary), settings.cash_limit + 1, game.last_round - game.table.round)
    rival = _standing(game, game.table.players[1 - player.seat], owners)
    bought = _standing(game, player, {**owners, player.position: player.seat}, spent=PLACES[player.position].price)
    return Choice("buy" if race.chance(bought, rival) > race.chance(_standing(game, player, owners), rival) else "pass")


def _standing(game: Mini, player: Player, owners: Mapping[int, int], spent: int = 0) -> Standing:
    held = sorted(position for position, seat in owners.items() if seat == player.seat)
    holdings = [Holding(position, PLACES[position].price, rent(game.settings, position)) for position in held]
    return Standing(game.place_in_round(player.seat), player.position, player.cash - spent, holdings)


@lru_cache(maxsize=32)
def chain(salary: int) -> Chain:
    starts = [Turn(1 / 6, start) for start in range(len(PLACES))]
    return Chain([[turn for die in range(1, 7) for turn in _moves(start, die, salary)] for start in starts])


def _moves(so_far: Turn, steps: int, salary: int) -> Iterator[Turn]:
    """Every way that a turn can end once the token moves that many steps."""
    laps, here = divmod(so_far.to + steps, len(PLACES))
    cash = so_far.cash + salary * max(laps, 0)
    if PLACES[here].kind == "go_to_jail":
        yield Turn(so_far.chance, JAIL, cash - JAIL_FINE)
    elif deck := DECKS.get(PLACES[here].kind):
        drawn = Turn(so_far.chance / len(deck), here, cash)
        for card in deck:
            match card.effect:
                case "advance_to":
                    yield from _moves(drawn, (card.value - here) % len(PLACES), salary)
                case "go_back":
                    yield from _moves(drawn, -card.value, salary)
                case "go_to_jail":
                    yield drawn._replace(to=JAIL, cash=cash - JAIL_FINE)
                case "collect":
                    yield drawn._replace(cash=cash + card.value)
                case "pay":
                    yield drawn._replace(cash=cash - card.value)
    else:
        yield Turn(so_far.chance, here, cash)
