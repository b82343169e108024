"""Reads a board file, and refuses one that could not be played, with the place and the cause."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from minipoly_server.rules.classic import board_format as written
from minipoly_server.rules.classic.board import Layout, Place
from minipoly_server.rules.classic.board_format import FORMAT, MAX_SQUARES, MIN_SQUARES, BoardFile
from minipoly_server.rules.classic.cards import AdvanceTo, AdvanceToNext, Card, JailFree, MoveBy, MovingCard
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.text import MAX_NAME, look_alike
from minipoly_shared.wire import MAX_MESSAGE_BYTES

USUAL_BOARD = files("minipoly_server.rules.classic").joinpath("board.toml").read_text(encoding="utf-8")

MAX_LINE = 400  # tomllib's time grows with the square of a dotted key's length.
MAX_REPORTED = 3

_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "there is no such key here",
    "int_type": "must be a whole number, without quotes",
    "string_type": "must be text in quotes",
    "list_type": "must be a list",
    "dict_type": "must be a table of keys",
    "model_attributes_type": "must be a table of keys",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "must not be empty",
    "too_long": "must have at most {max_length} entries, not {actual_length}",
    "union_tag_not_found": "{key} is missing",
    "union_tag_invalid": "{key} must be one of {expected_tags}, not '{tag}'",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}
_CURES = {  # By how tomllib's message starts.
    ("Invalid value", "Expected newline"): 'text goes between straight "double quotes"; an amount is digits alone',
    ("Cannot overwrite",): "this key is there twice, or the [[heading]] above it is missing",
    ("Expected '='",): 'a key with spaces or accents goes between "double quotes"',
}


@lru_cache(maxsize=64)
def read_board(text: str) -> Layout:
    """Raises a Refusal if the file is wrong."""
    document = _parsed(text)
    if document.get("format") != FORMAT:
        raise _mistake("format", f"this version reads board files that begin with `format = {FORMAT}`")
    try:
        file = BoardFile.model_validate(document)
    except ValidationError as error:
        problems = "; ".join(_explained(problem, document) for problem in error.errors()[:MAX_REPORTED])
        raise Refusal(ErrorCode.INVALID_REQUEST, f"board_toml: {problems}") from None
    _check_squares(file)
    layout = _laid_out(file)
    _check_decks(layout)
    _check_cards_come_to_rest(layout)
    return layout


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_MESSAGE_BYTES:
        raise _mistake("the file", f"must have at most {MAX_MESSAGE_BYTES} characters")
    text = text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " ")  # Both are invisible in an editor.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise _mistake(f"line {number}", f"must have at most {MAX_LINE} characters")
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise _mistake("not valid TOML", "its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise _bad_syntax(str(error), lines) from None


def _bad_syntax(error: str, lines: Sequence[str]) -> Refusal:
    """Adds to tomllib's words the line itself, the square that it belongs to, and the likely cure."""
    at = re.search(r"at line (\d+), column \d+\)$", error)
    if not at:
        return _mistake("not valid TOML", error)
    *above, line = (each.strip() for each in lines[: int(at[1])])
    cure = next((f" ({cure})" for start, cure in _CURES.items() if error.startswith(start) and "=" in line), "")
    where = "not valid TOML"
    headings = [number for number, each in enumerate(above) if re.match(r"\[+[a-z]", each)]
    if headings and above[headings[-1]].startswith("[[squares]]"):
        name = re.search(r'^name\s*=\s*"(.*?)"', "\n".join(above[headings[-1] :]), re.MULTILINE)
        position = sum(above[number].startswith("[[squares]]") for number in headings) - 1
        where = f"{_square(position, name and name[1])}: {where}"
    return _mistake(where, f"{error}: {line}{cure}")


def _explained(problem: Mapping[str, Any], document: Mapping[str, Any]) -> str:
    """Words one of pydantic's errors for someone who is looking at the file."""
    template, context = _CAUSES.get(problem["type"]), problem.get("ctx", {})
    key = context.get("discriminator", "").strip("'")
    cause = template.format(key=key, **context) if template else problem["msg"]
    match problem["loc"]:
        case "squares", int(position), *within:
            square = document["squares"][position]
            where = [_square(position, square.get("name") if isinstance(square, dict) else None), *within[1:2]]
        case deck, int(index), *within:
            where = [_card(deck, index), *within[1:2]]
        case path:
            where = [".".join(path[:2])]
    return ": ".join([*where, cause])


def _check_squares(file: BoardFile) -> None:
    squares = file.squares
    if not MIN_SQUARES <= len(squares) <= MAX_SQUARES:
        raise _mistake("squares", f"a board has {MIN_SQUARES} to {MAX_SQUARES} squares, not {len(squares)}")
    for position, square in enumerate(squares):
        if cause := _misfit(square, squares[:position], file):
            raise _mistake(_square(position, square.name), cause)
    if not any(square.kind == "jail" for square in squares):
        raise _mistake("squares", 'one square must have kind = "jail", since three doubles lead there')


