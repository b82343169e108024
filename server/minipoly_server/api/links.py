"""The server's address, and a game's or a club's link, as other people can reach them."""

import ipaddress
import re

import ifaddr
from starlette.requests import HTTPConnection

from minipoly_server.api.services import services_of

# Adapters of containers, virtual machines and VPNs, which a friend on the same network cannot usually reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|bridge|u?tun|tap|wg|zt|tailscale)|virtual|vmware|vpn",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_HOST = re.compile(r"(?P<name>[\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:\d{1,5})?", re.ASCII)


def game_url(connection: HTTPConnection, code: str) -> str:
    return f"{_base_url(connection)}/g/{code}"


def club_url(connection: HTTPConnection, code: str) -> str:
    return f"{_base_url(connection)}/c/{code}"


def _base_url(connection: HTTPConnection) -> str:
    services = services_of(connection)
    if services.public_url:
        return services.public_url
    host = _HOST.fullmatch(connection.headers.get("host", ""))
    if services.network_url and (host is None or _is_this_machine(host["name"])):
        return services.network_url
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return f"{scheme}://{host[0]}" if host else _http_url(*connection.scope["server"])


def _is_this_machine(host: str) -> bool:
    """Whether a name means "here" to whoever uses it, and so is no use in an invitation."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def _http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listening_urls(host: str, port: int) -> list[str]:
    """Where a server bound to that host can be reached, the likeliest first."""
    if not ipaddress.ip_address(host).is_unspecified:
        return [_http_url(host, port)]
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = likeliest_first([(name, ip) for name, ip in found if isinstance(ip, str)])
    return [_http_url(address, port) for address in addresses or ["127.0.0.1"]]


def likeliest_first(adapters: list[tuple[str, str]]) -> list[str]:
    """Orders (adapter name, IPv4 address) pairs by how likely a friend nearby is to reach them."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, bool, int]:
        address = ipaddress.ip_address(adapter[1])
        rank = next((rank for rank, network in enumerate(_HOME_NETWORKS) if address in network), len(_HOME_NETWORKS))
        return address.is_link_local, bool(_VIRTUAL.search(adapter[0])), rank

    return list(dict.fromkeys(ip for _, ip in sorted(adapters, key=unlikeliness) if not _is_this_machine(ip)))
