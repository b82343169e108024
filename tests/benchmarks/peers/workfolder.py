"""Copies the servers and the load generator to a writable folder, and installs their packages there."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.peers.processes import BenchError, child

SOURCE = Path(__file__).resolve().parent
DEFAULT = Path(tempfile.gettempdir()) / f"minipoly-bench-{os.getuid()}"
COPIED = ["package.json", "servers/*.js", "servers/*.py", "servers/*.txt", "load/**/*.js"]
INSTALL_SECONDS = 300

# --legacy-peer-deps leaves out @pm2/io, a monitor that Colyseus starts if it finds it.
NPM_INSTALL = ["npm", "install", "--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund"]
MAKE_VENV = [sys.executable, "-m", "venv", "--clear", "venv"]
PIP_INSTALL = ["venv/bin/python", "-m", "pip", "install", "--quiet", "-r", "servers/requirements.txt"]


def prepare(work: Path, *, with_floor: bool) -> None:
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    if work.stat().st_uid != os.getuid():
        raise BenchError(f"{work} belongs to another user; choose a folder with --work")
    for pattern in COPIED:
        for path in SOURCE.glob(pattern):
            copy = work / path.relative_to(SOURCE)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)  # Not the mode, which may be read-only.
    _install(work, "package.json", "node_modules", [NPM_INSTALL])
    if with_floor:
        _install(work, "servers/requirements.txt", "venv", [MAKE_VENV, PIP_INSTALL])


def _install(work: Path, manifest: str, target: str, commands: list[list[str]]) -> None:
    """Runs the commands, unless `target` was already installed from the same manifest."""
    wanted = (work / manifest).read_text()
    stamp = work / target / ".installed-from"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    for command in commands:
        print(" ".join(command), file=sys.stderr)
        with child(command, cwd=work, stdout=sys.stderr) as process:
            if process.wait(INSTALL_SECONDS) != 0:
                raise subprocess.CalledProcessError(process.returncode, command)
    stamp.write_text(wanted)
