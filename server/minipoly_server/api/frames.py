"""The two kinds of WebSocket frame that a game mostly consists of: a choice in, and an update out.

The layout is that of RFC 6455, section 5.2. Every other frame is left to the websockets library, whose parser can
stop at any byte, and for that costs as much as a move's rules.
"""

import struct
from functools import lru_cache

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_FINAL_TEXT, _MASKED = 0x81, 0x80
_MOST_SHORT, _SIZE_IN_TWO_BYTES, _SIZE_IN_EIGHT_BYTES = 125, 126, 127
_MASK_BYTES = 4


def short_text(received: bytes) -> str | None:
    """The text, if these bytes are exactly one frame from a client: a whole message of up to 125 ASCII characters."""
    size = len(received) - 2 - _MASK_BYTES
    if not (0 <= size <= _MOST_SHORT and received[0] == _FINAL_TEXT and received[1] == _MASKED | size):
        return None
    payload = apply_mask(received[2 + _MASK_BYTES :], received[2 : 2 + _MASK_BYTES])
    return payload.decode() if payload.isascii() else None


def masked_size(payload_size: int) -> int:
    """The fewest bytes in which a client can send a frame with such a payload."""
    return len(_header(payload_size)) + _MASK_BYTES + payload_size


@lru_cache(maxsize=1)
def text_frame(utf8: bytes) -> bytes:
    """An update goes to one listener after another, so it is framed once, and slow readers share one copy."""
    return _header(len(utf8)) + utf8


def _header(size: int) -> bytes:
    if size <= _MOST_SHORT:
        return struct.pack("!BB", _FINAL_TEXT, size)
    if size < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT, _SIZE_IN_TWO_BYTES, size)
    return struct.pack("!BBQ", _FINAL_TEXT, _SIZE_IN_EIGHT_BYTES, size)
