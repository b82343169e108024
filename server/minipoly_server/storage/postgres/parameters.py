"""libpq's connection parameters that asyncpg lacks: each is honoured here, or refused by name.

asyncpg would send one in the URL to PostgreSQL as a setting, and would ignore one in the environment.
"""

import os
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from minipoly_server.storage.store import CannotOpen


class Unsupported(NamedTuple):
    variable: str = ""
    harmless: tuple[str, ...] = ()  # The values that ask for nothing but what asyncpg does anyway.


UNSUPPORTED = {
    "channel_binding": Unsupported("PGCHANNELBINDING", ("disable", "prefer")),
    "gssdelegation": Unsupported("PGGSSDELEGATION", ("0",)),
    "gssencmode": Unsupported("PGGSSENCMODE", ("disable", "prefer")),
    "hostaddr": Unsupported("PGHOSTADDR"),
    "keepalives": Unsupported(harmless=("0",)),
    "keepalives_count": Unsupported(),
    "keepalives_idle": Unsupported(),
    "keepalives_interval": Unsupported(),
    "load_balance_hosts": Unsupported("PGLOADBALANCEHOSTS", ("disable",)),
    "max_protocol_version": Unsupported("PGMAXPROTOCOLVERSION", ("3.0", "3.2", "latest")),
    "min_protocol_version": Unsupported("PGMINPROTOCOLVERSION", ("3.0",)),
    "require_auth": Unsupported("PGREQUIREAUTH"),
    "requirepeer": Unsupported("PGREQUIREPEER"),
    "requiressl": Unsupported("PGREQUIRESSL", ("0",)),
    "sslcertmode": Unsupported("PGSSLCERTMODE", ("allow",)),
    "sslcompression": Unsupported("PGSSLCOMPRESSION", ("0",)),
    "sslcrldir": Unsupported("PGSSLCRLDIR"),
    "sslkeylogfile": Unsupported(),
    "sslsni": Unsupported("PGSSLSNI", ("1",)),
}
# asyncpg can use the system's certificates only with its own default for everything else.
UNSUPPORTED_WITH_SYSTEM_ROOTS = {
    "sslmode": Unsupported("PGSSLMODE", ("verify-full",)),
    "sslcert": Unsupported("PGSSLCERT"),
    "sslcrl": Unsupported("PGSSLCRL"),
    "ssl_min_protocol_version": Unsupported("PGSSLMINPROTOCOLVERSION", ("TLSv1.2",)),
    "ssl_max_protocol_version": Unsupported("PGSSLMAXPROTOCOLVERSION"),
}


def driver_arguments(url: str) -> dict[str, Any]:
    """The keywords for `asyncpg.connect`. Raises CannotOpen, which never quotes a value."""
    base, _, query = url.partition("?")
    parameters = dict(parse_qsl(query))
    arguments: dict[str, Any] = {}
    _take_or_refuse(parameters, UNSUPPORTED, "")
    parameters.pop("fallback_application_name", None)  # Each connection has a name already.
    if options := os.environ.get("PGOPTIONS"):
        parameters.setdefault("options", options)
    if parameters.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _take_or_refuse(parameters, UNSUPPORTED_WITH_SYSTEM_ROOTS, " together with sslrootcert=system")
        arguments["ssl"] = True
    name, seconds = _take(parameters, "connect_timeout", "PGCONNECT_TIMEOUT")
    if seconds and not seconds.removeprefix("-").isdecimal():
        raise CannotOpen(f"PostgreSQL's {name} must be a whole number of seconds.")
    if seconds and int(seconds) > 0:
        arguments["timeout"] = int(seconds)
    return {"dsn": f"{base}?{urlencode(parameters)}", **arguments}


def _take(parameters: dict[str, str], name: str, variable: str) -> tuple[str, str | None]:
    """Removes a parameter. Returns the name that it was given under, and its value. The URL overrides a variable."""
    return (name, parameters.pop(name)) if name in parameters else (variable, os.environ.get(variable))


def _take_or_refuse(parameters: dict[str, str], unsupported: dict[str, Unsupported], when: str) -> None:
    for parameter, (variable, harmless) in unsupported.items():
        name, value = _take(parameters, parameter, variable)
        if value and value not in harmless:
            remedy = f"leave it out, or set it to {harmless[-1]}" if harmless else "leave it out"
            raise CannotOpen(f"minipoly's PostgreSQL driver cannot honour {name}{when}: {remedy}.")
