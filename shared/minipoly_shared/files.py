"""Text files as people's editors and shells save them."""

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, NamedTuple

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
    from charset_normalizer import from_bytes  # A first start reads no file, and so is spared this.

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise UnicodeError(UNREADABLE.english)
    note = msg("The file was read as Windows-1252. If its letters look wrong, save it as UTF-8.")
    return Decoded(str(match).replace("\r\n", "\n"), note if match.encoding == WINDOWS else None)


def decode_pieces(file: BinaryIO, size: int) -> Iterator[str]:
    """`decode` for a file too long to hold, which keeps its line ends. The first piece beyond ASCII tells how."""
    pieces = iter(partial(file.read, size), b"")
    for piece in pieces:
        if piece.isascii():
            yield piece.decode()
        else:
            following = next(pieces, b"")  # The telling letter may be the last of its piece.
            yield from codecs.iterdecode(chain([piece, following], pieces), _encoding_of(piece + following))


def _encoding_of(part: bytes) -> str:
    """The part may end within a letter, which `decode` would hold against Unicode."""
    if part.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    try:
        codecs.getincrementaldecoder("utf_8")().decode(part)
    except UnicodeError:
        decode(part)  # It refuses the other code pages.
        return WINDOWS
    return "utf_8_sig"
