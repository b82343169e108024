"""A pseudo-language: English with an accent on every letter, and a third longer.

A plain English word on a screen has then bypassed the catalogue.
"""

import re
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tests.catalogue.extract import CATALOGUE

CODE = "eo"  # It must be one that Babel and browsers know.
ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóþʠŕšťúʋŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŤÚṼŴẊÝŽ")


def pseudo(english):
    def word(found):
        return found[0] if found[0][0] in "{/" else found[0].translate(ACCENTED) + "ö" * (len(found[0]) // 3)

    return re.sub(r"\{\w+\}|/?[A-Za-z]+", word, english)


def translations(folder):
    """Writes its catalogue there, and returns the variable with which a server or a client finds it."""
    catalogue = Catalog(locale=CODE, fuzzy=False)
    with CATALOGUE.open("rb") as file:
        for message in filter(lambda each: each.id, read_po(file)):
            catalogue.add(message.id, tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id))
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue)
    return {"MINIPOLY_TRANSLATIONS": str(folder)}


def english_in(text, *allowed):
    """The plain words of three letters or more, apart from links, commands, codes in capitals and those allowed."""
    text = re.sub(r"https?://\S+|/\w+", "", text)
    return set(re.findall(r"(?<!\w)[A-Za-z][a-z]{2,}(?!\w)", text)) - {"minipoly", *allowed}
