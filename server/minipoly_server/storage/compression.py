"""The forms in which a row holds a document, told apart by the first byte.

- JSON, which begins with a brace. Leaving a small document as it is saves CPU.
- A Zstandard frame, which begins with `(`.
- A zlib stream, which begins with `x`. The first release wrote these.
- A block: BLOCK, and then this update and those before it, one on each line, compressed. Their rows are empty.
"""

import zlib
from collections.abc import Iterable, Sequence

from zstandard import FRAME_HEADER, ZstdCompressor, ZstdDecompressor, ZstdError

MIN_COMPRESSED_BYTES = 4000
QUICK, THOROUGH = 1, 9  # Levels: for a move, and for packing.
BLOCK = b"1"  # Also the version of this form.
UPDATES_PER_BLOCK = 100
DAMAGE = (ZstdError, zlib.error)


def compress(document: bytes) -> bytes:
    return document if len(document) < MIN_COMPRESSED_BYTES else frame_of(document, QUICK)


def frame_of(document: bytes, level: int = THOROUGH) -> bytes:
    return ZstdCompressor(level, write_checksum=True).compress(document)


def block_of(updates: Sequence[bytes]) -> bytes:
    return BLOCK + frame_of(b"\n".join(updates))


def decompress(stored: bytes) -> list[bytes]:
    """The updates that a row holds, which end with its own. Raises one of DAMAGE."""
    if stored.startswith(BLOCK):
        return _document_in(stored[1:]).split(b"\n")
    return [_document_in(stored)]


def decompress_terms(stored: bytes) -> bytes:
    """A game's config or board. If it is damaged it is left for its reader to refuse, so that a list loses one game."""
    try:
        return _document_in(stored) if stored[:4] == FRAME_HEADER else stored
    except ZstdError:
        return stored


def decompress_page(rows: Iterable[tuple[int, bytes]], after: int, limit: int, most_bytes: int) -> list[bytes]:
    """Reads rows of (seq, body) that are not empty. It stops after the update that reaches `most_bytes`."""
    page: list[bytes] = []
    for seq, stored in rows:
        unread = seq - after - len(page)
        for update in decompress(stored)[-unread:]:
            page.append(update)
            most_bytes -= len(update)
            if most_bytes <= 0 or len(page) == limit:
                return page
    return page


def _document_in(stored: bytes) -> bytes:
    if stored.startswith(b"{"):
        return stored
    if stored.startswith(b"x"):
        return zlib.decompress(stored)
    stream = ZstdDecompressor().decompressobj()  # `decompress` would trust the size in a damaged header.
    document = stream.decompress(stored)
    if not stream.eof:
        raise ZstdError("the frame is cut short")
    return document
