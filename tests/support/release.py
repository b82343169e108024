"""The first release's code, from git history."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.paths import ROOT
from tests.support.programs import attempt

RELEASE = "0c183e05105eddfeee7447d8a82ef2e97fb32c81"
FOLDERS = {"minipoly_shared": "shared", "minipoly_server": "server", "minipoly_client": "client"}


def unpack_release(folder):
    """Returns the environment variables with which this Python runs that code instead of the checkout's."""
    if not attempt("git", "cat-file", "-e", RELEASE):
        pytest.skip(f"The release is built from git history, and this copy lacks commit {RELEASE[:7]}.")
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE, *FOLDERS.values()], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    environment = {"PYTHONPATH": os.pathsep.join(str(folder / each) for each in FOLDERS.values())}
    script = "".join(f"import {package}; print({package}.__file__);" for package in FOLDERS)
    imported = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment, text=True)
    assert [Path(file).parents[2] for file in imported.splitlines()] == [folder] * len(FOLDERS)
    return environment
