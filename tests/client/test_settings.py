import pytest

from minipoly_client.core.settings import Setting, settings_of, shown
from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api


async def test_every_setting_of_every_preset_reads_back_as_it_is_shown(server):
    for ruleset in await Api(server.url).rulesets():
        for preset in ruleset.presets:
            typed = {each.name: each.parse(shown(each.value)) for each in settings_of(ruleset, preset)}
            assert typed == server.create(ruleset.id, preset=preset.id)["settings"]


def test_an_amount_may_be_typed_as_dollars():
    assert Setting("cash", "Cash", "", "integer", 0).parse(" $1,500") == 1500


@pytest.mark.parametrize("typed", ["", "ten", "11", "1.5"])
def test_a_wrong_value_is_told_what_would_do(typed):
    with pytest.raises(ClientError, match="Rounds must be a whole number from 1 to 10"):
        Setting("rounds", "Rounds", "", "integer", 5, minimum=1, maximum=10).parse(typed)
