"""The `expert` of the ten-space game: what to buy, what to renovate, and what to sell when in debt."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from statistics import fmean

from minipoly_server.computers.small.chain import Chain, Turn
from minipoly_server.computers.small.race import Holding, Race, Standing
from minipoly_server.rules.table import Player
from minipoly_server.rules.ten import Ten, ownership
from minipoly_server.rules.ten.board import GO, JAIL, LUCK, NAMES, price, rent
from minipoly_server.rules.ten.game import BAD_LUCK, GOOD_LUCK, Debt
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.menu import Choice, Menu

IN_JAIL = len(NAMES)  # The chain's extra state, for a token in jail that has yet to miss its turn.
DIE = range(1, 7)


def ten_expert(game: Ten, menu: Menu) -> Choice:
    held, here = game.table.ownership, game.player.position
    match game.table.phase:
        case "buy":
            option, cost, after = "buy", price(here), ownership.after_buying(held, here, menu.seat)
        case "renovate":
            option, cost, after = "renovate", game.settings.renovation_cost, ownership.after_renovating(held, here)
        case Debt() as debt if sales := _best_sales(game, debt):
            return Choice(f"sell:{min(sales, key=price)}")
        case _:
            return Choice(menu.default)
    return Choice(option if _outlook(game, after, -cost) > _outlook(game, held, 0) else "pass")


def _outlook(game: Ten, held: int, gain: int) -> float:
    """The chance of winning, allowing an even chance of later buying the best property that is still unsold."""
    chance = _chance(game, held, gain)
    unsold = (each for each in _best_first(game.settings) if ownership.owner(held, each) is None)
    bargain = next((each for each in unsold if each != game.player.position), None)
    if bargain is None:
        return chance
    with_bargain = _chance(game, ownership.after_buying(held, bargain, game.player.seat), gain - price(bargain))
    return (chance + max(chance, with_bargain)) / 2


def _best_sales(game: Ten, debt: Debt) -> tuple[int, ...]:
    """The best set of properties that covers the debt with no needless sale. Empty if no set covers it."""

    def raised(sold: tuple[int, ...]) -> int:
        return sum(price(position) // 2 for position in sold)

    def chance(sold: tuple[int, ...]) -> float:
        after = game.table.ownership
        for position in sold:
            after = ownership.after_selling(after, position)
        return _chance(game, after, raised(sold) - debt.amount, 0 if debt.creditor is None else debt.amount)

    short, held = debt.amount - game.player.cash, ownership.held_by(game.table.ownership, game.player.seat)
    sets = (sold for count in range(len(held)) for sold in combinations(held, count + 1))
    enough = [sold for sold in sets if 0 <= raised(sold) - short < min(map(price, sold)) // 2]
    return max(sorted(enough, key=raised), key=chance, default=())


def _chance(game: Ten, held: int, my_gain: int = 0, rival_gain: int = 0) -> float:
    """The chance of the player on turn, if the turn ended with that ownership and these changes of cash."""
    me, settings = game.player, game.settings
    race = Race(chain(settings), settings.cash_target, game.last_round - game.table.round)
    rival = game.table.players[1 - me.seat]
    return race.chance(_standing(game, me, held, my_gain), _standing(game, rival, held, rival_gain))


def _standing(game: Ten, player: Player, held: int, gain: int) -> Standing:
    place = IN_JAIL if player.jailed else player.position
    return Standing(
        game.place_in_round(player.seat), place, player.cash + gain, _holdings(game.settings, held, player.seat)
    )


@lru_cache(maxsize=1024)
def _holdings(settings: TenSettings, held: int, seat: int) -> tuple[Holding, ...]:
    return tuple(
        Holding(each, price(each), mean_rent(settings, each, ownership.is_renovated(held, each)), price(each) // 2)
        for each in ownership.held_by(held, seat)
    )


@lru_cache(maxsize=32)
def _best_first(settings: TenSettings) -> list[int]:
    """The properties by their rent for each dollar of price, and of equals the dearest first."""
    properties = [position for position in range(len(NAMES)) if position not in (GO, JAIL, LUCK)]
    return sorted(properties, key=lambda each: (-mean_rent(settings, each, False) / price(each), -price(each)))


def mean_rent(settings: TenSettings, position: int, renovated: bool) -> float:
    return (rent(settings, position, renovated, DIE[0]) + rent(settings, position, renovated, DIE[-1])) / 2


@lru_cache(maxsize=32)
def chain(settings: TenSettings) -> Chain:
    return Chain([*(list(_turns(settings, start)) for start in range(len(NAMES))), [Turn(1, JAIL)]])


def _turns(settings: TenSettings, start: int) -> Iterator[Turn]:
    for die in DIE:
        laps, here = divmod(start + die, len(NAMES))
        salary = laps * settings.salary
        if here != LUCK:
            yield Turn(1 / 6, IN_JAIL if here == JAIL else here, salary)
            continue
        for luck in DIE:
            if luck in GOOD_LUCK:
                yield Turn(1 / 36, LUCK, salary + fmean(settings.luck_gain))
            elif luck in BAD_LUCK:
                yield Turn(1 / 36, LUCK, salary - fmean(settings.luck_loss))
            else:
                yield Turn(1 / 36, IN_JAIL, salary)
