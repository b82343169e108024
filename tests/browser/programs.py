"""Finds Chromium and axe-core, and installs them where that needs no password."""

import shutil

from tests.programs import ROOT, attempt, install_from_debian, one_at_a_time
from tests.tools import missing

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
    with one_at_a_time():
        if not _installed_browser():
            install_from_debian("chromium", "fonts-liberation")
    return _installed_browser() or missing("Chromium", "`sudo apt-get install chromium`, or install Chrome")


def axe_source():
    with one_at_a_time():
        if not AXE.exists():
            attempt("npm", "ci", "--no-audit", "--no-fund")
    if not AXE.exists():
        missing("axe-core", "install Node.js, then run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def _installed_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)
