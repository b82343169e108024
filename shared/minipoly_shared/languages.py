"""The languages that players can read. Each but English is one gettext file, such as `locale/de.po`."""

import gettext
import io
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).with_name("locale")


class Language(NamedTuple):
    """`group` stands between the thousands of a number, and `decimal` before its fraction."""

    code: str
    catalogue: gettext.NullTranslations
    group: str = ","
    decimal: str = "."


ENGLISH = Language("en", gettext.NullTranslations())  # Every message is its own id.


@cache
def _files() -> dict[str, Path]:
    """A translator keeps work in progress in the folder that MINIPOLY_TRANSLATIONS names."""
    folders = [FOLDER, *map(Path, filter(None, [os.environ.get("MINIPOLY_TRANSLATIONS")]))]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.po"))}


def codes() -> list[str]:
    return [ENGLISH.code, *_files()]


def closest(wanted: Iterable[str]) -> str | None:
    """The first of these that we have, or whose language we have: `de_AT.UTF-8` and `de-AT` both give `de`."""
    known = {code.lower(): code for code in codes()}
    for name in wanted:
        language, *rest = re.split(r"[-_.@]", name.strip().lower())
        if code := known.get("_".join([language, *rest[:1]])) or known.get(language):
            return code
    return None


def messages_of(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # English starts without Babel.

    with _files()[code].open("rb") as file:
        return read_po(file, locale=code)


def number_symbols(code: str) -> tuple[str, str]:
    """A Language's `group` and `decimal`."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_group_symbol(code), get_decimal_symbol(code)


@cache
def load(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, messages_of(code))
    compiled.seek(0)
    return Language(code, gettext.GNUTranslations(compiled), *number_symbols(code))
