"""A side-by-side load test of turn-based game servers. The method is in docs/develop/performance.md."""

import argparse
import itertools
import json
import shutil
import signal
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.peers import report, workfolder
from tests.benchmarks.peers.generator import fresh_load
from tests.benchmarks.peers.processes import BenchError, allow_open_files
from tests.benchmarks.peers.scenarios import SCENARIOS, Metrics
from tests.benchmarks.peers.server import COMMANDS, HOST, fresh_server

OPEN_FILES = 4096  # The idle rooms hold 2,400 sockets.
INSTALLED = str(Path(sys.executable).with_name("minipoly-server"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--servers", default=",".join(COMMANDS), help="names, separated by commas")
    parser.add_argument("--seconds", type=float, default=10, help="measured play in each scenario, 1 to 600")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of this many runs, 1 to 100")
    parser.add_argument("--json", action="store_true", help="print {server: {metric: value}} in place of the table")
    parser.add_argument("--minipoly", default=INSTALLED, metavar="PATH", help="the minipoly server's command")
    parser.add_argument("--work", type=Path, default=workfolder.DEFAULT, metavar="DIR", help="reused between runs")
    args = parser.parse_args()
    args.servers = list(dict.fromkeys(args.servers.split(",")))
    args.work = args.work.resolve()
    if not set(args.servers) <= set(COMMANDS):
        parser.error(f"--servers takes some of {','.join(COMMANDS)}")
    if not (1 <= args.seconds <= 600 and 1 <= args.repeat <= 100):
        parser.error("--seconds takes 1 to 600, and --repeat 1 to 100")
    if "minipoly" in args.servers:
        if (found := shutil.which(args.minipoly)) is None:
            parser.error(f"cannot find {args.minipoly}: give --minipoly PATH, or leave it out of --servers")
        args.minipoly = str(Path(found).absolute())
    return args


def measure(args: argparse.Namespace) -> dict[str, Metrics]:
    samples: dict[str, dict[str, list[float]]] = {name: {} for name in args.servers}
    # The servers take turns, so that a slow spell of the machine does not fall on one alone.
    for run, scenario, name in itertools.product(range(1, args.repeat + 1), SCENARIOS, args.servers):
        with (
            fresh_server(name, args.work, args.minipoly) as server,
            fresh_load(name, f"{HOST}:{server.port}", args.work) as load,
        ):
            metrics = scenario(server, load, args.seconds)
        for metric, value in metrics.items():
            samples[name].setdefault(metric, []).append(value)
        print(f"[{run}/{args.repeat}] {name}:", *(f"{k}={v:.1f}" for k, v in metrics.items()), file=sys.stderr)
    return {
        name: {metric: round(statistics.median(values), 2) for metric, values in metrics.items()}
        for name, metrics in samples.items()
    }


def main() -> None:
    args = parse_arguments()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))  # Unwinding ends the children.
    try:
        allow_open_files(OPEN_FILES)
        workfolder.prepare(args.work, with_floor="floor" in args.servers)
        results = measure(args)
    except (BenchError, OSError, subprocess.SubprocessError) as error:
        sys.exit(f"FAILED: {error}")
    print(json.dumps(results) if args.json else report.table(results))


if __name__ == "__main__":
    main()
