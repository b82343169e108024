import pytest

from minipoly_client.core.settings import Setting, is_yes, settings_of, shown
from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api
from minipoly_client.text import amount
from minipoly_shared.i18n import Currency
from minipoly_shared.languages import load
from minipoly_shared.rendering import reader


async def test_every_setting_of_every_preset_reads_back_as_it_is_shown(server):
    for ruleset in await Api(server.url).rulesets():
        for preset in ruleset.presets:
            typed = {each.name: each.parse(shown(each.value)) for each in settings_of(ruleset, preset)}
            assert typed == server.create(ruleset.id, preset=preset.id)["settings"]


def test_an_amount_may_be_typed_as_dollars():
    assert Setting("cash", "Cash", "", "integer", 0).parse(" $1,500") == 1500


@pytest.mark.parametrize("typed", ["", "ten", "11", "1.5", "0.0005", "1 0"])
def test_a_wrong_value_is_told_what_would_do(typed):
    with pytest.raises(ClientError, match="Rounds must be a whole number from 1 to 10"):
        Setting("rounds", "Rounds", "", "integer", 5, minimum=1, maximum=10).parse(typed)


@pytest.mark.parametrize("language", ["en", "de", "es", "ru"])
@pytest.mark.parametrize(
    "currency", [Currency("$", False), Currency("kr", True), Currency("R$", False), Currency("Fr.", False)]
)
def test_an_amount_may_be_typed_as_it_is_shown(monkeypatch, language, currency):
    monkeypatch.setattr(reader, "language", load(language))
    monkeypatch.setattr(reader, "currency", currency)
    assert Setting("cash", "Cash", "", "integer", 0).parse(amount(1_500_000)) == 1_500_000


@pytest.mark.parametrize(("language", "yes", "no"), [("de", "Ja", "nein"), ("es", "si", "no"), ("ru", "да", "Нет")])
def test_yes_and_no_are_understood_in_the_readers_language_and_in_english(monkeypatch, language, yes, no):
    monkeypatch.setattr(reader, "language", load(language))
    auctions = Setting("auctions", "Auctions", "", "boolean", True)
    assert [auctions.parse(typed) for typed in (yes, "on", no, "off")] == [True, True, False, False]
    assert [is_yes(typed) for typed in (yes, yes[0], "yes", no, "")] == [True, True, True, False, False]
