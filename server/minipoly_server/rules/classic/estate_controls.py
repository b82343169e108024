"""Building, selling, mortgaging and lifting at any time in a live game: one step, a whole group, or any plan."""

from collections.abc import Iterator
from functools import lru_cache, partial

from minipoly_server.rules.classic import buildings, estate, mortgages, plans, titles, undo
from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings
from minipoly_server.rules.controls import Hindrance, Move, RuleEntry, make_control
from minipoly_server.rules.menus import choices_field, integer_field, make_item
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, msg, phrase, plural
from minipoly_shared.menu import Args, Field, Item

_BUILD_A_GROUP = phrase("Build on a whole group")


def controls(game: Position, player: Player, owned: titles.Summary) -> list[RuleEntry]:
    if not owned:
        return []
    table, counted = game.table, game.table.this_turn
    groups = game.remembered(
        ("groups", player.seat), owned, lambda: buildings.whole_groups(game, titles.held_by(game, player.seat))
    )
    frozen, cash = estate.why_not_spend(game, player), estate.spendable(game, player)
    building = (cash, buildings.stock(game), [*counted.sold_from]) if groups else None
    lifting = (
        (cash, [*counted.mortgaged], [*table.interest_paid]) if any(mortgaged for _, _, mortgaged in owned) else None
    )
    inputs = owned, frozen, building, lifting
    return game.remembered(("estate", player.seat), inputs, lambda: [*_entries(game, player, groups, frozen, cash)])


def _entries(
    game: Position, player: Player, groups: list[tuple[int, ...]], frozen: Text | None, cash: int
) -> Iterator[RuleEntry]:
    held = titles.held_by(game, player.seat)
    for group in () if frozen else groups:
        yield from _whole_group_moves(game, held, group, cash)
    for each in estate.options(game, player):
        yield _step_move(each.id, Text(each.label, each.label_i18n), each.group, each.position, each.cost)
    yield _plan_move(game, held, groups)
    for place in (game.places[position] for group in groups for position in group):
        if reason := frozen or buildings.why_not_build(game, held, place, cash):
            yield Hindrance(f"build:{place.position}", reason)
        if held[place.position].level and (reason := buildings.why_not_sell(game, held, place)):
            yield Hindrance(f"sell:{place.position}", reason)
        if reason := mortgages.why_not_mortgage(held, place):
            yield Hindrance(f"mortgage:{place.position}", reason)
    for position, title in held.items():
        if title.mortgaged and (reason := frozen or mortgages.why_not_lift(game, game.places[position], cash)):
            yield Hindrance(f"lift:{position}", reason)


@lru_cache(maxsize=1024)
def _step_move(option_id: str, label: Text, group: str | None, position: int | None, cost: int | None) -> Move:
    return Move(make_control(option_id, label, group=group, position=position, cost=cost), partial(_step, option_id))


def _step(option_id: str, game: Position, player: Player, args: Args) -> None:
    with undo.recorded(game, player):
        estate.take(game, player, option_id)


def _whole_group_moves(game: Position, held: Holdings, group: tuple[int, ...], cash: int) -> Iterator[Move]:
    if any(held[position].mortgaged for position in group):
        return
    for level in range(1, HOTEL + 1):
        lacking = {each: level - held[each].level for each in group if held[each].level < level}
        cost = sum(count * game.places[position].house_cost for position, count in lacking.items())
        hotels = len(lacking) if level == HOTEL else 0
        if cost > cash or not buildings.bank_has(game, sum(lacking.values()) - hotels, hotels):
            return
        if sum(lacking.values()) > 1 and lacking.keys().isdisjoint(game.table.this_turn.sold_from):
            yield _whole_group_move(game.places[group[0]], (*lacking,), level, cost)


@lru_cache(maxsize=1024)
def _whole_group_move(first: Place, positions: tuple[int, ...], level: int, cost: int) -> Move:
    group, total = first.group_mention, first.money(cost)
    if level == HOTEL:
        label = msg("A hotel on each {group} street, for {total} in all", group=group, total=total)
    else:
        label = plural(
            "{count} house on each {group} street, for {total} in all",
            "{count} houses on each {group} street, for {total} in all",
            count=level,
            group=group,
            total=total,
        )
    control = make_control(
        f"build_to:{first.position}:{level}",
        label,
        group=_BUILD_A_GROUP,
        position=first.position,
        cost=cost,
        facts={"positions": [*first.group], "level": level},
    )
    plan = plans.Plan(dict.fromkeys(positions, level))
    return Move(control, lambda game, player, args: plans.carry_out(game, player, plan))


def _plan_move(game: Position, held: Holdings, groups: list[tuple[int, ...]]) -> Move:
    places = game.places
    mortgage = [_item(places[each], -places[each].mortgage) for each in held if not held[each].mortgaged]
    lift = [_item(places[each], mortgages.lifting_cost(game, places[each])) for each in held if held[each].mortgaged]
    fields: list[Field] = [_level_field(places[each], held[each].level) for group in groups for each in group]
    if mortgage:
        fields.append(choices_field("mortgage", msg("Mortgage"), mortgage))
    if lift:
        fields.append(choices_field("lift", msg("Lift a mortgage"), lift))
    refunds = {str(each): places[each].house_refund for group in groups for each in group}
    label = msg("Build, sell, mortgage or lift several at once")
    return Move(make_control("plan", label, fields=fields, facts={"refunds": refunds}), _plan)


def _plan(game: Position, player: Player, args: Args) -> None:
    plans.carry_out(game, player, plans.plan_from(args))


@lru_cache(maxsize=1024)
def _item(place: Place, cost: int) -> Item:
    label = msg("{square} for {amount}", square=place, amount=place.money(abs(cost)))
    return make_item(str(place.position), label, place.position, cost)


@lru_cache(maxsize=1024)
def _level_field(place: Place, level: int) -> Field:
    label = msg("Houses on {square}, at {cost} each (5 is a hotel)", square=place, cost=place.money(place.house_cost))
    name = plans.level_field(place.position)
    return integer_field(name, label, default=level, least=0, most=HOTEL, position=place.position)
