"""The commands that read a saved record, when they cannot finish."""

import json
import os
import signal
import sys

import psutil
import pytest

from tests.support.paths import SAMPLES

RECORD = (SAMPLES / "record-1.json").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses a named pipe, SIGINT and another's limits")


@pytest.fixture
def pipe(tmp_path):
    """Opening it waits until the client has opened it too."""
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


@pytest.mark.parametrize("command", ["save", "verify", "replay", "review"])
def test_ctrl_c_stops_the_reading_of_a_file(minipoly, pipe, tmp_path, command):
    client = minipoly(command, pipe, *[tmp_path / "copy.json"] * (command == "save"))
    with pipe.open("w"):
        client.process.send_signal(signal.SIGINT)
        assert client.ends_with(130) == ""


def test_no_room_for_the_temporary_file_gets_a_sentence(minipoly, pipe):
    document = json.loads(RECORD)
    document["updates"][-1]["events"].append({"kind": "chat", "seat": 0, "text": "More than its cache. " * 200_000})
    client = minipoly("verify", pipe)
    with pipe.open("w") as file:
        psutil.Process(client.process.pid).rlimit(psutil.RLIMIT_FSIZE, (100_000, 100_000))
        json.dump(document, file)
    assert "Cannot keep the record in a temporary file" in client.ends_with(1)
