"""The forms in which an update's row holds it, told apart by the first byte.

- JSON, which begins with a brace. Leaving a small update as it is saves CPU.
- A zlib stream, which begins with `x`.
- A block: BLOCK, and then a zlib stream of this update and those before it, one on each line. Their rows are empty.
"""

import zlib
from collections.abc import Iterable, Sequence

MIN_COMPRESSED_BYTES = 4000
BLOCK = b"1"  # Also the version of this form.
UPDATES_PER_BLOCK = 100


def compress(document: bytes) -> bytes:
    if len(document) < MIN_COMPRESSED_BYTES:
        return document
    return zlib.compress(document, level=3)


def block_of(updates: Sequence[bytes]) -> bytes:
    return BLOCK + zlib.compress(b"\n".join(updates), level=9)


def decompress(stored: bytes) -> list[bytes]:
    """The updates that a row holds, which end with its own."""
    if stored.startswith(BLOCK):
        return zlib.decompress(stored[1:]).split(b"\n")
    return [stored if stored.startswith(b"{") else zlib.decompress(stored)]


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
