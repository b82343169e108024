"""Plans: several buildings, sales, mortgages and lifts as one move, which happens whole or not at all."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from minipoly_server.rules.classic import buildings, estate, mortgages, titles, undo
from minipoly_server.rules.classic.board import HOTEL
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings
from minipoly_server.rules.table import Player
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Args


@dataclass(frozen=True, slots=True)
class Plan:
    """The level that some streets should end at, and the properties to mortgage and to lift. All are by position."""

    levels: Mapping[int, int] = field(default_factory=dict)
    mortgage: Collection[int] = ()
    lift: Collection[int] = ()


def level_field(position: int) -> str:
    return f"level_{position}"


def plan_from(args: Args) -> Plan:
    levels = {int(name.removeprefix("level_")): level for name, level in args.items() if name.startswith("level_")}
    return Plan(levels, [*map(int, args.get("mortgage", ()))], [*map(int, args.get("lift", ()))])


def args_for(plan: Plan) -> Args:
    """The values for the fields of the control `plan`."""
    chosen = {"mortgage": [*map(str, plan.mortgage)], "lift": [*map(str, plan.lift)]}
    levels = {level_field(position): level for position, level in plan.levels.items()}
    return {name: ids for name, ids in chosen.items() if ids} | levels


def between(game: Position, later: Position) -> Plan:
    """The plan that leads from one position to another, which differs only by one player's steps."""
    pairs = [(position, title, later.table.titles[position]) for position, title in sorted(game.table.titles.items())]
    return Plan(
        {position: new.level for position, old, new in pairs if new.level != old.level},
        [position for position, old, new in pairs if new.mortgaged > old.mortgaged],
        [position for position, old, new in pairs if new.mortgaged < old.mortgaged],
    )


def carry_out(game: Position, player: Player, plan: Plan) -> None:
    steps = steps_of(game, player, plan)
    with undo.recorded(game, player):
        for step in steps:
            estate.take(game, player, step)


def steps_of(game: Position, player: Player, plan: Plan) -> list[str]:
    """Tries the plan on a copy, one legal step at a time. Returns the steps, or raises a Refusal that says why not."""
    copy, steps = game.rehearsal(), []
    player, held = copy.table.players[player.seat], titles.held_by(copy, player.seat)
    while step := _next_step(copy, player, held, plan):
        estate.take(copy, player, step)
        steps.append(step)
    if not steps:
        raise Refusal(ErrorCode.INVALID_REQUEST, msg("That plan changes nothing."))
    return steps


def _next_step(game: Position, player: Player, held: Holdings, plan: Plan) -> str | None:
    """None once the plan is complete."""
    first_obstacle = None
    for step, obstacle in _wanted(game, player, held, plan):
        if not obstacle:
            return step
        first_obstacle = first_obstacle or obstacle
    if first_obstacle:
        raise Refusal(ErrorCode.INVALID_REQUEST, first_obstacle)
    return None


def _wanted(game: Position, player: Player, held: Holdings, plan: Plan) -> Iterator[tuple[str, Text | None]]:
    """The steps that would bring the plan nearer, each with what is in its way.

    Raising cash comes first. Building goes one group at a time, from those that will have hotels and so free houses.
    """
    places, levels = game.places, plan.levels
    falling = [position for position in levels if levels[position] < held[position].level]
    for position in sorted(falling, key=lambda each: -held[each].level):
        yield f"sell:{position}", buildings.why_not_sell(game, held, places[position])
    for position in falling:  # Reached when the bank has too few houses to break up a hotel.
        if not any(levels.get(each, held[each].level) for each in places[position].group):
            yield f"sell_all:{position}", None
    for position in plan.mortgage:
        if not held[position].mortgaged:
            yield f"mortgage:{position}", mortgages.why_not_mortgage(held, places[position])
    frozen, cash = estate.why_not_spend(game, player), estate.spendable(game, player)
    for position in plan.lift:
        if held[position].mortgaged:
            yield f"lift:{position}", frozen or mortgages.why_not_lift(game, places[position], cash)
    rising = [position for position in levels if levels[position] > held[position].level]
    for position in sorted(rising, key=lambda each: (levels[each] < HOTEL, places[each].group[0], held[each].level)):
        yield f"build:{position}", frozen or buildings.why_not_build(game, held, places[position], cash)
