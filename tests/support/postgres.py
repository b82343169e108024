"""A throwaway PostgreSQL on loopback, to stop, restart and freeze."""

import itertools
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tests.support.programs import IS_ROOT, TOOLS, from_conda_forge, missing, one_at_a_time, unpack_from_debian
from tests.support.servers import free_port
from tests.support.waiting import PATIENCE, eventually

_UNPRIVILEGED = {"user": "nobody", "extra_groups": []} if IS_ROOT else {}  # PostgreSQL refuses to run as root.
_TOOLS = Path("/var/cache/minipoly-tests") if IS_ROOT else TOOLS  # `nobody` may be shut out of root's checkout.


@cache
def programs_environment():
    """An environment in which PostgreSQL's programs are found, and run."""
    with one_at_a_time():
        found = _installed() or _from_debian() or _from_conda_forge()
    return found or missing("PostgreSQL", "install it, or micromamba")


def _installed():
    postgres = shutil.which("postgres")
    initdb = postgres and shutil.which("initdb", path=Path(postgres).parent)
    return _beside(initdb or _debians_initdb(Path("/")))


def _from_debian():
    prefix = unpack_from_debian("postgresql", _TOOLS)
    libraries = os.pathsep.join(map(str, prefix.glob("**/lib/*-linux-gnu*")))
    return _beside(_debians_initdb(prefix), LD_LIBRARY_PATH=libraries)


def _from_conda_forge():
    return _beside(from_conda_forge("postgresql", "initdb", _TOOLS))


def _debians_initdb(prefix):
    return max(prefix.glob("usr/lib/postgresql/*/bin/initdb"), default=None)


def _beside(initdb, **variables):
    """The usual PATH comes after its folder, for the client programs that the machine already had."""
    if not initdb:
        return None
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    return {
        **inherited,
        **variables,
        "PATH": os.pathsep.join([str(Path(initdb).resolve().parent), *os.get_exec_path()]),
    }


class Postgres:
    """A context manager. `settings` are PostgreSQL's own, which by default make every commit durable."""

    def __init__(self, **settings):
        self.password = secrets.token_hex(8)
        self.port = free_port()
        self._environment = programs_environment()
        self._settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self._numbers = itertools.count()
        self._process = None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="minipoly-postgres-"))
        self._data = self._folder / "data"
        (self._folder / "password").write_text(self.password)
        if IS_ROOT:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        options = ["--username=minipoly", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        assert self._spawn("initdb", *options, "--no-sync", self._data).wait() == 0, self.log
        return self.start()

    def __exit__(self, *_):
        if self._process.poll() is None:
            self.stop("immediate")
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        return (self._folder / "log").read_text(errors="replace")

    def start(self):
        settings = [f"--{name}={value}" for name, value in {"port": self.port, **self._settings}.items()]
        self._process = self._spawn("postgres", "-D", self._data, *settings)
        eventually(self._is_ready, "PostgreSQL to start")
        return self

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash."""
        self._spawn("pg_ctl", "stop", "--no-wait", "--mode", mode, "--pgdata", self._data).wait(PATIENCE)
        self._process.wait(PATIENCE)

    @contextmanager
    def frozen(self):
        """Connections stay open and new ones are accepted, but nothing is answered."""
        postmaster = psutil.Process(self.pid)
        postmaster.suspend()
        processes = [postmaster, *postmaster.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def url(self, database="postgres"):
        return f"postgresql://minipoly:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, like=None):
        """The URL of an empty database, or of a copy of the one at the URL `like`, which nobody may be using."""
        name = f"games_{next(self._numbers)}"
        template = like.rpartition("/")[2] if like else "template1"
        self.sql(self.url(), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def cut_listeners(self):
        """Ends the connections on which servers hear from each other, and returns how many there were."""
        listeners = "pg_stat_activity WHERE application_name = 'minipoly listener'"
        return self.sql(self.url(), f"SELECT pg_terminate_backend(pid) FROM {listeners}").count("t")

    def sql(self, url, script):
        """What psql prints: a line for each row."""
        options = ["--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1"]
        return self.run("psql", *options, url, stdin=script.encode()).decode().splitlines()

    def run(self, program, *arguments, stdin=b""):
        """The output of one of PostgreSQL's client programs, which must succeed."""
        command = [self._path(program), *arguments]
        done = subprocess.run(command, env=self._environment, input=stdin, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout

    def _spawn(self, program, *arguments):
        with (self._folder / "log").open("ab") as log:
            command = [self._path(program), *arguments]
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen(command, cwd=self._folder, env=self._environment, **streams, **_UNPRIVILEGED)

    def _path(self, program):
        return shutil.which(program, path=self._environment["PATH"])

    def _is_ready(self):
        assert self._process.poll() is None, f"PostgreSQL did not start:\n{self.log}"
        with suppress(FileNotFoundError):
            return (self._data / "postmaster.pid").read_text().split()[-1:] == ["ready"]
        return False
