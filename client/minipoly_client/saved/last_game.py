"""The game that was last made here, which the next one starts from."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from minipoly_client.errors import ClientError
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.saved.files import data_folder, read_text, write_whole

FORMAT = 1
FILE = "last-game.json"


@dataclass(slots=True, kw_only=True)
class LastGame:
    format: int = FORMAT
    ruleset: str | None = None
    preset: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    turn_seconds: int | None = None
    minutes: int | None = None


def load() -> LastGame:
    """It is only a convenience, so a file that is missing, damaged or of a later format counts as empty."""
    with suppress(ClientError, *UNREADABLE):
        if (last := read(LastGame, json.loads(read_text(data_folder() / FILE)))).format == FORMAT:
            return last
    return LastGame()


def keep(game: LastGame) -> None:
    with suppress(ClientError):
        write_whole(data_folder() / FILE, json.dumps(asdict(game), indent=1))
