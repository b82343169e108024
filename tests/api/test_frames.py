"""Our two shortcuts, held against the websockets library."""

import pytest
from websockets.frames import Frame, Opcode

from minipoly_server.api.frames import masked_size, short_text, text_frame
from tests.support.servers import framed


@pytest.mark.parametrize("size", [0, 1, 125, 126, 127, 65_535, 65_536])
def test_a_frame_of_any_size_is_laid_out_as_the_library_does_it(size):
    frame = Frame(Opcode.TEXT, b"x" * size)
    assert text_frame(frame.data) == frame.serialize(mask=False)
    assert masked_size(size) == len(frame.serialize(mask=True))


def test_a_short_text_is_read_up_to_125_characters():
    read = [short_text(framed(b"x" * size)) for size in range(300)]
    assert read == ["x" * size for size in range(126)] + [None] * 174


WHOLE = framed(b"roll")
LEFT_TO_THE_LIBRARY = {
    "nothing": b"",
    "too little": WHOLE[:-1],
    "too much": WHOLE + WHOLE[:1],
    "two frames": WHOLE * 2,
    "a reserved bit": bytes([WHOLE[0] | 0x40]) + WHOLE[1:],
    "unmasked": Frame(Opcode.TEXT, b"roll").serialize(mask=False) + bytes(4),
    "a fragment": framed(b"roll", fin=False),
    "binary": framed(b"roll", Opcode.BINARY),
    "a ping": framed(b"roll", Opcode.PING),
    "not ASCII": framed("🎲".encode()),
}


@pytest.mark.parametrize("what", LEFT_TO_THE_LIBRARY)
def test_anything_else_is_left_to_the_library(what):
    assert short_text(LEFT_TO_THE_LIBRARY[what]) is None
