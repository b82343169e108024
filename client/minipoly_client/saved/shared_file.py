"""A JSON file in the data folder that several clients may edit at once. It holds keys, so nothing in it may be lost."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, TypeVar

from minipoly_client.errors import ClientError
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.saved.files import data_folder, read_text, write_whole
from minipoly_client.text import tr


@dataclass(slots=True)
class Contents:
    format: int


T = TypeVar("T", bound=Contents)


@dataclass(frozen=True, slots=True)
class SharedFile(Generic[T]):
    """`empty` makes a new file's contents, in the latest format. `damaged` gives the sentence for its path."""

    name: str
    empty: Callable[[], T]
    damaged: Callable[[str], str]

    def load(self) -> T:
        path, empty = data_folder() / self.name, self.empty()
        if not path.exists():
            return empty
        try:
            data = json.loads(read_text(path))
            if data["format"] > empty.format:
                raise ClientError(tr("{path} was written by a newer minipoly: upgrade this one.", path=str(path)))
            return read(type(empty), data)
        except (*UNREADABLE, KeyError, TypeError):
            raise ClientError(self.damaged(str(path))) from None

    @contextmanager
    def editing(self) -> Iterator[T]:
        """Yields the file's contents, and writes them back. Other clients wait meanwhile."""
        with _locked_folder() as folder:
            contents = self.load()
            yield contents
            write_whole(folder / self.name, json.dumps(asdict(contents), indent=1, ensure_ascii=False))


@contextmanager
def _locked_folder() -> Iterator[Path]:
    """The data folder, while no other client writes to it."""
    folder = data_folder()
    try:
        # SQLite's lock works on every system, and a client that is killed leaves none behind.
        with closing(sqlite3.connect(folder / "seats.lock", timeout=20)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield folder
    except sqlite3.Error as error:
        raise ClientError(tr("Cannot save your seat in {path}: {cause}.", path=str(folder), cause=str(error))) from None
