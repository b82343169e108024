"""Full-screen mode. It draws any board and any menu that a server describes, and knows no rule."""

import gc
import sys

from minipoly_client.launch import Launch


def run(launch: Launch) -> int:
    """Runs until the user leaves, and returns the exit code."""
    gc.set_threshold(20_000)  # Starting up makes many objects and little garbage.
    from minipoly_client.fullscreen.app import Minipoly

    app = Minipoly(launch)
    last_word = app.run()
    if last_word:
        print(last_word, file=sys.stderr if app.return_code else sys.stdout)
    return app.return_code or 0
