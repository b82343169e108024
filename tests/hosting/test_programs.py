"""How the tests get a server's program, tried on a package source of our own."""

import hashlib
import os
import shutil
import subprocess

import pytest

from tests.support.programs import unpack_from_debian

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="only Debian and its kin have apt-get")


def publish(source, name, depends=""):
    """Adds a package with one file, and with a script that stands for starting a service."""
    control = f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: minipoly\nDescription: A sample\n{depends}"
    tree = source / name
    (tree / "DEBIAN").mkdir(parents=True)
    (tree / "DEBIAN" / "control").write_text(control)
    (tree / "DEBIAN" / "postinst").write_text(f"#!/bin/sh\ntouch {source / 'started'}\n")
    for path in (tree / "DEBIAN", tree / "DEBIAN" / "postinst"):
        path.chmod(0o755)
    (tree / f"{name}.txt").touch()
    subprocess.run(["dpkg-deb", "--build", tree], check=True)
    archive = (source / f"{name}.deb").read_bytes()
    with (source / "Packages").open("a") as index:
        digest = hashlib.sha256(archive).hexdigest()
        index.write(f"{control}Filename: {name}.deb\nSize: {len(archive)}\nSHA256: {digest}\n\n")


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The only source that apt-get knows."""
    source = tmp_path / "source"
    publish(source, "sample-library")
    publish(source, "sample-server", depends="Depends: sample-library\n")
    (tmp_path / "sources.list").write_text(f"deb [trusted=yes] copy:{source} ./\n")
    (tmp_path / "apt.conf").write_text(f'Dir::Etc "{tmp_path}";\nDir::State::status "{os.devnull}";\n')
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    return source


def test_a_server_is_unpacked_with_what_it_needs_and_is_not_started(source, tmp_path):
    folder = unpack_from_debian("sample-server", tmp_path / "tools")
    assert sorted(path.name for path in folder.iterdir()) == ["sample-library.txt", "sample-server.txt"]
    assert not (source / "started").exists()


def test_a_download_that_fails_leaves_nothing_that_could_pass_for_the_program(source, tmp_path):
    (source / "sample-library.deb").unlink()
    unpack_from_debian("sample-server", tmp_path / "tools")
    assert not list((tmp_path / "tools").iterdir())
