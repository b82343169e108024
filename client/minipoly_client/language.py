"""Picks the language in which a terminal writes."""

import locale
import os
import sys

from minipoly_shared import languages
from minipoly_shared.rendering import reader

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # As gettext reads them: the first that is set counts.


def use_language(name: str) -> None:
    """Raises LookupError if there is no such translation."""
    code = languages.closest([name])
    if code is None:
        raise LookupError(f"there is no {name!r}. Choose from {', '.join(languages.codes())}.")
    reader.language = languages.load(code)


def use_system_language() -> None:
    """A script on a pipe keeps English, as does a terminal that could not show other alphabets."""
    at_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    if at_terminal and sys.stdout.encoding.lower().startswith("utf") and (code := languages.closest(_preferred())):
        use_language(code)


def _preferred() -> list[str]:
    if value := next(filter(None, map(os.environ.get, _VARIABLES)), None):
        return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
