"""What the Dockerfile is given to build from. No image is made."""

import re
import shutil
from zipfile import ZipFile

from tests.support.paths import ROOT
from tests.support.programs import built_wheel


def copy(source, target):
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)


def wheel_contents(project, folder):
    with ZipFile(built_wheel(project, folder)) as archive:
        return sorted(archive.namelist())


def test_the_image_gets_every_file_that_the_wheel_needs(tmp_path):
    context, stage = tmp_path / "context", tmp_path / "stage"
    for let_in in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        copy(ROOT / let_in, context / let_in)
    for arguments in re.findall(r"^COPY (?!--from)(.+)", (ROOT / "server" / "Dockerfile").read_text(), re.MULTILINE):
        *sources, target = arguments.split()
        for source in sources:
            copy(context / source, stage / target / (source if target.endswith("/") else ""))
    assert wheel_contents(stage, tmp_path / "ours") == wheel_contents(ROOT, tmp_path / "whole")
