"""What the operator has decided. It is kept in the database, so that every server follows it."""

import hmac
import ipaddress
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeAlias

Network: TypeAlias = ipaddress.IPv4Network | ipaddress.IPv6Network


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    chat: bool = True
    public_list: bool = True
    key_hash: str | None = None  # Of the key that creating a game takes, if it takes one.
    blocked: tuple[Network, ...] = ()

    def accepts_key(self, key: str) -> bool:
        return self.key_hash is None or hmac.compare_digest(self.key_hash, hash_key(key))

    def blocks(self, address: str) -> bool:
        if not self.blocked:
            return False
        try:
            network = ipaddress.ip_network(address)
        except ValueError:  # A trusted proxy may give any text as the address.
            return False
        return any(network.overlaps(blocked) for blocked in self.blocked)


def hash_key(key: str) -> str:
    return sha256(key.strip().encode(errors="replace")).hexdigest()
