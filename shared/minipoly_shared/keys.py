"""The key that a server's operator may require for creating games."""

KEY_HEADER = "X-Minipoly-Key"
SHORTEST_KEY, LONGEST_KEY = 8, 200


def is_key(text: str) -> bool:
    """Whether the text could be one. It must be able to travel in a header."""
    return SHORTEST_KEY <= len(text) <= LONGEST_KEY and text.isascii() and text.isprintable()
