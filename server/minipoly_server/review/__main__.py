"""Works out one review, in a process of its own. `worker.py` is the other end of its pipes."""

import os
import signal
import sys
import time

from pydantic import TypeAdapter

from minipoly_server.review.reviewing import review
from minipoly_server.rules.registry import RULESETS
from minipoly_server.rules.setup import Setup
from minipoly_shared.messages import Update
from minipoly_shared.review import Review

NICENESS = 10


def main() -> None:
    """Reads a line about the game and then a line for each update. Writes its CPU seconds, and then the review."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    if sys.platform != "win32":
        os.nice(NICENESS)
    lines = sys.stdin.buffer
    ruleset, settings, board_toml, last_seq = TypeAdapter(tuple[str, str, str | None, int]).validate_json(next(lines))
    rules = RULESETS[ruleset]
    setup = Setup(rules.settings_type.model_validate_json(settings), board_toml)
    found = review(rules, setup, map(TypeAdapter(Update).validate_json, lines), last_seq)
    sys.stdout.buffer.write(b"%f\n%b" % (time.process_time(), TypeAdapter(Review).dump_json(found)))


if __name__ == "__main__":
    main()
