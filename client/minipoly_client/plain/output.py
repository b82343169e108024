"""Standard output, whose failure is told apart from any other."""

import os
import sys

from minipoly_client.text import tr


class OutputLost(Exception):
    """Nothing more can be shown. `str()` is a sentence, or empty if the reader has simply gone."""


def put(data: str | bytes) -> None:
    """Writes at once. Bytes go out as they are, whatever the console's encoding."""
    try:
        if isinstance(data, bytes):
            sys.stdout.buffer.write(data)
        else:
            sys.stdout.write(data)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python would try once more at exit.
        gone = isinstance(error, BrokenPipeError)
        raise OutputLost("" if gone else tr("Cannot write the output: {cause}.", cause=str(error.strerror))) from None
