"""Compresses large updates to save disk space. Small ones are stored as they are, which saves CPU."""

import zlib

MIN_COMPRESSED_BYTES = 4000


def compress(document: bytes) -> bytes:
    if len(document) < MIN_COMPRESSED_BYTES:
        return document
    return zlib.compress(document, level=3)


def decompress(stored: bytes) -> bytes:
    """Tells the two forms apart by the first byte: JSON begins with a brace, and a zlib stream never does."""
    return stored if stored.startswith(b"{") else zlib.decompress(stored)
