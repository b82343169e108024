import gettext

import pytest

from minipoly_shared import rendering
from minipoly_shared.i18n import Text, listed, money, msg, plural, seat_name
from minipoly_shared.languages import Language, closest, load
from minipoly_shared.rendering import Span, isolated, say, spans, tr
from tests.support.paths import vectors

VECTORS = vectors("messages")


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["about"])
def test_text_is_drawn_as_the_shared_vectors_say(vector):
    expected = [Span(isolated(text), kind, *ref) for kind, text, *ref in vector["spans"]]
    assert spans(Text(vector["english"], vector["i18n"])) == expected


@pytest.mark.parametrize("name", ["علي", "יוסי 2!"])
def test_a_right_to_left_name_is_isolated_from_the_amount_beside_it(name):
    text = msg("Ada pays {payee} {amount}.", payee=seat_name(1, name), amount=money(50))
    assert say(text) == f"Ada pays \u2068{name}\u2069 $50."
    assert text.english == f"Ada pays {name} $50."  # A released client would show the marks as damage.


@pytest.mark.parametrize(("names", "english"), [("", ""), ("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C")])
def test_a_list_reads_as_prose(names, english):
    assert listed(names).english == say(listed(names)) == english


def test_a_name_is_never_read_as_a_placeholder():
    text = msg("{player} pays {amount}", player="{amount}", amount=money(5))
    assert text.english == say(text) == "{amount} pays $5"


def test_messages_are_looked_up_in_the_catalogue_and_peoples_text_is_not(monkeypatch):
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return {"Roll": "ROLL", "{player} says {what}": "{what}, SAYS {player}"}[message]

        def ngettext(self, one, many, count):
            return "SEATS: {count}"

    monkeypatch.setattr(rendering.reader, "language", Language("xx", Shouting()))
    assert tr("{player} says {what}", player="Roll", what=msg("Roll")) == "ROLL, SAYS Roll"
    assert say(Text("Roll")) == "ROLL"
    assert say(plural("{count} seat", "{count} seats", count=2)) == "SEATS: 2"


LANGUAGES = vectors("languages")


@pytest.mark.parametrize("vector", LANGUAGES, ids=lambda vector: vector["text"])
def test_plurals_numbers_and_money_follow_the_language(vector):
    rendering.reader.language = load(vector["language"])
    text = Text("", vector["i18n"])
    assert (say(text), say(text, brief=True)) == (vector["text"], vector["brief"])


@pytest.mark.parametrize(
    ("wanted", "code"), [(["de_AT.UTF-8"], "de"), (["es-419"], "es"), (["fr", "RU"], "ru"), (["C", "fr"], None)]
)
def test_the_closest_language_is_picked(wanted, code):
    assert closest(wanted) == code
