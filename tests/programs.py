"""Finds the programs that tests run, and installs them where that needs no password."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
TOOLS = ROOT / ".tools"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


@contextmanager
def one_at_a_time():
    """Keeps pytest's workers from installing at once, or from using what another has half installed."""
    # SQLite's lock works on every system, and ends with its process.
    TOOLS.mkdir(exist_ok=True)
    with closing(sqlite3.connect(TOOLS / "install.lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def attempt(program, *arguments):
    """Runs a program if there is one. The caller looks at whether it did its job."""
    if path := shutil.which(program):
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run([path, *arguments], cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, check=False)


def install_from_debian(*packages):
    if shutil.which("apt-get"):
        apt_get = [*([] if IS_ROOT else ["sudo", "-n"]), "apt-get", "-o", "DPkg::Lock::Timeout=120"]
        attempt(*apt_get, "update")
        attempt(*apt_get, "install", "--yes", "--no-install-recommends", *packages)


def from_conda_forge(package, program):
    """The path of a program in `.tools`, installed there if need be, or None."""
    prefix = TOOLS / package
    folders = os.pathsep.join([str(prefix / "bin"), str(prefix / "Library" / "bin")])
    if not shutil.which(program, path=folders):
        attempt("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", package)
    return shutil.which(program, path=folders)
