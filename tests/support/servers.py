"""A real server process on loopback, and short ways to talk to it."""

import json
import os
import random
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.support.forks import popen
from tests.support.paths import ROOT
from tests.support.waiting import PATIENCE, eventually


def free_port():
    """One below the range that the system hands out, so that nothing takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def framed(payload, opcode=Opcode.TEXT, fin=True):
    """A WebSocket frame, as a client sends it."""
    return Frame(opcode, payload, fin).serialize(mask=True)


def error_of(response):
    """A refusal as (HTTP status, code)."""
    return response.status_code, response.json()["error"]["code"]


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self, *types):
        """The next frame of one of these types or, with none given, the next that is not presence."""
        while True:
            frame = json.loads(self.connection.recv(PATIENCE))
            if frame["type"] in types or (not types and frame["type"] != "presence"):
                return frame


class Client:
    """Talks to whatever server is on `port`."""

    _http = None

    def __init__(self, port):
        self.port = port

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def http(self):
        if self._http is None:
            fresh = httpx.Limits(max_keepalive_connections=0)  # A kept connection would die with a restart.
            self._http = httpx.Client(
                base_url=f"{self.url}/api/v1", timeout=PATIENCE, trust_env=False, verify=False, limits=fresh
            )
        return self._http

    def create(self, ruleset="ten", **body):
        return self.http.post("/games", json={"ruleset": ruleset, **body}).raise_for_status().json()

    def join(self, code, name, **body):
        return self.http.post(f"/games/{code}/players", json={"name": name, **body}).raise_for_status().json()["token"]

    def started(self, ruleset="ten", names=("Ada", "Bo"), **body):
        """A game that these people have joined, as its code and their tokens."""
        code = self.create(ruleset, **body)["code"]
        return code, [self.join(code, name) for name in names]

    def hosted(self, ruleset="ten", guests=("Bo",), **body):
        """A hosted game that has not started, as its code and the tokens of Ada, who is its host, and the guests."""
        game = self.create(ruleset, hosted=True, **body)
        ada = self.join(game["code"], "Ada", token=game["host_token"])
        return game["code"], [ada, *(self.join(game["code"], name) for name in guests)]

    def snapshot(self, code):
        return self.http.get(f"/games/{code}").raise_for_status().json()

    def act(self, code, token, **action):
        """Returns the response, whether or not the action was accepted."""
        return self.http.post(f"/games/{code}/actions", json=action, headers={"Authorization": f"Bearer {token}"})

    def controls(self, code, token):
        headers = {"Authorization": f"Bearer {token}"}
        return self.http.get(f"/games/{code}/controls", headers=headers).raise_for_status().json()

    def move(self, code, tokens, menu=None):
        """Picks the first option of the standing menu, which it fetches unless it is given."""
        menu = menu or self.snapshot(code)["state"]["menu"]
        return self.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=menu["options"][0]["id"])

    def finish(self, code, tokens):
        while menu := self.snapshot(code)["state"]["menu"]:
            self.move(code, tokens, menu).raise_for_status()

    def record(self, code):
        """Every update, from all the pages."""
        updates, after = [], 0
        while after is not None:
            page = self.http.get(f"/games/{code}/record", params={"after": after}).raise_for_status().json()
            updates += page["updates"]
            after = page["next"]
        return updates

    def review(self, code):
        """Waits until it has been worked out."""

        def ready():
            response = self.http.get(f"/games/{code}/review").raise_for_status()
            return response.status_code == 200 and response.json()

        return eventually(ready, "the review")

    def metric(self, name):
        found = re.search(rf"^{re.escape(name)} (\S+)$", self.http.get(f"{self.url}/metrics").text, re.MULTILINE)
        return float(found[1]) if found else 0

    @contextmanager
    def bare_socket(self, code, **options):
        with connect(f"ws://127.0.0.1:{self.port}/api/v1/games/{code}/ws", proxy=None, **options) as connection:
            yield Socket(connection)

    @contextmanager
    def socket(self, code, token=None, controls=False, **options):
        """A WebSocket that has said hello. Its `first` frame is the snapshot, or the refusal."""
        with self.bare_socket(code, **options) as socket:
            socket.send(type="hello", token=token, **({"controls": True} if controls else {}))
            socket.first = socket.receive()
            yield socket


class Server(Client):
    """`minipoly-server` as a process. Started again, it keeps its port. `environment` adds to our own."""

    module = "minipoly_server"

    def __init__(self, database, *flags, port=0, environment=None):
        super().__init__(port)
        self.database, self.flags, self.environment = database, flags, environment or {}
        self.process = None
        handle, name = tempfile.mkstemp(prefix="minipoly-", suffix=".log")
        os.close(handle)
        self._log = Path(name)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._log.unlink()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def expire(self, code):
        """Deletes a game from the SQLite file, as the server does after a day with nobody seated."""
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            assert database.execute("DELETE FROM games WHERE code = ? AND vacant", (code,)).rowcount == 1

    def start(self):
        command = [sys.executable, "-m", self.module, "--port", str(self.port), "--database", str(self.database)]
        earlier = len(self.log)
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = popen([*command, *self.flags], env=os.environ | self.environment, **streams)

        def serving():
            assert self.process.poll() is None, f"the server did not start:\n{self.log}"
            return re.search(r"serving on port (\d+),", self.log[earlier:])

        self.port = int(eventually(serving, "the server to start")[1])
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)


def patched_server(module, database, **environment):
    """A server without rate limits, started through a module of the tests that changes it first."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    server = Server(database, "--no-rate-limits", environment={"PYTHONPATH": path, **environment})
    server.module = module
    return server
