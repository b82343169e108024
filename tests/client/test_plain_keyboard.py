"""The keyboard that Windows uses, and any terminal whose output goes to a pipe."""

import os
import select
import sys
from types import SimpleNamespace

import pytest

from minipoly_client.plain.streams import EndOfInput, Keyboard


async def next_line(keyboard):
    await keyboard.wait()
    return keyboard.take()


def console_that_reads(monkeypatch, *reads):
    waiting = iter(reads)
    raw = SimpleNamespace(readline=lambda _: next(waiting)(), isatty=lambda: True)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=SimpleNamespace(raw=raw), encoding="utf-8"))


async def test_a_read_that_ctrl_c_cuts_short_is_not_the_end_of_input(monkeypatch):
    keyboard = Keyboard()
    console_that_reads(monkeypatch, lambda: keyboard.note_ctrl_c() or b"", lambda: b"1\r\n")
    assert await next_line(keyboard) == "1"


async def test_an_empty_read_without_ctrl_c_is_the_end_of_input(monkeypatch):
    console_that_reads(monkeypatch, lambda: b"")
    with pytest.raises(EndOfInput):
        await next_line(Keyboard())


async def test_a_line_typed_while_nobody_was_reading_answers_nothing(monkeypatch):
    keys, terminal = pytest.importorskip("pty").openpty()
    with os.fdopen(keys, "wb", buffering=0) as typist, os.fdopen(terminal, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        keyboard = Keyboard()
        typist.write(b"1\n")
        select.select([terminal], [], [])
        keyboard.drop_typed_ahead()
        typist.write(b"2\n")
        assert await next_line(keyboard) == "2"
