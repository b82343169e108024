"""Lays the results out as a table: a row for each metric, a column for each server."""

from tests.benchmarks.peers.scenarios import Metrics

BASELINE = "boardgame.io"


def table(results: dict[str, Metrics]) -> str:
    baseline = results.get(BASELINE, {})
    rows = [["", *results]]
    for metric in next(iter(results.values())):
        rows.append([metric, *(_cell(metrics[metric], baseline.get(metric)) for metrics in results.values())])
    lines = [f"{label:<28}" + "".join(f"{cell:>18}" for cell in cells) for label, *cells in rows]
    if baseline:
        lines.append(f"In brackets: the ratio to {BASELINE}.")
    return "\n".join(lines)


def _cell(value: float, baseline: float | None) -> str:
    number = f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
    return f"{number} ({value / baseline:.2f}x)" if baseline else number
