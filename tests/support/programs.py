"""Finds or builds the programs that tests run, and installs them where that needs no password."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.paths import ROOT

TOOLS = ROOT / ".tools"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FIREFOXES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def missing(what, how_to_get_it):
    """Skips the test and says why. In CI, where nothing may be skipped, it fails."""
    message = f"{what} is not installed. To get it: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


@contextmanager
def one_at_a_time():
    """Keeps pytest's workers from installing at once, or from using what another has half installed."""
    # SQLite's lock works on every system, and ends with its process.
    TOOLS.mkdir(exist_ok=True)
    with closing(sqlite3.connect(TOOLS / "install.lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def attempt(program, *arguments):
    """Whether there is such a program, and it succeeded."""
    if not (path := shutil.which(program)):
        return False
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    done = subprocess.run([path, *arguments], cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, check=False)
    return done.returncode == 0


def install_from_debian(*packages):
    """Not for a server's package, which would start it now and at every boot: unpack that."""
    if shutil.which("apt-get"):
        apt_get = [*([] if IS_ROOT else ["sudo", "-n"]), "apt-get", "-o", "DPkg::Lock::Timeout=120"]
        attempt(*apt_get, "update")
        attempt(*apt_get, "install", "--yes", "--no-install-recommends", *packages)


def unpack_from_debian(package, tools=TOOLS):
    """A folder with the files of a package and of whatever it needs that this machine lacks, if they can be had.

    None of their scripts is run, so this needs no root and starts no service.
    """
    prefix = tools / f"debian-{package}"
    if prefix.exists() or not shutil.which("apt-get"):
        return prefix
    tools.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=tools) as scratch:
        lists, archives, files = Path(scratch, "lists"), Path(scratch, "archives"), Path(scratch, "files")
        for folder in (lists, archives):
            (folder / "partial").mkdir(parents=True)
        places = [f"Dir::State::Lists={lists}", f"Dir::Cache={scratch}", f"Dir::Cache::Archives={archives}"]
        apt_get = ["apt-get", "-qq", *(f"--option={each}" for each in [*places, "Debug::NoLocking=true"])]
        attempt(*apt_get, "update")  # A source that fails need not be the one that has the package.
        download = ["install", "--download-only", "--reinstall", "--no-install-recommends", package]
        fetched = attempt(*apt_get, *download) and list(archives.glob("*.deb"))
        if fetched and all(attempt("dpkg-deb", "--extract", each, files) for each in fetched):
            files.rename(prefix)
    return prefix


def from_conda_forge(package, program, tools=TOOLS):
    """The path of a program in `tools`, installed there if need be, or None."""
    prefix = tools / package
    folders = os.pathsep.join([str(prefix / "bin"), str(prefix / "Library" / "bin")])
    if not shutil.which(program, path=folders):
        attempt("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", package)
    return shutil.which(program, path=folders)


def built_wheel(project, folder):
    """The path of a wheel of that project, built into an empty folder."""
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=project, check=True)
    [wheel] = folder.iterdir()
    return wheel


def chromium():
    """The path of the system's Chromium, or of a browser built on it."""
    with one_at_a_time():
        if not _first_installed(CHROMIUMS):
            install_from_debian("chromium", "fonts-liberation")
    return _first_installed(CHROMIUMS) or missing("Chromium", "`sudo apt-get install chromium`, or install Chrome")


def firefox():
    """The paths of Firefox and of its WebDriver, which Debian does not package."""
    with one_at_a_time():
        if not _first_installed(FIREFOXES):
            install_from_debian("firefox-esr", "fonts-liberation")
        browser = _first_installed(FIREFOXES)
        driver = browser and (shutil.which("geckodriver") or from_conda_forge("geckodriver", "geckodriver"))
    return (
        browser or missing("Firefox", "`sudo apt-get install firefox-esr`"),
        driver or missing("geckodriver", "install it, or micromamba"),
    )


def webkit():
    """The paths of WebKitGTK's WebDriver and of Xvfb."""
    names = ("WebKitWebDriver", "Xvfb")
    with one_at_a_time():
        if not all(map(shutil.which, names)):
            install_from_debian("webkit2gtk-driver", "xvfb", "fonts-liberation")
    return [shutil.which(name) or missing(name, "`sudo apt-get install webkit2gtk-driver xvfb`") for name in names]


def axe_source():
    with one_at_a_time():
        if not AXE.exists():
            attempt("npm", "ci", "--no-audit", "--no-fund")
    if not AXE.exists():
        missing("axe-core", "install Node.js, then run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def _first_installed(programs):
    return next(filter(None, map(shutil.which, programs)), None)
