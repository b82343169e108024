"""Game codes to read out, and tokens to type. No two of their characters look alike."""

import re
import secrets
import unicodedata

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6
TOKEN_LENGTH = 24
CLUB_CODE_LENGTH = 26  # 128 random bits.


def new_code() -> str:
    return _random(LENGTH)


def new_token() -> str:
    return _random(TOKEN_LENGTH)


def new_club_code() -> str:
    return _random(CLUB_CODE_LENGTH)


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def normal_code(typed: str) -> str:
    """The code as the server knows it: case, width, spaces and dashes don't matter."""
    return re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", typed)).upper()


def is_code(code: str) -> bool:
    return len(code) == LENGTH and all(character in ALPHABET for character in code)


def is_club_code(code: str) -> bool:
    return len(code) == CLUB_CODE_LENGTH and all(character in ALPHABET for character in code)
