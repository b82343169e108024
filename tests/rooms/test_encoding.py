"""What msgspec writes for a move is what pydantic, which defines the messages and reads the state, would write."""

import random
from dataclasses import fields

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
from minipoly_shared.menu import Menu, Option
from minipoly_shared.messages import Update
from minipoly_shared.state import State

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
        status_before = match.sealed_status
        change = match.seal(events, NOW)
        dice = None if change.status == status_before else match.describe(url="").dice
        assert change.update == UPDATE.dump_json(Update(seq=match.seq, events=events, state=match.state(), dice=dice))
        assert change.state == states.dump_json(states.validate_json(change.state))
    assert match.next_game


def test_no_field_has_been_added_that_the_encoder_does_not_spell_out():
    """The test above would miss a new one that is omitted while empty."""
    assert {kind: {field.name for field in fields(kind)} for kind in (Update, State, Menu, Option)} == {
        Update: {"type", "seq", "events", "state", "dice"},
        State: {"status", "round", "turn", "players", "deeds", "panel", "menu", "result", "next_game"},
        Menu: {"id", "seat", "prompt", "details", "default", "deadline", "options"},
        Option: {"id", "label", "group", "fields"},
    }
