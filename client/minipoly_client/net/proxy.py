"""Which proxy leads to a server. REST and the WebSocket both use this answer, since their libraries' own differ."""

import urllib.request
from urllib.parse import urlsplit

from websockets.exceptions import InvalidProxy
from websockets.proxy import parse_proxy

from minipoly_client.errors import ClientError
from minipoly_client.net.links import is_private
from minipoly_client.text import tr

SCHEMES = ("http", "https", "socks5", "socks5h")  # Those that both libraries speak.


def proxy_for(server: str) -> str | None:
    """The URL of the proxy that the environment or the system names, if the server is on the internet.

    Raises a ClientError for one that cannot be used.
    """
    address, proxies = urlsplit(server), urllib.request.getproxies()
    kind = next((each for each in (address.scheme, "all", "socks") if proxies.get(each)), None)
    if not kind or is_private(server) or urllib.request.proxy_bypass(address.netloc):
        return None
    scheme, _, place = proxies[kind].strip().rpartition("://")
    scheme = scheme.lower() or "http"
    if scheme == "socks" or (kind, scheme) == ("socks", "http"):  # As desktops and macOS write a SOCKS proxy.
        scheme = "socks5h"
    if scheme in SCHEMES and _is_well_formed(url := f"{scheme}://{place}"):
        return url
    name = f"{kind}_proxy"  # Never echo its value, which may contain a password.
    problem = tr(
        "This computer's proxy setting {name} cannot be used: write it as http://HOST:PORT or socks5://HOST:PORT.",
        name=name,
    )
    raise ClientError(problem)


def _is_well_formed(url: str) -> bool:
    try:
        parse_proxy(url)
    except (InvalidProxy, ValueError):
        return False
    return True
