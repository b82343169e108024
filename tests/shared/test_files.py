import codecs
import io

import pytest

from minipoly_shared.files import decode, decode_pieces

RUSSIAN = "".join(f'{{ name = "Улица Садовая {number}", kind = "street" }},\n' for number in range(30))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_windows_saved_it(encoding):
    text, note = decode("Café\r\n5 €\r\n".encode(encoding))
    assert (text, note is not None) == ("Café\n5 €\n", encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_long_file_reads_the_same_wherever_its_pieces_end(encoding):
    text = "The first line is plain.\nThe Café costs 5 €, and so does the Château.\n"
    for size in range(16, 48):
        assert "".join(decode_pieces(io.BytesIO(text.encode(encoding)), size)) == text


def test_big_endian_utf_16_is_read_too():
    assert decode(codecs.BOM_UTF16_BE + "東京".encode("utf-16-be")).text == "東京"


def test_another_code_page_is_refused_and_not_misread():
    assert decode(RUSSIAN.encode()).text == RUSSIAN
    with pytest.raises(UnicodeError, match="Save the file as UTF-8"):
        decode(RUSSIAN.encode("cp1251"))
    with pytest.raises(UnicodeError, match="Save the file as UTF-8"):
        list(decode_pieces(io.BytesIO(RUSSIAN.encode("cp1251")), 512))
