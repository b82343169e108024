"""A report for people. It draws in ASCII, so that it is the same on any console and in any file."""

import json
from collections.abc import Sequence

from rich.cells import cell_len

from minipoly_server.simulator.report import Bar, Report
from minipoly_server.simulator.tournament import Tournament
from minipoly_shared.text import printable

BAR_WIDTH = 36


def as_text(report: Report) -> str:
    rounds = report.rounds
    settings = [f"{name}={json.dumps(value, separators=(',', ':'))}" for name, value in report.settings.items()]
    lengths = f"median {rounds.median:g}, mean {rounds.mean:.1f}, from {rounds.min} to {rounds.max}"
    sections = {
        f"Games of {report.ruleset}: {report.games:,}, with seed {report.seed}": settings,
        "Wins (seats rotate; a tie is split)": _wins(report),
        "Refused choices": _refused(report),
        f"Length in rounds ({lengths})": _chart([(_span(bar), bar.games) for bar in rounds.histogram]),
        "Endings": _chart([(reason.replace("_", " "), games) for reason, games in report.endings.items()]),
        "Visits to each square": _chart([(f"{each.position:2} {each.name}", each.visits) for each in report.squares]),
    }
    return _sections(sections)


def tournament_as_text(tournament: Tournament) -> str:
    first = tournament.tables[0]
    standings = [
        (each.name, f"{each.games:,}", f"{each.share:.1%}", f"{each.low:.1%} to {each.high:.1%}", f"{each.refused:,}")
        for each in tournament.standings
    ]
    tables = [
        ", ".join(f"{name} {share.share:.1%}" for name, share in zip(table.seats, table.shares, strict=True))
        for table in tournament.tables
    ]
    heading = f"Tournament of {first.ruleset}: {first.games:,} games at each table, with seed {first.seed}"
    return _sections(
        {
            heading: _columns([("", "played", "won", "95% interval", "refused"), *standings]),
            "Tables": tables,
            **{f"Refused choices at {','.join(table.seats)}": _refused(table) for table in tournament.tables},
        }
    )


def _sections(sections: dict[str, list[str]]) -> str:
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


def _refused(report: Report) -> list[str]:
    entries = zip(report.seats, report.refused, strict=True)
    return [f"{name}: {each.count:,}, first in {printable(each.first)}" for name, each in entries if each.first]


def _wins(report: Report) -> list[str]:
    rows = [
        (name, f"{wins:,}", f"{share.share:.1%}", f"{share.low:.1%} to {share.high:.1%}")
        for name, wins, share in zip(report.seats, report.wins, report.shares, strict=True)
    ]
    return _columns([("", "games", "share", "95% interval"), *rows, ("tied", f"{report.ties:,}", "", "")])


def _span(bar: Bar) -> str:
    return str(bar.first) if bar.first == bar.last else f"{bar.first}-{bar.last}"


def _chart(counts: Sequence[tuple[str, int]]) -> list[str]:
    total, most = sum(count for _, count in counts), max(count for _, count in counts)
    lines = _columns([(label, f"{count:,}", f"{count / total:.1%}") for label, count in counts])
    bars = ("#" * round(BAR_WIDTH * count / most) for _, count in counts)
    return [f"{line}  {bar}".rstrip() for line, bar in zip(lines, bars, strict=True)]


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines up a label on the left, and figures on the right."""
    label_width, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([label + " " * (label_width - cell_len(label)), *map(str.rjust, figures, widths)]).rstrip()
        for label, *figures in rows
    ]
