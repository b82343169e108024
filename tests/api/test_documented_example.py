import os
import re
import shutil
import subprocess

from tests.support.paths import DOCS
from tests.support.programs import missing


def test_the_curl_example_in_the_docs_makes_a_move(server):
    if not (shutil.which("curl") and shutil.which("sh")):
        missing("curl", "install it with the system's package manager")
    page = (DOCS / "reference" / "api.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1]
    environment = os.environ | {"API": f"{server.url}/api/v1", "no_proxy": "127.0.0.1"}
    done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True, check=True)
    assert re.fullmatch(r'\{"seq":2\}Ada rolls [1-6]\.\n', done.stdout)
