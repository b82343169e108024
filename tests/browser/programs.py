"""Finds Chromium and axe-core, and installs them where that needs no password."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from tests.tools import missing

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def chromium():
    """The path of the system's Chromium, or of a browser built on it."""
    with _one_at_a_time():
        if not _installed_browser() and shutil.which("apt-get"):
            apt_get = [*([] if os.geteuid() == 0 else ["sudo", "-n"]), "apt-get", "-o", "DPkg::Lock::Timeout=120"]
            _attempt(*apt_get, "update")
            _attempt(*apt_get, "install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation")
    return _installed_browser() or missing("Chromium", "`sudo apt-get install chromium`, or install Chrome")


def axe_source():
    with _one_at_a_time():
        if not AXE.exists():
            _attempt("npm", "ci", "--no-audit", "--no-fund")
    if not AXE.exists():
        missing("axe-core", "install Node.js, then run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def _installed_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def _attempt(program, *arguments):
    """Runs a program if there is one. The caller looks at whether it did its job."""
    if path := shutil.which(program):
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run([path, *arguments], cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, check=False)


@contextmanager
def _one_at_a_time():
    """Keeps pytest's workers from installing at once, or from using what another has half installed."""
    # SQLite's lock works on every system, and ends with its process.
    (ROOT / ".tools").mkdir(exist_ok=True)
    with closing(sqlite3.connect(ROOT / ".tools" / "browser.lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
