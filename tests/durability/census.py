"""A server that never collects garbage, and on SIGUSR1 prints which parts of rooms and connections are alive."""

import gc
import signal

from minipoly_server import cli, process

PARTS = {"Classic", "Match", "MeteredConnection", "Room", "ServerProtocol", "Socket"}


def report(*_):
    alive = PARTS.intersection(type(each).__name__ for each in gc.get_objects())
    print(f"alive: [{' '.join(sorted(alive))}]", flush=True)


if __name__ == "__main__":
    process.COLLECT_EVERY_SECONDS = 3600
    signal.signal(signal.SIGUSR1, report)
    cli.main()
