"""Text files as people's editors and shells save them."""

import codecs


def decode_text(data: bytes) -> str:
    """The text of a file, without a byte order mark and with plain line ends. It never raises.

    Besides UTF-8 it reads what Windows writes: UTF-16 (PowerShell's `>`) and Windows-1252 (Notepad's "ANSI").
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n")
