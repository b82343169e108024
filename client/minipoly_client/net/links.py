"""Links, codes and addresses, read as people paste them."""

import ipaddress
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from minipoly_client.errors import ClientError
from minipoly_client.text import tr
from minipoly_shared.codes import CLUB_CODE_LENGTH, LENGTH, is_code, normal_code

# What a chat program or a sentence leaves around a link.
_WRAPPING = "<>\"'()[]`*.,;:!?“”„‘’«»「」。、"  # noqa: RUF001
_CODE = re.compile(r"[A-Z0-9_]{1,64}")
# A code in a link is six characters with any gaps, or else one word, since a later server's may be longer.
_PATH = rf"/g/(?P<code>(?:[A-Z0-9](?:[-\s]|%20)*){{{LENGTH - 1}}}[A-Z0-9](?![A-Z0-9])|[A-Z0-9_-]+)"
_ADDRESS = r"[^\s<>\"'()`*?#“„‘«「]+"  # noqa: RUF001
_LINKS = [f"(?i)(?P<server>{scheme}{_ADDRESS}){_PATH}" for scheme in ("https?://", "")]
_CLUB_PATH = (
    rf"/c/(?P<code>(?:[A-Z0-9](?:[-\s]|%20)*){{{CLUB_CODE_LENGTH - 1}}}[A-Z0-9](?![A-Z0-9])|[A-Z0-9_-]+)"
    r"(?![^\s?#]*/[cg]/)"  # Otherwise it is part of the server's own path.
    r"(?:[^\s#]*#key=(?P<key>[A-Z0-9_-]+))?"
)
_CLUB_LINKS = [f"(?i)(?P<server>{scheme}{_ADDRESS}){_CLUB_PATH}" for scheme in ("https?://", "")]
_LONGEST_PASTE = 2000  # Characters. The search is quadratic in a word's length.


@dataclass(frozen=True, slots=True)
class Link:
    """One game on one server. `server` is a base URL without a trailing slash, and may have a path prefix."""

    server: str
    code: str

    def __str__(self) -> str:
        return f"{self.server}/g/{self.code}"


@dataclass(frozen=True, slots=True)
class ClubLink:
    """One club on one server. A link that signs a member in also has their `key`."""

    server: str
    code: str = field(repr=False)
    key: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.server}/c/{self.code}" + (f"#key={self.key}" if self.key else "")


def club_link_in(typed: str) -> ClubLink | None:
    """tests/vectors/club_links.json has the cases, which the browser shares."""
    text = unicodedata.normalize("NFKC", typed[:_LONGEST_PASTE])
    if found := next(filter(None, (re.search(pattern, text) for pattern in _CLUB_LINKS)), None):
        with suppress(ValueError):
            return ClubLink(_base_url(found["server"]), normal_code(found["code"].replace("%20", "")), found["key"])
    return None


def bare_code(typed: str) -> str | None:
    """The code, if no link was typed. Among other words it must be in capitals, as an invitation writes it."""
    words = [word.strip(_WRAPPING) for word in unicodedata.normalize("NFKC", typed).split()]
    codes = {word for word in words if is_code(word)}
    code = codes.pop() if len(codes) == 1 and "/g/" not in "".join(words) else normal_code("".join(words))
    return code if _CODE.fullmatch(code) and (len(words) == 1 or len(code) == LENGTH) else None


def parse_link(typed: str) -> Link:
    """Finds a game's link in pasted text. tests/vectors/links.json has the cases, which the browser shares."""
    text = unicodedata.normalize("NFKC", typed[:_LONGEST_PASTE])
    if found := next(filter(None, (re.search(pattern, text) for pattern in _LINKS)), None):
        with suppress(ValueError):
            return Link(_base_url(found["server"]), normal_code(found["code"].replace("%20", "")))
    if club_link_in(typed):
        raise ClientError(tr("That is a club's link. Open it under Clubs, or with `minipoly club LINK`."))
    example = "http://192.168.1.5:8000/g/ABC234"
    raise ClientError(tr("'{typed}' is not a game's code, or a link like {link}.", typed=typed.strip(), link=example))


def parse_server(typed: str) -> str:
    """Reads a server's address, or takes it from the link of any game there."""
    try:
        return re.sub(r"(?<!/)/g/[^/]+$", "", _base_url(typed))
    except ValueError:
        problem = tr("'{typed}' is not a server's address, like http://192.168.1.5:8000.", typed=typed.strip())
        raise ClientError(problem) from None


def is_loopback(url: str) -> bool:
    """Whether only this computer can reach the address."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return (address := ipaddress.ip_address(host)).is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def is_private(url: str) -> bool:
    """Whether the address is of this computer or of a local network, so that the internet cannot reach it."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".lan", ".home.arpa", ".internal"))


def _base_url(typed: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", typed).split()).lstrip("<\"'(`").rstrip(_WRAPPING.replace("]", ""))
    parts = urlsplit(text if "://" in text else f"//{text}")
    host, port = parts.hostname, parts.port
    if not host or parts.scheme not in ("", "http", "https") or not text.isprintable():
        raise ValueError(typed)
    # Each of these raises a ValueError for what cannot be a host.
    host.encode("idna")
    if host.replace(".", "").isdigit():
        ipaddress.IPv4Address(host)
    # A public name without a port is behind a proxy, and a token must not go there in the clear.
    scheme = parts.scheme or ("http" if port not in (None, 443) or _is_bare(host) else "https")
    return f"{scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def _is_bare(host: str) -> bool:
    return ":" in host or host.replace(".", "").isdigit() or is_private(f"//{host}")
