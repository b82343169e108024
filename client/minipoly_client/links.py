"""Links, codes and addresses, read as people paste them."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from minipoly_client.trouble import Trouble
from minipoly_shared.codes import LENGTH, normal_code

_WRAPPING = "<>\"'()[]`.,;!"  # What a chat program or a sentence leaves around a link.
_CODE = re.compile(r"[A-Z0-9_]{1,64}")
_LINK_AMONG_WORDS = re.compile(rf"https?://\S+/g/(?:-?[A-Z0-9]){{{LENGTH},}}(?=[^\w%/-]|$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    """One game on one server. `server` is a base URL without a trailing slash, and may have a path prefix."""

    server: str
    code: str

    def __str__(self) -> str:
        return f"{self.server}/g/{self.code}"


def bare_code(typed: str) -> str | None:
    """The code, if that is all that was typed."""
    code = normal_code(typed.strip().strip(_WRAPPING))
    return code if _CODE.fullmatch(code) else None


def parse_link(typed: str) -> Link:
    """Reads a game's link. Spaces, a trailing slash, a query, a missing scheme and words around it don't matter."""
    whole = _LINK_AMONG_WORDS.search(typed)
    try:
        server, separator, rest = _base_url(whole[0] if whole else typed).rpartition("/g/")
    except ValueError:
        server = separator = rest = ""
    code = bare_code(rest.replace("%20", ""))
    if not (separator and code and "://" in server):
        raise Trouble(f"'{typed.strip()}' is not a game's code, or a link like http://192.168.1.5:8000/g/ABC234.")
    return Link(server, code)


def parse_server(typed: str) -> str:
    """Reads a server's address, or takes it from the link of any game there."""
    try:
        return re.sub(r"(?<!/)/g/[^/]+$", "", _base_url(typed))
    except ValueError:
        raise Trouble(f"'{typed.strip()}' is not a server's address, like http://192.168.1.5:8000.") from None


def is_loopback(url: str) -> bool:
    """Whether only this computer can reach the address."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_private(url: str) -> bool:
    """Whether the address is of this computer or of a local network, so that the internet cannot reach it."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".lan", ".home.arpa", ".internal"))


def _base_url(typed: str) -> str:
    text = "".join(typed.split()).lstrip("<\"'(`").rstrip(_WRAPPING.replace("]", ""))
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
