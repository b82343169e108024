"""The dice formula, which the server draws by and any player can check."""

import hashlib
import hmac


def commitment(secret: bytes) -> str:
    """What the server publishes before anyone joins, so that it cannot change the secret later."""
    return hashlib.sha256(secret).hexdigest()


class Draws:
    """All the draws that a secret stands for. Keying the hash costs as much as a draw, so it is done once."""

    __slots__ = ("_keyed",)

    def __init__(self, secret: bytes) -> None:
        self._keyed = hmac.new(secret, digestmod="sha256")

    def draw(self, entropy: str, number: int, sides: int) -> int:
        """A game's draw `number`, counted from 0: a value in 1..sides."""
        mac = self._keyed.copy()
        mac.update(f"{entropy}:{number}".encode())
        return int.from_bytes(mac.digest(), "big") % sides + 1
