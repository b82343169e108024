"""What docker-compose.yml describes, as processes on loopback: its settings, and the same Caddyfile."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support.paths import ROOT
from tests.support.programs import from_conda_forge, missing, one_at_a_time, unpack_from_debian
from tests.support.servers import Client, Server, free_port
from tests.support.waiting import PATIENCE, eventually


@cache
def caddy_program():
    with one_at_a_time():
        found = shutil.which("caddy") or from_conda_forge("caddy", "caddy")
        found = found or shutil.which("caddy", path=unpack_from_debian("caddy") / "usr" / "bin")
    return found or missing("Caddy", "install it, or micromamba")


@cache
def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]) and _can_read_the_file(command):
            return command
    with one_at_a_time():
        found = from_conda_forge("docker-compose", "docker-compose")
    return [found or missing("Docker Compose", "install its version 2 or later, or micromamba")]


def _can_read_the_file(command):
    """Version 1, which Debian 12 has, cannot."""
    done = subprocess.run([*command, "version", "--short"], capture_output=True, text=True, check=False)
    return done.returncode == 0 and not done.stdout.startswith("1.")


def compose(**settings):
    """The file as Compose reads it, with these settings in place of `.env`. No Docker engine is needed."""
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("MINIPOLY", "POSTGRES"))}
    command = [*compose_command(), "--env-file", os.devnull, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=outside | settings))


def caddyfile(service):
    return next(volume["source"] for volume in service["volumes"] if volume["target"] == "/etc/caddy/Caddyfile")


class Stack(Client):
    """A context manager. As a Client it talks to the proxy."""

    def __init__(self, database, folder, **settings):
        super().__init__(free_port())
        self.https_port = free_port()
        self._database, self._folder = database, Path(folder)
        self._services = compose(MINIPOLY_HTTPS_PORT=str(self.https_port), **settings)["services"]

    def __enter__(self):
        with ExitStack() as started:
            names = [urlsplit(f"//{each}").hostname for each in self._caddy["environment"]["SERVERS"].split()]
            self.servers = [started.enter_context(Server(self._database, *self._flags(name))) for name in names]
            self.proxy = self._start_proxy()
            started.callback(self.proxy.wait, PATIENCE)
            started.callback(self.proxy.terminate)
            eventually(self._proxy_is_up, "Caddy to start")
            self._started = started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    @property
    def root_certificate(self):
        """Of the authority that Caddy makes for itself, to serve HTTPS on localhost."""
        return self._folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    def is_healthy(self):
        with suppress(httpx.TransportError):
            return self.http.get(f"{self.url}/healthz").status_code == 200
        return False

    @property
    def _caddy(self):
        return self._services["caddy"]

    def _flags(self, name):
        return [
            f"--{variable.removeprefix('MINIPOLY_').lower().replace('_', '-')}={value}"
            for variable, value in self._services[name]["environment"].items()
            if value and variable.startswith("MINIPOLY_") and variable != "MINIPOLY_DATABASE"
        ]

    def _start_proxy(self):
        site = self._caddy["environment"]["SITE"]
        local = ("http://", f"localhost:{self.https_port}")
        assert site in local, "for any other name Caddy would ask an authority on the internet"
        environment = {
            "SITE": site,
            "SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in self.servers),
            "BIND": "127.0.0.1",
            "HTTP_PORT": str(self.port),
            **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self._folder)),
        }
        command = [caddy_program(), "run", "--config", caddyfile(self._caddy)]
        with (self._folder / "caddy.log").open("wb") as log:
            return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _proxy_is_up(self):
        log = (self._folder / "caddy.log").read_text(encoding="utf-8")
        assert self.proxy.poll() is None, f"Caddy did not start:\n{log}"
        return "serving initial configuration" in log
