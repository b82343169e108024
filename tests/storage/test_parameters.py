"""Each of libpq's connection parameters is honoured, or refused by name."""

import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from minipoly_server.storage.opening import open_store
from minipoly_server.storage.postgres import schema
from minipoly_server.storage.postgres.pool import connect
from minipoly_server.storage.store import CannotOpen
from tests.support.postgres import Postgres
from tests.support.programs import IS_ROOT, missing


async def test_parameters_that_ask_for_nothing_more_are_accepted(postgres_url, opened, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")  # The URL overrides it.
    store = await opened(f"{postgres_url}?channel_binding=prefer&connect_timeout=30&keepalives=0&gssencmode=disable")
    assert await store.load("AAAAAA") is None


@pytest.mark.parametrize(
    ("query", "environment", "name"),
    [
        ("channel_binding=require", {}, "channel_binding"),
        ("", {"PGCHANNELBINDING": "require"}, "PGCHANNELBINDING"),
        ("", {"PGREQUIRESSL": "1"}, "PGREQUIRESSL"),
        ("keepalives=1", {}, "keepalives"),
        ("keepalives_idle=30", {}, "keepalives_idle"),
        ("sslrootcert=system&sslmode=prefer", {}, "sslmode together with sslrootcert=system"),
        ("connect_timeout=soon", {}, "connect_timeout"),
    ],
)
async def test_what_cannot_be_honoured_is_refused_by_name(postgres_url, monkeypatch, query, environment, name):
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(CannotOpen, match=f"(cannot honour|PostgreSQL's) {name}"):
        await open_store(f"{postgres_url}?{query}")


async def test_connect_timeout_replaces_the_usual_wait(monkeypatch):
    monkeypatch.setattr(schema, "CONNECT_SECONDS", 10_000)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(CannotOpen, match="it does not answer"):
        await open_store(f"postgresql://ada@127.0.0.1:{silent.getsockname()[1]}/games?connect_timeout=1")


async def test_pgoptions_reaches_the_database(postgres, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c work_mem=7MB")
    connection = await connect(postgres.url(), "test", 30)
    assert await connection.fetchval("SHOW work_mem") == "7MB"
    await connection.close()


@pytest.fixture
def certificate():
    """A self-signed one for 127.0.0.1, with its key, in a file that PostgreSQL's user can read."""
    with tempfile.TemporaryDirectory() as folder:
        path, openssl = Path(folder, "both.pem"), shutil.which("openssl") or missing("OpenSSL", "install `openssl`")
        request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([openssl, *request.split(), "-keyout", path, "-out", path], check=True, capture_output=True)
        path.chmod(0o600)
        for each in (folder, path) if IS_ROOT else ():
            shutil.chown(each, "nobody")
        yield path


@pytest.mark.postgres
async def test_sslrootcert_system_trusts_what_the_system_trusts_and_nothing_else(certificate, monkeypatch):
    with Postgres(fsync="off", ssl="on", ssl_cert_file=certificate, ssl_key_file=certificate) as postgres:
        url = f"{postgres.url()}?sslrootcert=system"
        with pytest.raises(CannotOpen, match="certificate verify failed"):
            await open_store(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        store = await open_store(url)
        assert await store.load("AAAAAA") is None
        await store.close()