def _misfit(square: written.AnySquare, earlier: Sequence[written.AnySquare], file: BoardFile) -> str | None:
    if (square.kind == "go") == bool(earlier):
        return 'the first square, and no other, must have kind = "go"'
    if square.kind == "jail" and any(other.kind == "jail" for other in earlier):
        return "a board has only one jail"
    if isinstance(square, written.Street) and square.group not in file.groups:
        return f"group: '{square.group}' is not under [groups], which has: {', '.join(file.groups) or 'nothing'}"
    for position, other in enumerate(earlier):
        if (hasattr(square, "price") or hasattr(other, "price")) and look_alike(square.name, other.name):
            return f"name: square {position} has it too, and a property needs a name of its own"
        if square.id and square.id == other.id:
            return f"id: {_square(position, other.name)} has it too. Leave it out of one of them"
    return None


def _laid_out(file: BoardFile) -> Layout:
    loose = [_place(position, square, file) for position, square in enumerate(file.squares)]
    groups: dict[tuple[str, str], tuple[int, ...]] = {}
    for place in loose:
        if place.price:
            key = place.kind, place.group_name
            groups[key] = (*groups.get(key, ()), place.position)
    places = tuple(replace(place, group=groups.get((place.kind, place.group_name), ())) for place in loose)
    return Layout(
        places=places,
        by_id={square.id: place for square, place in zip(file.squares, places, strict=True) if square.id},
        colour_groups=tuple(group for (kind, _), group in groups.items() if kind == "street"),
        jail=next(place for place in places if place.kind == "jail"),
        decks={"chance": tuple(file.chance), "chest": tuple(file.chest)},
        houses=file.houses,
        hotels=file.hotels,
    )


def _place(position: int, square: written.AnySquare, file: BoardFile) -> Place:
    place = Place(position=position, name=square.name, kind=square.kind)
    match square:
        case written.Street(price=price, rents=rents, house_cost=cost, group=group):
            colour = file.groups[group]
            return replace(place, price=price, rents=tuple(rents), house_cost=cost, group_name=group, colour=colour)
        case written.Railroad(price=price, rents=rents) | written.Utility(price=price, multipliers=rents):
            count = sum(other.kind == square.kind for other in file.squares)
            tiers = tuple(rents[min(tier, len(rents) - 1)] for tier in range(count))
            return replace(place, price=price, rents=tiers, group_name=square.kind)
        case written.Tax(amount=charge) | written.Jail(fine=charge):
            return replace(place, charge=charge)
    return place


def _check_decks(layout: Layout) -> None:
    for place in layout.places:
        if place.kind in layout.decks and all(isinstance(card, JailFree) for card in layout.decks[place.kind]):
            cause = f"it needs at least one [[{place.kind}]] card that is not jail_free, since those can all be held"
            raise _mistake(_square(place.position, place.name), cause)
    for deck, cards in layout.decks.items():
        for index, card in enumerate(cards):
            if wrong := _leads_nowhere(card, layout):
                raise _mistake(_card(deck, index), wrong)


def _leads_nowhere(card: Card, layout: Layout) -> str | None:
    farthest = len(layout.places) - 1
    match card:
        case AdvanceTo(square=target) if target not in layout.by_id:
            return f'square: no square has id = "{target}". Add that line to the square that the card leads to'
        case AdvanceToNext(kind=kind) if not any(place.kind == kind for place in layout.places):
            return f"kind: the board has no {kind}"
        case MoveBy(steps=steps) if not 1 <= abs(steps) <= farthest:
            return f"steps: must be from -{farthest} to {farthest}, and not 0"
    return None


def _check_cards_come_to_rest(layout: Layout) -> None:
    places = layout.places
    leads_to = {
        place.position: [
            (place.position + layout.steps(card, place.position)) % len(places)
            for card in layout.decks.get(place.kind, ())
            if isinstance(card, MovingCard)
        ]
        for place in places
    }
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        circle = " to ".join(_square(position, places[position].name) for position in reversed(error.args[1]))
        raise _mistake("cards", f"they could send a player round for ever, from {circle}") from None


def _square(position: int, name: object) -> str:
    return f"square {position} ({name[:MAX_NAME]})" if isinstance(name, str) and name.strip() else f"square {position}"


def _card(deck: str, index: int) -> str:
    return f"{deck} card {index + 1}"


def _mistake(where: str, cause: str) -> Refusal:
    return Refusal(ErrorCode.INVALID_REQUEST, f"board_toml: {where}: {cause}")
