"""What holds in every ruleset, at every point of whole games with random settings, seats and choices."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minipoly_server.rules.registry import RULESETS
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Choice
from tests.rules.random_play import as_computer, assert_paid_for, assert_sound, matches, on_autopilot, seeded

every_ruleset = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


@every_ruleset
@seeded(examples=100)
@given(data=st.data())
def test_every_game_ends_with_a_result_and_its_events_account_for_every_dollar_move_and_draw(rules, data):
    match = data.draw(matches(rules, rounds=24))
    before, drawn = match.view(), match.dice.drawn
    while match.game.menu:
        events, after = match.step(), match.view()
        assert_sound(after)
        assert_paid_for(before, events, after)
        moved = {event["seat"]: event["to"] for event in events if event["kind"] == "move"}
        assert [each.position for each in after.players] == [moved.get(p.seat, p.position) for p in before.players]
        assert sum(len(event.get("dice", ())) for event in events) == match.dice.drawn - drawn
        assert all(event["text"] for event in events)
        before, drawn = after, match.dice.drawn
    assert before.result.reason in ("bankruptcy", "cash_target", "round_limit", "resigned")
    assert before.round <= match.game.settings.round_limit


@every_ruleset
@seeded(examples=60)
@given(data=st.data())
def test_every_option_without_fields_is_accepted_and_so_is_the_autopilots_choice(rules, data):
    match = data.draw(matches(rules, rounds=9))
    for menu in match.menus():
        plain = [Choice(option.id) for option in menu.options if not option.fields]
        for choice in [*plain, on_autopilot(match.game, menu, None)]:
            branch = match.reloaded()
            branch.game.choose(choice, branch.dice)
            assert branch.game.menu or branch.game.table.result


@every_ruleset
@seeded(examples=60)
@given(data=st.data())
def test_anything_else_is_refused_and_changes_nothing(rules, data):
    match = data.draw(matches(rules, rounds=9))
    seen = {"", "ROLL", "sell:99", "sell:", "bankrupt"}
    for menu in match.menus():
        seen |= {option.id for option in menu.options}
        wrong = [(Choice(each), ErrorCode.UNKNOWN_OPTION) for each in sorted(seen) if not menu.option(each)]
        wrong = match.chance.sample(wrong, 3)
        wrong.append((Choice(menu.default, {"extra": 1}), ErrorCode.INVALID_REQUEST))
        for option in menu.options:
            for field in option.fields:
                bad = [field.min - 1, field.max + 1, True, "1"] if field.type == "integer" else [["none"], "1", [[]]]
                wrong.append((Choice(option.id, {field.name: match.chance.choice(bad)}), ErrorCode.INVALID_REQUEST))
        before = match.stored()
        for choice, code in wrong:
            with pytest.raises(Refusal) as refused:
                match.game.choose(choice, match.dice)
            assert refused.value.code == code
        assert match.stored() == before


@every_ruleset
@seeded(examples=60)
@given(data=st.data())
def test_anyone_can_resign_at_any_point(rules, data):
    match = data.draw(matches(rules, rounds=12))
    for menu in match.menus():
        before = match.view()
        for seat in {menu.seat, match.chance.choice(match.game.still_in()).seat}:
            branch = match.reloaded()
            events, after = branch.game.resign(seat, branch.dice), branch.view()
            assert (after.player(seat).out, after.player(seat).worth) == (True, 0)
            assert_sound(after)
            assert_paid_for(before, events, after)


@every_ruleset
@seeded(examples=60)
@given(data=st.data())
def test_a_game_that_is_stored_and_loaded_at_any_point_goes_on_the_same(rules, data):
    match = data.draw(matches(rules, rounds=15))
    for menu in match.menus():
        copy, original = match.reloaded(), match.stored()
        assert copy.game.table == match.game.table
        assert copy.view() == match.view()
        assert as_computer(copy.game, copy.game.menu, None) == as_computer(match.game, menu, None)
        assert match.stored() == original, "neither looking nor thinking changes a game"
    assert match.reloaded().view() == match.view()
