"""Compresses large updates to save disk space. Small ones are stored as they are, which saves CPU."""

import zlib
from collections.abc import Iterable

MIN_COMPRESSED_BYTES = 4000


def compress(document: bytes) -> bytes:
    if len(document) < MIN_COMPRESSED_BYTES:
        return document
    return zlib.compress(document, level=3)


def decompress(stored: bytes) -> bytes:
    """Tells the two forms apart by the first byte: JSON begins with a brace, and a zlib stream never does."""
    return stored if stored.startswith(b"{") else zlib.decompress(stored)


def decompress_page(rows: Iterable[tuple[bytes]], most_bytes: int) -> list[bytes]:
    """Stops reading after the update that reaches `most_bytes`."""
    page = []
    for (stored,) in rows:
        page.append(decompress(stored))
        most_bytes -= len(page[-1])
        if most_bytes <= 0:
            break
    return page
