"""Each translation has every message, with the parameters that the English has."""

import re

import pytest
from babel.messages.pofile import read_po

from minipoly_shared import languages
from tests.catalogue.extract import CATALOGUE

CODES = languages.codes()[1:]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def parameters(text):
    return set(re.findall(r"\{(\w*)\}", text))


def test_the_promised_languages_are_there():
    assert {"de", "es", "ru"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_no_message_is_missing_or_left_over(code):
    with CATALOGUE.open("rb") as file:
        wanted = {message.id for message in read_po(file) if message.id}
    done = {each.id for each in languages.messages_of(code) if each.id and all(forms(each.string)) and not each.fuzzy}
    assert (wanted - done, done - wanted) == (set(), set())


@pytest.mark.parametrize("code", CODES)
def test_each_form_has_the_parameters_of_the_english(code):
    catalogue, wrong = languages.messages_of(code), []
    for message in filter(lambda each: each.id, catalogue):
        english, translated = forms(message.id)[-1], forms(message.string)
        has_forms = len(translated) == (catalogue.num_plurals if message.pluralizable else 1)
        if not has_forms or any(parameters(each) != parameters(english) for each in translated):
            wrong.append(english)
    assert wrong == []
