"""What an install outside the checkout gets. The other tests run from the source, where nothing can be missing."""

import os
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.paths import ROOT
from tests.support.programs import built_wheel

PACKAGES = [package for side in ("shared", "server", "client") for package in (ROOT / side).glob("minipoly_*")]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    with ZipFile(built_wheel(ROOT, tmp_path_factory.mktemp("wheel"))) as wheel:
        wheel.extractall(folder)
    return folder


def files_of(package):
    files = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts and not path.name.startswith("."))
    return {path.relative_to(package.parent) for path in files}


def test_the_wheel_has_every_file_of_every_package(installed):
    source = {file for package in PACKAGES for file in files_of(package)}
    assert Path("minipoly_web", "index.html") in source
    assert {file for package in installed.glob("minipoly_*") for file in files_of(package)} == source


@pytest.mark.parametrize(
    ("command", "arguments", "expected"),
    [
        ("minipoly", ["board"], "Zenith Point"),
        ("minipoly-server", ["--help"], "--database"),
        ("minipoly-sim", ["--ruleset", "classic", "--games", "1"], "Zenith Point"),
    ],
)
def test_each_command_runs_from_the_wheel(installed, tmp_path, command, arguments, expected):
    [distribution] = distributions(path=[str(installed)])
    entry = distribution.entry_points.select(group="console_scripts")[command]
    script = f"import {entry.module} as cli; assert cli.__file__.startswith({str(installed)!r}); cli.{entry.attr}()"
    environment = os.environ | {"PYTHONPATH": str(installed), "MINIPOLY_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], cwd=tmp_path, env=environment)
    assert expected.encode() in printed
