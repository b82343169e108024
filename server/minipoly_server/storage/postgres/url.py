"""Checks and describes a PostgreSQL URL without ever showing its password."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from minipoly_server.storage.store import CannotOpen
from minipoly_shared.text import printable

EXAMPLE = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"

_PASSWORD_SETTING = re.compile(r"password\s*=", re.IGNORECASE)


def has_scheme(url: str) -> bool:
    return url.strip().lower().startswith(("postgresql://", "postgres://"))


def malformed() -> CannotOpen:
    return CannotOpen(
        f"The database URL is malformed: write it as {EXAMPLE}, "
        "with any @ / ? # & or [ in the password percent-encoded (%40 for @)."
    )


def location(url: str) -> str:
    """The host, port and database, to name in a message.

    Raises CannotOpen if a piece of the password could be parsed as one of those, since errors would then quote it.
    """
    try:
        parts = urlsplit(url)
        settings = parse_qs(parts.query, strict_parsing=True)
    except ValueError:
        raise malformed() from None
    host = parts.netloc.partition("@")[2] if "@" in parts.netloc else parts.netloc
    quotable = [host, parts.path, *(each for name in settings if "password" not in name for each in settings[name])]
    if "#" in url or "@" in host + parts.path + parts.query or _PASSWORD_SETTING.search(unquote(" ".join(quotable))):
        raise malformed()
    return printable(unquote(host or settings.get("host", ["the default host"])[-1]) + unquote(parts.path))
