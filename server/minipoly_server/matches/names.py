"""Names at one table, of which no two may look alike."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from minipoly_server.matches.match import Match
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.text import look_alike


def check_name_is_free(match: Match, name: str, apart_from: int | None = None) -> None:
    """`apart_from` is a seat whose own name will do."""
    check_names([name], taken=[*_names(match, apart_from)])


def check_names(names: Sequence[str], taken: Sequence[str]) -> None:
    for number, name in enumerate(names):
        if _is_among(name, [*taken, *names[:number]]):
            reason = msg("Someone at this table is already called {name}; choose another name.", name=name)
            raise Refusal(ErrorCode.NAME_TAKEN, reason, field="name")


def name_for_computer(match: Match, kind: str) -> str:
    return free_computer_name(kind, [*_names(match)])


def free_computer_name(kind: str, taken: Sequence[str]) -> str:
    title = kind.capitalize()
    first = [] if any(name.startswith(title) for name in taken) else [title]
    return next(name for name in chain(first, (f"{title} {n}" for n in count(2))) if not _is_among(name, taken))


def _names(match: Match, apart_from: int | None = None) -> Iterator[str]:
    progress = match.progress
    for seated in (progress.occupants, progress.hosting.kept if progress.hosting else {}):
        yield from (each.name for seat, each in seated.items() if seat != apart_from)


def _is_among(name: str, names: Sequence[str]) -> bool:
    return any(look_alike(name, other) for other in names)
