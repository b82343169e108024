import codecs

import pytest
from hypothesis import given, strategies

from minipoly_shared.files import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_windows_saved_it(encoding):
    assert decode_text("Café\r\n5 €\r\n".encode(encoding)) == "Café\n5 €\n"


def test_big_endian_utf_16_is_read_too():
    assert decode_text(codecs.BOM_UTF16_BE + "東京".encode("utf-16-be")) == "東京"


@given(strategies.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE]), strategies.binary())
def test_any_bytes_give_text_that_can_be_sent_as_utf_8(mark, data):
    text = decode_text(mark + data)
    assert text.encode().decode() == text
