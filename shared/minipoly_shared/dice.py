"""The dice formula, which the server draws by and any player can check."""

import hashlib
import hmac


def commitment(secret: bytes) -> str:
    """What the server publishes before anyone joins, so that it cannot change the secret later."""
    return hashlib.sha256(secret).hexdigest()


def draw(secret: bytes, entropy: str, number: int, sides: int) -> int:
    """A game's draw `number`, counted from 0: a value in 1..sides."""
    digest = hmac.digest(secret, f"{entropy}:{number}".encode(), "sha256")
    return int.from_bytes(digest, "big") % sides + 1
