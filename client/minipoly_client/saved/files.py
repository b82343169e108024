"""The user's data folder, and reading and writing files without losing any."""

import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from minipoly_client.errors import ClientError
from minipoly_client.text import tr
from minipoly_shared.files import UNREADABLE, Decoded, decode, decode_pieces

RETRY_SECONDS = (0.02, 0.1, 0.5)


def data_folder() -> Path:
    """Holds the saved seats and the games of this computer. MINIPOLY_HOME overrides the system's usual place."""
    home = os.environ.get("MINIPOLY_HOME")
    folder = Path(home).expanduser().absolute() if home else platformdirs.user_data_path("minipoly", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        problem = tr("Cannot use the folder {path}: {cause}.", path=str(folder), cause=str(error.strerror))
        raise ClientError(f"{problem} {tr('Set MINIPOLY_HOME to another.')}") from None
    return folder


def read_file(path: Path, field: str | None = None) -> Decoded:
    """Reads a file as any editor saves it: UTF-8, UTF-16 or Windows' old encoding, with any line ends."""
    with _reading(path, field):
        return decode(path.read_bytes())


def read_text(path: Path) -> str:
    return read_file(path).text


def read_pieces(path: Path, size: int) -> Iterator[str]:
    """The text of a file of any length, about `size` bytes at a time."""
    with _reading(path), path.open("rb") as file:
        yield from decode_pieces(file, size)


@contextmanager
def _reading(path: Path, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = tr("Cannot read {path}: {cause}.", path=str(path), cause=str(error.strerror))
        raise ClientError(problem, field) from None
    except UnicodeError:
        raise ClientError(tr("{where}: {cause}", where=str(path), cause=UNREADABLE), field) from None


def write_whole(path: Path, text: str) -> None:
    write_pieces(path, [text])


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    """Replaces a file in one step, so that a crash or a power cut leaves the old or the new.

    Only its owner can read it.
    """
    try:
        if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
            with path.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
            return
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.writelines(pieces)
                file.flush()
                _flush(descriptor)
            _replace(Path(draft), path)
            _flush_folder(path.parent)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ClientError(tr("Cannot write {path}: {cause}.", path=str(path), cause=str(error.strerror))) from None


def _flush(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems, such as network shares, have only `fsync`.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _flush_folder(folder: Path) -> None:
    """A rename is on disk only once its folder is."""
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _replace(draft: Path, path: Path) -> Path:
    """Windows refuses for as long as another client, or a virus scanner, has either file open."""
    for wait in RETRY_SECONDS:
        with suppress(PermissionError):
            return draft.replace(path)
        time.sleep(wait)
    return draft.replace(path)
