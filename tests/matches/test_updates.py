"""The frozen forms that a move is written from say exactly what the wire models would."""

import json
import random

import pytest
from pydantic import TypeAdapter

from minipoly_server.matches.computer import decide
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.actions import Chat, Choose
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice
from minipoly_shared.messages import Update
from tests.matches.table import Table

UPDATE = TypeAdapter(Update)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_update_of_a_game_is_written_as_its_model_writes_it(ruleset):
    table, chance = Table(ruleset, ['Zoë "🎲" \\'], settings={"round_limit": 20}), random.Random(1)
    updates = [table.join("小明"), table.act(0, Chat(text="</script> é"))]
    while menu := table.menu:
        careless = Choice(chance.choice(menu.options).id) if chance.random() < 0.3 else None
        choice = careless or decide("", table.match.game, "computer")
        try:
            updates.append(table.act(menu.seat, Choose(menu=menu.id, option=choice.option, args=choice.args)))
        except Refusal:
            assert careless
    updates.append(table.use(0, "rematch"))
    for update in updates:
        assert json.loads(UPDATE.dump_json(UPDATE.validate_python(update))) == update


def test_what_games_share_cannot_be_changed():
    with pytest.raises(AttributeError, match="immutable"):
        Table().menu.options[0].label = "Win"
