"""A script that runs the command in its arguments, until that ends or this script's standard input closes.

The system closes a pipe when its writer dies, even by SIGKILL. So the command cannot outlive whoever started this.
"""

import os
import signal
import subprocess
import sys
import threading


def run(command: list[str]) -> int:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def kill_when_input_closes() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        process.kill()

    signal.signal(signal.SIGTERM, lambda *_: process.kill())
    threading.Thread(target=kill_when_input_closes, daemon=True).start()
    return process.wait()


if __name__ == "__main__":
    try:
        sys.exit(run(sys.argv[1:]))
    except OSError as error:
        sys.exit(str(error))
