"""Compression of stored JSON. Large updates fill the disk; small ones would only cost time."""

import zlib

WORTH_PACKING = 2000  # Bytes.


def pack(document: bytes) -> bytes:
    if len(document) < WORTH_PACKING:
        return document
    return zlib.compress(document, level=3)


def unpack(stored: bytes) -> bytes:
    """A JSON object begins with a brace, and a zlib stream never does."""
    return stored if stored.startswith(b"{") else zlib.decompress(stored)
