"""Starts the tests' servers and clients by forking a process that has already imported them.

Importing is most of what a start costs. A fork is still a process with its own arguments, environment, streams,
signals and exit code, but its parent is not the one who asked for it. Each PYTHONPATH has a fork server of its own, so
the release never meets today's modules. This file is also the fork server's script.

The standard library's `forkserver` has one PYTHONPATH for all, skips the interpreter's exit, and cannot be reached
from a client that starts a server of its own.
"""

import gc
import importlib
import io
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from unittest.mock import patch

PROGRAMS = ("minipoly_server", "minipoly_client")
PRELOADED = """
    minipoly_server.cli minipoly_server.serving minipoly_client.cli minipoly_client.plain minipoly_client.plain.main
    anyio._backends._asyncio httpcore uvicorn.lifespan.on uvloop
""".split()  # noqa: SIM905

_RealPopen = subprocess.Popen
_fork_servers = None  # While forking is on, a function from a PYTHONPATH to the socket of its fork server.


def popen(command, **options):
    """`subprocess.Popen` for `python -m MODULE ...`. It forks if forking is on, and the module is one of PROGRAMS."""
    arguments = command[command.index("-m") + 1 :]
    if _fork_servers and arguments[0] in PROGRAMS:
        return Fork(arguments, **options)
    return _RealPopen(command, **options)


class _Popen(_RealPopen):
    """Takes the place of `subprocess.Popen`, so that the server that a client starts for itself is forked too."""

    def __new__(cls, args, *_, **options):
        if isinstance(args, list) and args[1:5] == ["-P", "-m", "minipoly_server", "--child"]:
            return popen(args, **options)
        return super().__new__(cls)


@contextmanager
def forking():
    """Turns forking on, on Linux. Benchmarks never do, so they measure real starts."""
    global _fork_servers
    with ExitStack() as stack:
        folder, sockets, environment = stack.enter_context(tempfile.TemporaryDirectory()), {}, dict(os.environ)

        def fork_server(path):
            if path not in sockets:
                sockets[path] = f"{folder}/{len(sockets)}"
                with socket.create_server(sockets[path], family=socket.AF_UNIX) as listener:
                    command = [sys.executable, "-P", __file__, str(listener.fileno())]
                    options = {"stdin": subprocess.PIPE, "env": environment | {"PYTHONPATH": path}}
                    stack.enter_context(_RealPopen(command, pass_fds=[listener.fileno()], **options))
            return sockets[path]

        if sys.platform == "linux":
            _fork_servers = fork_server
            stack.enter_context(patch("subprocess.Popen", _Popen))
        yield
        _fork_servers = None


class Fork:
    """As much of `subprocess.Popen` as the tests and the client use."""

    stdin = stdout = stderr = returncode = None

    def __init__(self, arguments, *, env, stdin, stdout, stderr, start_new_session=False, creationflags=0):
        self.args = arguments
        self._news, theirs = Pipe()
        with theirs, ExitStack() as lent, socket.socket(socket.AF_UNIX) as line:
            streams = [self._stream("stdin", stdin, lent), self._stream("stdout", stdout, lent)]
            streams.append(streams[1] if stderr == subprocess.STDOUT else self._stream("stderr", stderr, lent))
            line.connect(_fork_servers(env.get("PYTHONPATH", "")))
            socket.send_fds(line, [b"."], [theirs.fileno(), *streams])
        self._news.send((arguments, dict(env), Path.cwd(), start_new_session))
        self.pid = self._news.recv()

    def _stream(self, name, target, lent):
        """The descriptor that the fork gets for one of its standard streams."""
        if target == subprocess.DEVNULL:
            descriptor = os.open(os.devnull, os.O_RDWR)
        elif target == subprocess.PIPE:
            read, write = os.pipe()
            descriptor, ours = (read, write) if name == "stdin" else (write, read)
            setattr(self, name, os.fdopen(ours, "wb" if name == "stdin" else "rb"))
        else:
            return target if isinstance(target, int) else target.fileno()
        lent.callback(os.close, descriptor)
        return descriptor

    def poll(self, timeout=0):
        if self.returncode is None and self._news.poll(timeout):
            with self._news:
                self.returncode = self._news.recv()
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _serve(listener):
    """Forks for each request, until its own input ends. Returns only in a fork, with the request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps the watchers.
    while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
        with listener.accept()[0] as line:
            descriptors = socket.recv_fds(line, 1, 4)[1]
        if descriptors and os.fork() == 0:
            listener.close()
            return _watch(Connection(descriptors[0]), descriptors[1:])
        for descriptor in descriptors:
            os.close(descriptor)
    os._exit(0)


def _watch(news, streams):
    """Forks again, and stays as the parent that reports the exit code. Returns only in that second fork."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with news:
        request = news.recv()
        if (pid := os.fork()) == 0:
            return streams, *request
        for descriptor in streams:
            os.close(descriptor)
        with suppress(OSError, KeyboardInterrupt):
            news.send(pid)
            news.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _become(streams, arguments, environment, folder, new_session):
    """Does what the start of `python -m` would have done."""
    if new_session:
        os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        os.dup2(streams[number], number)
        os.close(streams[number])
        stream = io.TextIOWrapper(
            os.fdopen(number, "wb" if number else "rb", closefd=False),
            encoding=environment.get("PYTHONIOENCODING"),
            errors="backslashreplace" if name == "stderr" else "strict",
            newline="\n",
            line_buffering=name == "stderr" or os.isatty(number),
        )
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.argv = arguments
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    gc.disable()
    for module in PRELOADED:
        with suppress(ModuleNotFoundError):  # The release lacks some.
            importlib.import_module(module)
    gc.freeze()
    gc.enable()
    _listener = socket.socket(fileno=int(sys.argv[1]))
    _address = _listener.getsockname()
    _fork_servers, subprocess.Popen = lambda _: _address, _Popen
    _become(*_serve(_listener))
