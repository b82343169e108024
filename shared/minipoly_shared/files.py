"""Text files as people's editors and shells save them."""

from typing import NamedTuple

from charset_normalizer import from_bytes

from minipoly_shared.i18n import Text, msg

WINDOWS = "cp1252"  # Notepad's "ANSI". PowerShell's `>` writes UTF-16.
ENCODINGS = ["utf_8", "utf_16", WINDOWS]


UNREADABLE = msg("Its letters cannot be read. Save the file as UTF-8.")


class Decoded(NamedTuple):
    """The `text` has no byte order mark, and plain line ends. A file that was not Unicode has a `note` that says so."""

    text: str
    note: Text | None


def decode(data: bytes) -> Decoded:
    """Raises UnicodeError for bytes that are in none of ENCODINGS."""
    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise UnicodeError(UNREADABLE.english)
    note = msg("The file was read as Windows-1252. If its letters look wrong, save it as UTF-8.")
    return Decoded(str(match).replace("\r\n", "\n"), note if match.encoding == WINDOWS else None)
