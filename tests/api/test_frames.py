"""Our two shortcuts, held against the websockets library."""

import pytest
from websockets.frames import Frame, Opcode

from minipoly_server.api.frames import masked_size, short_text, text_frame


@pytest.mark.parametrize("size", [0, 1, 125, 126, 127, 65_535, 65_536])
def test_a_frame_of_any_size_is_laid_out_as_the_library_does_it(size):
    frame = Frame(Opcode.TEXT, b"x" * size)
    assert text_frame(frame.data) == frame.serialize(mask=False)
    assert masked_size(size) == len(frame.serialize(mask=True))


def test_a_short_text_is_read_up_to_125_characters():
    read = [short_text(Frame(Opcode.TEXT, b"x" * size).serialize(mask=True)) for size in range(300)]
    assert read == ["x" * size for size in range(126)] + [None] * 174


WHOLE = Frame(Opcode.TEXT, b"roll").serialize(mask=True)
LEFT_TO_THE_LIBRARY = {
    "nothing": b"",
    "too little": WHOLE[:-1],
    "too much": WHOLE + WHOLE[:1],
    "two frames": WHOLE * 2,
    "a reserved bit": bytes([WHOLE[0] | 0x40]) + WHOLE[1:],
    "unmasked": Frame(Opcode.TEXT, b"roll").serialize(mask=False) + bytes(4),
    "a fragment": Frame(Opcode.TEXT, b"roll", fin=False).serialize(mask=True),
    "binary": Frame(Opcode.BINARY, b"roll").serialize(mask=True),
    "a ping": Frame(Opcode.PING, b"roll").serialize(mask=True),
    "not ASCII": Frame(Opcode.TEXT, "🎲".encode()).serialize(mask=True),
}


@pytest.mark.parametrize("what", LEFT_TO_THE_LIBRARY)
def test_anything_else_is_left_to_the_library(what):
    assert short_text(LEFT_TO_THE_LIBRARY[what]) is None
