"""Reads a board file, and refuses one that could not be played, with the place and the cause."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from minipoly_server.rules.classic import board_format as written
from minipoly_server.rules.classic.board import Layout
from minipoly_server.rules.classic.board_format import FORMAT, MAX_LONG_NAME, MAX_SQUARES, MIN_SQUARES, BoardFile
from minipoly_server.rules.classic.cards import AdvanceTo, AdvanceToNext, Card, JailFree, MoveBy, MovingCard
from minipoly_server.rules.classic.laying_out import laid_out
from minipoly_server.rules.sharing import shared
from minipoly_shared.errors import Refusal, cause_of, invalid_field
from minipoly_shared.i18n import Param, Text, joined, msg
from minipoly_shared.text import look_alike
from minipoly_shared.wire import MAX_MESSAGE_BYTES

USUAL_BOARD = files("minipoly_server.rules.classic").joinpath("board.toml").read_text(encoding="utf-8")

MAX_LINE = 400
MAX_VALUES = 6000  # The largest board has under 5,000. pydantic reports every mistake, in one call that cannot pause.
MAX_REPORTED = 3

# A line that begins with a key or a heading of over 8 parts. tomllib's time grows with the square of their number.
_DEEP_KEY = re.compile(r"""[\s\[]*+(?:(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+\.\s*+){8}""")

# Words for pydantic's kinds of error, for someone who is looking at a TOML file. Others get `errors.cause_of`.
_CAUSES: dict[str, Text] = {
    "missing": msg("This is missing."),
    "union_tag_not_found": msg("This is missing."),
    "extra_forbidden": msg("There is no such key here."),
    "bool_type": msg("This must be true or false, without quotes."),
    "string_type": msg("This must be text in quotes."),
    "dict_type": msg("This must be a table of keys."),
    "model_attributes_type": msg("This must be a table of keys."),
}
_HINTS = {  # By how tomllib's message starts.
    ("Invalid value", "Expected newline"): msg(
        'Text goes between straight "double quotes"; an amount is digits alone.'
    ),
    ("Cannot overwrite",): msg("This key is there twice, or the [[heading]] above it is missing."),
    ("Expected '='",): msg('A key with spaces or accents goes between "double quotes".'),
}
_NOT_TOML = msg("not valid TOML")


@shared
def read_board(text: str) -> Layout:
    """Raises a Refusal if the file is wrong."""
    document = parsed(text)
    if document.get("format") != FORMAT:
        raise _mistake(
            "format", msg("This version reads board files that begin with `format = {version}`.", version=FORMAT)
        )
    try:
        file = BoardFile.model_validate(document)
    except ValidationError as error:
        problems = (_explained(problem, document) for problem in error.errors(include_url=False)[:MAX_REPORTED])
        raise invalid_field("board_toml", joined(problems, "sentences")) from None
    _check_squares(file)
    layout = laid_out(file, translatable=text is USUAL_BOARD or document == _usual_document())
    _check_decks(layout)
    _check_cards_do_not_loop(layout)
    return layout


def parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_MESSAGE_BYTES:
        raise invalid_field("board_toml", msg("A board file can have up to {most} characters.", most=MAX_MESSAGE_BYTES))
    text = text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " ")  # Both are invisible in an editor.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            cause = msg("A line can have up to {most} characters.", most=MAX_LINE)
            raise _mistake(msg("line {number}", number=number), cause)
        if _DEEP_KEY.match(line):
            raise _mistake(msg("line {number}", number=number), msg("No key of a board has so many dots."))
    try:
        document = tomllib.loads("\n".join(lines))
    except RecursionError:
        raise _mistake(_NOT_TOML, msg("Its brackets are nested too deeply.")) from None
    except tomllib.TOMLDecodeError as error:
        raise _bad_syntax(str(error), lines) from None
    if _count_values(document) > MAX_VALUES:
        raise invalid_field("board_toml", msg("A board file can have up to {most} values.", most=MAX_VALUES))
    return document


@cache
def _usual_document() -> dict[str, Any]:
    return parsed(USUAL_BOARD)


def _count_values(document: dict[str, Any]) -> int:
    values: list[object] = [document]
    for value in values:  # The list grows as it is read.
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    return len(values)


def _bad_syntax(error: str, lines: Sequence[str]) -> Refusal:
    """Adds to tomllib's words the line itself, the square that it belongs to, and a hint at the likely fix."""
    at = re.search(r"at line (\d+), column \d+\)$", error)
    if not at:
        return _mistake(_NOT_TOML, error)
    *above, line = (each.strip() for each in lines[: int(at[1])])
    hints = [msg("({hint})", hint=hint) for start, hint in _HINTS.items() if error.startswith(start) and "=" in line]
    where = _NOT_TOML
    headings = [number for number, each in enumerate(above) if re.match(r"\[+[a-z]", each)]
    if headings and above[headings[-1]].startswith("[[squares]]"):
        name = re.search(r'^name\s*=\s*"(.*?)"', "\n".join(above[headings[-1] :]), re.MULTILINE)
        position = sum(above[number].startswith("[[squares]]") for number in headings) - 1
        where = _at(_square(position, name and name[1]), where)
    return _mistake(where, joined([_at(error, line), *hints], "sentences"))


def _explained(problem: Mapping[str, Any], document: Mapping[str, Any]) -> Text:
    """Words one of pydantic's errors for someone who is looking at the file."""
    text = _CAUSES.get(problem["type"]) or cause_of(problem)
    if problem["type"] == "int_type" and isinstance(problem["input"], str) and problem["input"].lstrip("-").isdigit():
        text = msg("This must be a whole number, without quotes.")
    if key := problem.get("ctx", {}).get("discriminator"):
        text = _at(key.strip("'"), text)
    where: list[Param]
    match problem["loc"]:
        case "squares", int(position), *within:
            square = document["squares"][position]
            where = [_square(position, square.get("name") if isinstance(square, dict) else None), *within[1:2]]
        case deck, int(index), *within:
            where = [_card(deck, index), *within[1:2]]
        case path:
            where = [".".join(path[:2])]
    for part in reversed(where):
        text = _at(part, text)
    return text


def _check_squares(file: BoardFile) -> None:
    squares = file.squares
    if not MIN_SQUARES <= len(squares) <= MAX_SQUARES:
        wrong_count = msg(
            "A board has {least} to {most} squares, not {given}.",
            least=MIN_SQUARES,
            most=MAX_SQUARES,
            given=len(squares),
        )
        raise _mistake("squares", wrong_count)
    for position, square in enumerate(squares):
        if cause := _square_problem(square, squares[:position], file):
            raise _mistake(_square(position, square.name), cause)
    if not any(square.kind == "jail" for square in squares):
        raise _mistake("squares", msg('One square must have kind = "jail", since three doubles lead there.'))


def _square_problem(square: written.AnySquare, earlier: Sequence[written.AnySquare], file: BoardFile) -> Text | None:
    if (square.kind == "go") == bool(earlier):
        return msg('The first square, and no other, must have kind = "go".')
    if square.kind == "jail" and any(other.kind == "jail" for other in earlier):
        return msg("A board has only one jail.")
    if isinstance(square, written.Street) and square.group not in file.groups:
        groups = joined(file.groups, "commas") if file.groups else msg("nothing")
        return _at(
            "group", msg("'{group}' is not under [groups], which has: {groups}.", group=square.group, groups=groups)
        )
    for position, other in enumerate(earlier):
        if (hasattr(square, "price") or hasattr(other, "price")) and look_alike(square.name, other.name):
            return _at(
                "name", msg("{other} has it too, and a property needs a name of its own.", other=_square(position))
            )
        if square.id and square.id == other.id:
            return _at(
                "id", msg("{other} has it too. Leave it out of one of them.", other=_square(position, other.name))
            )
    return None


def _check_decks(layout: Layout) -> None:
    for place in layout.places:
        if place.kind in layout.decks and all(isinstance(card, JailFree) for card in layout.decks[place.kind]):
            cause = msg(
                "It needs at least one [[{deck}]] card that is not jail_free, since those can all be held.",
                deck=place.kind,
            )
            raise _mistake(_square(place.position, place.name), cause)
    for deck, cards in layout.decks.items():
        for index, card in enumerate(cards):
            if wrong := _card_problem(card, layout):
                raise _mistake(_card(deck, index), wrong)


def _card_problem(card: Card, layout: Layout) -> Text | None:
    farthest = len(layout.places) - 1
    match card:
        case AdvanceTo(square=target) if target not in layout.by_id:
            cause = msg('No square has id = "{id}". Add that line to the square that the card leads to.', id=target)
            return _at("square", cause)
        case AdvanceToNext(kind=kind) if not any(place.kind == kind for place in layout.places):
            return _at("kind", msg("The board has no {kind}.", kind=kind))
        case MoveBy(steps=steps) if not 1 <= abs(steps) <= farthest:
            return _at("steps", msg("This must be from -{most} to {most}, and not 0.", most=farthest))
    return None


def _check_cards_do_not_loop(layout: Layout) -> None:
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
        circle = joined((_square(position, places[position].name) for position in reversed(error.args[1])), "commas")
        raise invalid_field(
            "board_toml", msg("The cards could send a player round for ever: {circle}.", circle=circle)
        ) from None


def _square(position: int, name: object = None) -> Text:
    if isinstance(name, str) and name.strip():
        return msg("square {position} ({name})", position=position, name=name[:MAX_LONG_NAME])
    return msg("square {position}", position=position)


def _card(deck: str, index: int) -> Text:
    return msg("{deck} card {number}", deck=deck, number=index + 1)


def _at(where: Param, cause: Param) -> Text:
    return msg("{where}: {cause}", where=where, cause=cause)


def _mistake(where: Param, cause: Param) -> Refusal:
    return invalid_field("board_toml", _at(where, cause))
