"""Game codes to read out, and tokens to type. No two of their characters look alike."""

import re
import secrets
import unicodedata

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6
TOKEN_LENGTH = 24


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def new_token() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(TOKEN_LENGTH))


def normal_code(typed: str) -> str:
    """The code as the server knows it: case, width, spaces and dashes don't matter."""
    return re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", typed)).upper()


def is_code(code: str) -> bool:
    return len(code) == LENGTH and all(character in ALPHABET for character in code)
