"""A stand-in for `cloudflared tunnel --url` and for Cloudflare's edge together: it proxies, on loopback, without TLS.

It logs as the real one does, and changes the headers as Cloudflare's documentation says. It shares a folder with the
test, which is named by STAND_IN. Each run adds a line to `runs` there, and fails while a file `offline` exists.
SIGUSR1 makes Cloudflare forget the tunnel.
"""

import argparse
import asyncio
import json
import os
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(os.environ["STAND_IN"])
HOST = f"some-words-{os.getpid()}.trycloudflare.com"
OFFLINE = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host'

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("command", choices=["tunnel"])
parser.add_argument("--url", required=True, type=urlsplit)
parser.add_argument("--config", type=Path, default=FOLDER / "config.yml")
parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
parser.add_argument("--no-autoupdate", action="store_true")
ARGUMENTS = parser.parse_args()


def log(text, level="INF"):
    if level != "INF" or os.environ.get("TUNNEL_LOGLEVEL", "info") == "info":
        print(f"2026-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


def forwarded(head, visitor):
    request, *lines = head.decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    headers["x-forwarded-for"] = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
    headers |= {"host": HOST, "cf-connecting-ip": visitor, "x-forwarded-proto": "https"}
    headers["connection"] = "Upgrade" if "upgrade" in headers else "close"  # So that every request comes past here.
    return "\r\n".join([request, *(f"{name}: {value}" for name, value in headers.items()), "", ""]).encode()


async def copy(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)


async def proxy(reader, writer):
    with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
        head = await reader.readuntil(b"\r\n\r\n")
        if "ingress" in ARGUMENTS.config.read_text():
            writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            return
        from_server, to_server = await asyncio.open_connection(ARGUMENTS.url.hostname, ARGUMENTS.url.port)
        to_server.write(forwarded(head, writer.get_extra_info("peername")[0]))
        await asyncio.gather(copy(reader, to_server), copy(from_server, writer))


async def main():
    edge = await asyncio.start_server(proxy, "127.0.0.1", 0)
    offline = (FOLDER / "offline").exists()
    with (FOLDER / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "port": edge.sockets[0].getsockname()[1], "host": HOST}), file=runs)
    log("Thank you for trying Cloudflare Tunnel. See https://www.cloudflare.com/website-terms/")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if offline:
        sys.exit(OFFLINE)

    def forget():
        edge.close()
        log('Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0', "ERR")

    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The real one then waits up to 30 s for its connections to end.
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, forget)
    log("|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"|  https://{HOST}                                  |")
    log("Registered tunnel connection connIndex=0 event=0 location=ams01 protocol=http2")
    for _ in range(2000):  # More than a pipe holds.
        log("Nothing of note has happened")
    await asyncio.Event().wait()


asyncio.run(main())
