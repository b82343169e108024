"""Holds the release against today's code, through the public surface of docs/compatibility.md alone."""

import io
import os
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.programs import ROOT, attempt
from tests.support.servers import Server
from tests.support.terminals import Process

RELEASE = "0c183e05105eddfeee7447d8a82ef2e97fb32c81"
FOLDERS = {"minipoly_shared": "shared", "minipoly_server": "server", "minipoly_client": "client"}


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The environment variables with which this Python runs the released code instead of today's."""
    if not attempt("git", "cat-file", "-e", RELEASE):
        pytest.skip(f"The release is built from git history, and this copy lacks commit {RELEASE[:7]}.")
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE, *FOLDERS.values()], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    environment = {"PYTHONPATH": os.pathsep.join(str(folder / each) for each in FOLDERS.values())}
    script = "".join(f"import {package}; print({package}.__file__);" for package in FOLDERS)
    imported = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment, text=True)
    assert [Path(file).parents[2] for file in imported.splitlines()] == [folder] * len(FOLDERS)
    return environment


@pytest.fixture(scope="session")
def versions(release):
    """The environment variables for each version of the code."""
    return {"released": release, "today": {}}


@pytest.fixture(scope="package")
def servers(release, server, tmp_path_factory):
    """A running server of each version."""
    database = tmp_path_factory.mktemp("released") / "games.db"
    with Server(database, "--no-rate-limits", environment=release) as released:
        yield {"released": released, "today": server}


@pytest.fixture
def minipoly(versions, tmp_path):
    """Starts a version's client in plain mode. Its data folder is `tmp_path / version`."""
    with ExitStack() as started:

        def start(version, *arguments, **options):
            return started.enter_context(Process(tmp_path / version, *arguments, **options, **versions[version]))

        yield start
