"""Until the start, the host changes the seats, the house rules and the clocks. A person's seat keeps its number."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from minipoly_server.matches import house_rules
from minipoly_server.matches.controls.feature import Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import name_for_computer
from minipoly_server.matches.stored import Occupant
from minipoly_server.rules.menus import integer_field
from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event, make_event
from minipoly_shared.games import WEEK_SECONDS
from minipoly_shared.i18n import joined, msg, phrase

SEATS = phrase("Seats")

_ADD = {"human": msg("Add a seat for a friend"), "computer": msg("Add a computer"), "expert": msg("Add an expert")}
_FILL = {"computer": msg("Put a computer in an empty seat"), "expert": msg("Put an expert in an empty seat")}


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if not viewer.may_host or match.game.status != "waiting":
        return
    config = match.config
    yield from _seat_controls(match)
    rules = house_rules.fields(_schema(config.ruleset), match.setup.settings.model_dump())
    yield control("house_rules", msg("Change the house rules"), _change_rules, fields=rules)
    seconds, minutes = round(config.turn_seconds), round(config.minutes or 0)
    clocks = [
        integer_field(
            "seconds", msg("Seconds for each choice (0: no clock)"), default=seconds, least=0, most=WEEK_SECONDS
        ),
        integer_field(
            "minutes", msg("Minutes for the game (0: no limit)"), default=minutes, least=0, most=WEEK_SECONDS // 60
        ),
    ]
    yield control("clocks", msg("Change the clock or the time limit"), _change_clocks, fields=clocks)


def _seat_controls(match: Match) -> Iterator[Entry]:
    kinds, occupants, kept = match.config.kinds, match.progress.occupants, match.hosting.kept
    empty = [seat for seat in match.free_seats() if seat not in kept]
    about_seats = partial(control, group=SEATS)
    if len(kinds) < match.rules.max_players:
        yield from (about_seats(f"add:{kind}", label, partial(_add, kind)) for kind, label in _ADD.items())
    if empty:
        yield from (about_seats(f"fill:{kind}", label, partial(_fill, empty[0], kind)) for kind, label in _FILL.items())
        last = len(kinds) - 1
        if len(kinds) > match.rules.min_players and (last in empty or kinds[last] != "human"):
            yield about_seats("drop_seat", msg("Take away an empty seat"), partial(_drop, empty[-1]))
    for seat, kind in enumerate(kinds):
        if kind != "human":
            label = msg("Free the seat of {player}", player=match.name(seat))
            yield about_seats(f"remove:{seat}", label, partial(_free, seat), since=occupants[seat].since)
        elif seat in kept and seat not in occupants:
            label = msg("Stop keeping a seat for {name}", name=kept[seat].name)
            yield about_seats(f"remove:{seat}", label, partial(_stop_keeping, seat))


def _set_kind(match: Match, seat: int, kind: str) -> None:
    kinds = match.config.kinds
    match.reconfigure(kinds=[*kinds[:seat], kind, *kinds[seat + 1 :]])


def _add(kind: str, match: Match, use: Use) -> list[Event]:
    seat = len(match.config.kinds)
    if kind != "human":
        return _fill(seat, kind, match, use)
    _set_kind(match, seat, kind)
    return [make_event("seat", msg("The host adds a seat."), {})]


def _fill(seat: int, kind: str, match: Match, use: Use) -> list[Event]:
    _set_kind(match, seat, kind)
    match.set_occupant(seat, Occupant(name_for_computer(match, kind)))
    return [match.tell("join", "{player} joins the game.", seat)]


def _free(seat: int, match: Match, use: Use) -> list[Event]:
    freed = match.tell("remove", "The host removes {player}.", seat)
    _set_kind(match, seat, "human")
    match.set_occupant(seat, None)
    return [freed]


def _stop_keeping(seat: int, match: Match, use: Use) -> list[Event]:
    name = match.hosting.kept.pop(seat).name
    return [make_event("seat", msg("The seat that was kept for {name} is free.", name=name), {})]


def _drop(empty: int, match: Match, use: Use) -> list[Event]:
    """Only the last seat can go without renumbering anyone. A computer that has it moves to the empty one."""
    last = len(match.config.kinds) - 1
    if computer := match.progress.occupants.get(last):
        _set_kind(match, empty, match.config.kinds[last])
        match.set_occupant(last, None)
        match.set_occupant(empty, computer)
    match.reconfigure(kinds=match.config.kinds[:last])
    return [make_event("seat", msg("The host takes away an empty seat."), {})]


def _change_rules(match: Match, use: Use) -> list[Event]:
    before, settings = match.setup.settings.model_dump(), house_rules.settings_from(_schema(match.rules.id), use.args)
    try:
        setup = set_up(match.rules, overrides=settings, board_toml=match.setup.board_toml)
    except Refusal as refusal:
        raise Refusal(
            refusal.code, refusal.text, refusal.field and refusal.field.replace("settings.", "args.")
        ) from None
    match.change_setup(setup)
    if not (changes := house_rules.differences(match.rules, before, settings)):
        return [make_event("setup", msg("The host leaves the house rules as they are."), {})]
    return [make_event("setup", joined([msg("The host changes the house rules."), *changes], "sentences"), {})]


def _change_clocks(match: Match, use: Use) -> list[Event]:
    seconds, minutes = use.args["seconds"], use.args["minutes"] or None
    match.reconfigure(turn_seconds=seconds, minutes=minutes)
    text = joined([msg("The host sets the clocks."), *house_rules.timing(seconds, minutes)], "sentences")
    return [make_event("setup", text, {})]


@cache
def _schema(ruleset: str) -> dict[str, Any]:
    schema: dict[str, Any] = RULESETS[ruleset].settings_type.model_json_schema()
    return schema
