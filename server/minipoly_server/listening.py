"""The listening socket, and the addresses that it reports, with the same behaviour on every system."""

import errno
import ipaddress
import os
import socket

import ifaddr

BACKLOG = 2048


class CannotListen(Exception):
    """The address or port cannot be used. The message is one sentence for the host."""


def listen(host: str, port: int) -> socket.socket:
    try:
        *_, address = socket.getaddrinfo(host or None, port, _family(host), flags=socket.AI_PASSIVE)[0]
    except (OSError, UnicodeError):
        raise CannotListen(f"Cannot listen on {host!r}: this machine has no such name or address.") from None
    try:
        for covered in _covered_by(str(address[0])):
            _check_is_free(covered, port)
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=_family(host), backlog=BACKLOG, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use; choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {str(error.strerror).split(' (')[0]}.") from None


def with_mapped_addresses(proxies: str) -> str:
    """Adds each IPv4 network of `--trusted-proxies` as a socket on `::` reports it, such as ::ffff:127.0.0.1."""
    if proxies == "*":
        return proxies
    networks = [ipaddress.ip_network(each.strip()) for each in proxies.split(",")]
    mapped = [f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in networks if each.version == 4]
    return ",".join([proxies, *mapped])


def _covered_by(host: str) -> list[str]:
    """The addresses that a wildcard stands for.

    macOS and Windows bind a wildcard although another program has the port on one of these, and gets its connections.
    """
    if host not in ("0.0.0.0", "::"):
        return []
    ipv4 = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return ["127.0.0.1", *ipv4, *(["::1", "0.0.0.0"] if host == "::" else [])]


def _check_is_free(host: str, port: int) -> None:
    """Raises only if the port is taken there. An address that cannot be bound at all is nobody else's either."""
    with socket.socket(_family(host)) as probe:
        if os.name == "posix":  # Or the connections of a server that has just stopped would count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
