"""Plans: several buildings, sales, mortgages and lifts as one move, which happens whole or not at all."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from minipoly_server.rules.classic import buildings, estate, mortgages, titles, undo
from minipoly_server.rules.classic.position import Position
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
    player = copy.table.players[player.seat]
    while wanted := list(_wanted(copy, plan)):
        legal = {option.id for option in estate.options(copy, player)}
        step = next((each for each in wanted if each in legal), None)
        if step is None:
            raise Refusal(ErrorCode.INVALID_REQUEST, _obstacle(copy, player, wanted))
        estate.take(copy, player, step)
        steps.append(step)
    if not steps:
        raise Refusal(ErrorCode.INVALID_REQUEST, msg("That plan changes nothing."))
    return steps


def _wanted(game: Position, plan: Plan) -> Iterator[str]:
    """The steps that would bring the plan nearer. Raising cash comes first, then hotels, which free houses."""
    held = game.table.titles
    for position, level in plan.levels.items():
        if level < held[position].level:
            yield f"sell:{position}"
            group = game.places[position].group
            if not any(plan.levels.get(each, held[each].level) for each in group):
                yield f"sell_all:{group[0]}"
    yield from (f"mortgage:{position}" for position in plan.mortgage if not held[position].mortgaged)
    yield from (f"lift:{position}" for position in plan.lift if held[position].mortgaged)
    rising = [position for position, level in plan.levels.items() if level > held[position].level]
    for position in sorted(rising, key=lambda each: (-plan.levels[each], -held[each].level)):
        yield f"build:{position}"


def _obstacle(game: Position, player: Player, wanted: list[str]) -> Text:
    action, _, position = wanted[0].partition(":")
    place, held, cash = game.places[int(position)], titles.held_by(game, player.seat), estate.spendable(game, player)
    if action == "mortgage":
        return msg("Sell the buildings of its group before you mortgage {square}.", square=place)
    if action == "sell":
        return buildings.why_not_sell(game, held, place) or msg("That plan is not possible.")
    if cause := estate.why_not_spend(game, player):
        return cause
    if action == "lift":
        cause = mortgages.why_not_lift(game, place, cash)
    else:  # The emptiest street's reason is the one that holds the others back.
        plots = [game.places[int(each.removeprefix("build:"))] for each in wanted if each.startswith("build:")]
        cause = buildings.why_not_build(game, held, min(plots, key=lambda plot: held[plot.position].level), cash)
    return cause or msg("That plan is not possible.")
