"""What msgspec writes for a move is what pydantic, which defines the messages and reads the state, would write."""

import random

import pytest
from pydantic import TypeAdapter

from minipoly_server.rooms import stored
from minipoly_server.rooms.deciding import decide
from minipoly_server.rooms.founding import new_game
from minipoly_server.rooms.match import Match
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.actions import Chat, Choose, Rematch, Resign
from minipoly_shared.errors import Refusal
from minipoly_shared.games import NewGame
from minipoly_shared.messages import Update

UPDATE = TypeAdapter(Update)
NOW = 1_800_000_000.1234


def whole_game(match):
    """Yields the events of each update. The players are computers who now and then pick any option at all."""
    chance = random.Random(1)
    for name in ['Zoë "🎲" \\', "小明", "Cy", "Di"][: len(match.terms.kinds)]:
        yield match.join(name, f"token of {name}", entropy="")
    yield match.act(0, Chat(text="</script> é"), NOW)
    while menu := match.game.menu:
        choice = decide(match.terms.code, match.game, "computer")
        option, args = (chance.choice(menu.options).id, None) if chance.random() < 0.3 else (choice.option, choice.args)
        try:
            action = Choose(menu=match.menu_id, option=option, args=args) if match.seq < 1500 else Resign()
            yield match.act(menu.seat, action, NOW)
        except Refusal:  # An option's default values may be wrong together.
            continue
    yield match.act(0, Rematch(), NOW)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_update_and_state_of_a_game_is_the_same_byte_for_byte(rules):
    request = NewGame(ruleset=rules.id, seats=["human"] * min(rules.max_players, 4), turn_seconds=60)
    match, states = Match(new_game(request, NOW)), stored.progress_adapter(rules.table_type)
    for events in whole_game(match):
        change = match.seal(events, NOW)
        dice = UPDATE.validate_json(change.update).dice
        assert change.update == UPDATE.dump_json(Update(seq=match.seq, events=events, state=match.state(), dice=dice))
        assert change.state == states.dump_json(states.validate_json(change.state))
    assert match.next_game
