"""Every address's account on one server, and the caps on connections."""

import ipaddress
import logging
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from minipoly_server.costs.account import Account, Connection
from minipoly_server.costs.allowance import Allowance, too_many
from minipoly_server.costs.limits import Limits, Rate
from minipoly_server.costs.policy import Policy
from minipoly_shared.errors import Refusal
from minipoly_shared.i18n import Text, msg

MOST_ADDRESSES = 10_000  # Beyond this, the one that was seen longest ago is forgotten.
REMEMBER_SECONDS = 3600  # Every allowance is full again by then.
LONGEST_ADDRESS = 64  # A trusted proxy may give any text as the address.

log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.policy = Policy()
        self.connections = 0
        self._sockets = 0
        self._accounts: WeakValueDictionary[str, Account] = WeakValueDictionary()  # Those in use, and those below.
        self._last_seen: OrderedDict[Account, float] = OrderedDict()
        self._log_lines = Allowance(Rate(1, 60))

    def account(self, host: str) -> Account:
        address = address_group(host)
        account = self._accounts.get(address)
        if account is None:
            account = self._accounts[address] = Account(address, self.limits, self.policy)
        self._last_seen[account] = time.monotonic()
        self._last_seen.move_to_end(account)
        if len(self._last_seen) > MOST_ADDRESSES:
            self._last_seen.popitem(last=False)
        return account

    def forget_idle_addresses(self) -> None:
        while self._last_seen and next(iter(self._last_seen.values())) < time.monotonic() - REMEMBER_SECONDS:
            self._last_seen.popitem(last=False)

    def follow(self, policy: Policy) -> None:
        """Drops the connections of an address that is now blocked. Its clients are told why when they reconnect."""
        if policy == self.policy:
            return
        self.policy = policy
        for account in list(self._accounts.values()):
            account.follow(policy)
            if account.is_blocked:
                for connection in list(account.connections):
                    connection.drop()

    def check_connections(self, account: Account | None) -> None:
        """Refuses a new connection that is past a cap. One from a trusted proxy has no account yet."""
        limits = self.limits
        most = min(limits.connections_per_address, limits.share_of_connections * limits.connections)
        if account and len(account.connections) >= most:
            raise self._too_many(msg("connections from your address"))
        if self.connections > limits.connections:
            raise self._too_many(msg("connections to this server"))

    @contextmanager
    def forwarded(self, account: Account, connection: Connection) -> Iterator[None]:
        """Counts a trusted proxy's connection as the visitor's, for one request or socket."""
        self.check_connections(account)
        account.connections.add(connection)
        try:
            yield
        finally:
            account.connections.discard(connection)

    @contextmanager
    def socket(self, account: Account) -> Iterator[None]:
        if self._sockets >= self.limits.sockets:
            raise self._too_many(msg("connections to this server"))
        if account.sockets >= self.limits.sockets_per_address:
            raise self._too_many(msg("connections from your address"))
        account.sockets += 1
        self._sockets += 1
        try:
            yield
        finally:
            account.sockets -= 1
            self._sockets -= 1

    def _too_many(self, what: Text) -> Refusal:
        refusal = too_many(what)
        if not self._log_lines.seconds_until_next():
            self._log_lines.charge(1)
            log.warning("refusing connections, with %d open: %s", self.connections, refusal)
        return refusal


def address_group(host: str) -> str:
    """What counts as one address. An IPv6 user holds a whole /64."""
    if ":" not in host:
        return host[:LONGEST_ADDRESS]
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:LONGEST_ADDRESS]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
