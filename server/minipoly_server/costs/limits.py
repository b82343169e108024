"""How much one address may use. docs/host/server.md lists these for whoever runs a server."""

import math
from dataclasses import dataclass, fields
from typing import Any

MIB = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Rate:
    """Allows `burst` at once, and then one more every `seconds_each`."""

    burst: float
    seconds_each: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    # An address that is past one of these waits, so that a class or a bot is slowed and not stopped.
    cpu_microseconds: Rate = Rate(5_000, 1e-6)  # After 5 ms of work, it rests for as long as it works.
    stored_bytes: Rate = Rate(128 * MIB, 8 / MIB)
    requests_at_once: float = 4  # Fewer than the connections to PostgreSQL, which all addresses share.
    waiting_seconds: float = 5  # Once its requests wait for this long, new ones are refused.

    # Past one of these, it is refused.
    messages: Rate = Rate(200, 0.02)  # For a connection, or over REST an address. Accepted choices are free.
    other_updates: Rate = Rate(1_000, 0.05)  # Those that are not board moves: chat, joins and controls.
    review_seconds: Rate = Rate(120, 4)  # Of CPU, in the process that works out reviews.
    new_games: Rate = Rate(60, 10)
    refused_games: Rate = Rate(60, 2)
    new_clubs: Rate = Rate(10, 360)
    new_members: Rate = Rate(100, 30)
    wrong_codes: Rate = Rate(30, 2)
    connections_per_address: float = 512  # Of any kind.
    share_of_connections: float = 1 / 3  # For one address.
    connections: float = math.inf  # A server lowers this to the number of files that it may open.
    sockets_per_address: float = 256
    sockets_per_seat: float = 16
    spectators_per_game: float = 2_000
    sockets: float = 20_000
    awake_bytes: float = 6 * MIB  # Of the stored configs and boards of the games that it has woken.
    computer_games_per_address: float = 32
    computer_games: float = 256
    chat_lines_per_game: float = 2_000
    members_per_club: float = 500

    # Past one of these, the oldest makes way.
    unsent_bytes: float = 32 * MIB
    lingering_games: float = 64

    hello_seconds: float = 10
    linger_seconds: float = 30  # How long a REST request keeps its game awake.


def _lifted() -> Limits:
    lifted: dict[str, Any] = {
        field.name: Rate(math.inf, 1) if isinstance(field.default, Rate) else math.inf
        for field in fields(Limits)
        if field.name not in ("hello_seconds", "linger_seconds")
    }
    return Limits(**lifted)


NO_RATE_LIMITS = _lifted()
