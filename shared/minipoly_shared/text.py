"""What people type: what is allowed in a name or a chat line, and when two names look the same."""

import unicodedata
from functools import lru_cache
from typing import Annotated

import regex
from pydantic import AfterValidator, Field

from minipoly_shared.i18n import Text, msg, seat_name

MAX_NAME = 24
MAX_CHAT = 500
MAX_MARKS = 16  # Code points in one visible character. The longest emoji has 10.

# Escapes, line breaks and whatever reorders the text around it.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u206a-\u206f\ufff9-\ufffb]")
# Keyboards and clipboards add these to right-to-left text unasked, so they are dropped, not refused.
_DIRECTION_MARKS = regex.compile(r"[\u061c\u200e\u200f]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Z}\u2800]")
_MARK = regex.compile(r"\p{M}")
_CHARACTER = regex.compile(r"\X")

# Cyrillic and Greek letters, and the Latin ones that they are drawn like; then Latin ones like each other.
_LOOK_ALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТУХԚԜаеѕіјорсухһԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧονɑɡ",
    "ABESIJKMHOPCTYXQWaesijopcyxhdqwABEZHIKMNOPTYXovag",
)
_STROKES_AND_RINGS = str.maketrans("I1|0", "lllO")
_WORDS_FOR_THE_BANK = ("the bank", "bank", "unsold")


class InvalidValue(ValueError):
    """A value is wrong, for the reason in `text`. A check of several fields gives the `field` that is to blame."""

    def __init__(self, text: Text, field: str = "") -> None:
        super().__init__(text.english)
        self.text, self.field = text, field


def printable(text: str) -> str:
    """Makes text from anywhere safe for one line of a terminal or a log."""
    return text if text.isprintable() else _UNSAFE.sub("\ufffd", text)


def checked_name(name: str) -> str:
    return checked(name, MAX_NAME, msg("A name can have up to {most} characters.", most=MAX_NAME))


def checked_chat(message: str) -> str:
    return checked(message, MAX_CHAT, msg("A message can have up to {most} characters.", most=MAX_CHAT))


def checked(text: str, longest: int, too_long: Text) -> str:
    """Returns the text with tabs as spaces and without the spaces around it, or raises InvalidValue."""
    if len(text) > max(4 * longest, 256):  # In code points, which bounds both the work below and the bytes.
        raise InvalidValue(too_long)
    text = _DIRECTION_MARKS.sub("", text).replace("\t", " ")
    if unsafe := _UNSAFE.search(text):
        found = f"U+{ord(unsafe[0]):04X}"
        raise InvalidValue(msg("This must be one line, without hidden characters (found {found}).", found=found))
    text = text.strip()
    if not _MARK.sub("", _INVISIBLE.sub("", text)):
        raise InvalidValue(msg("This cannot be blank."))
    characters = _CHARACTER.findall(text)
    if len(characters) > longest:
        raise InvalidValue(too_long)
    if any(len(character) > MAX_MARKS for character in characters):
        raise InvalidValue(msg("One of these characters has too many accents or marks."))
    return text


def look_alike(name: str, other: str) -> bool:
    """Whether two names are the same to the eye, case aside."""
    return any(one == two for one, two in zip(_likenesses(name), _likenesses(other), strict=True))


@lru_cache(maxsize=256)
def _likenesses(name: str) -> tuple[str, ...]:
    """The name with more and more look-alikes made the same. Cached, since a board compares each pair of its names."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    latin = plain.translate(_LOOK_ALIKES)
    return plain.casefold(), latin.casefold(), latin.translate(_STROKES_AND_RINGS).casefold()


@lru_cache(maxsize=16384)
def mention(seat: int, name: str) -> Text:
    """A player's name for a sentence. It is put in quotes if a reader could take it for the bank."""
    ambiguous = any(look_alike(name.strip('"'), word) for word in _WORDS_FOR_THE_BANK)
    return seat_name(seat, f'"{name}"' if ambiguous else name)


Name = Annotated[
    str,
    AfterValidator(checked_name),
    Field(description=f"1 to {MAX_NAME} visible characters, on one line", examples=["Ada"]),
]
ChatText = Annotated[
    str,
    AfterValidator(checked_chat),
    Field(description=f"1 to {MAX_CHAT} visible characters, on one line", examples=["Good luck!"]),
]
