"""What holds in every ruleset, at every point of whole games with random settings, seats and choices."""

import dataclasses
import random
import re
from collections import Counter
from functools import cache

import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Choice, IntegerField
from tests.rules.position import NAMES
from tests.support import effort

KINDS = ["human"] * len(NAMES)
MAX_CHOICES_IN_A_TURN = 2000

every_ruleset = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
adapter = cache(TypeAdapter)


def seeded(examples):
    count = effort.examples(examples, one_in=10)
    limits = settings(max_examples=count, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    return lambda test: seed(test.__name__)(limits(test))


# Ways to play. None but the computers makes sense, and that is their purpose.


def at_random(game, menu, chance):
    option = chance.choice(menu.options)
    return Choice(option.id, {field.name: any_value(field, chance) for field in option.fields if chance.random() < 0.7})


def stalling(game, menu, chance):
    """Takes the default, which moves the game on, only when no other option is as easy."""
    others = [option.id for option in menu.options if option.id != menu.default and not option.fields]
    return Choice(others[-1] if others else menu.default)


def by_default(game, menu, chance):
    return Choice(menu.default)


def as_computer(game, menu, chance):
    return strategy(game.id, "computer")(game, menu)


def on_autopilot(game, menu, chance):
    return strategy(game.id, "autopilot")(game, menu)


def any_value(field, chance):
    if isinstance(field, IntegerField):
        return chance.choice([field.min, field.max, chance.randint(field.min, field.max)])
    return chance.sample([item.id for item in field.choices], chance.randint(0, len(field.choices)))


@dataclasses.dataclass
class Match:
    """A game in progress, in which each choice is made in one of the `ways`."""

    game: object
    dice: FairDice
    chance: random.Random
    ways: list
    steps: Counter = dataclasses.field(default_factory=Counter)

    def menus(self):
        """Plays to the end, pausing at each menu."""
        while menu := self.game.menu:
            yield menu
            self.step()

    def step(self):
        """Makes one choice or, now and then, has someone resign. Returns the events."""
        table = self.game.table
        self.steps[table.round, table.turn] += 1
        assert self.steps[table.round, table.turn] < MAX_CHOICES_IN_A_TURN
        if self.chance.random() < 0.002:
            return self.game.resign(self.chance.choice(self.game.still_in()).seat, self.dice)
        return self.play(self.game.menu)

    def play(self, menu):
        way = self.chance.choice(self.ways)
        choice, before = way(self.game, menu, self.chance), self.stored()
        try:
            return self.game.choose(choice, self.dice)
        except Refusal as refusal:  # Only values that are wrong together may be refused.
            wrong_together = way is at_random and menu.option(choice.option).fields
            if not wrong_together or refusal.code != ErrorCode.INVALID_REQUEST:
                raise
        assert self.stored() == before
        return self.game.choose(Choice(menu.default), self.dice)

    def stored(self):
        return adapter(self.game.table_type).dump_json(self.game.table), self.dice.drawn

    def reloaded(self):
        """The same match after a restart of the server."""
        table, drawn = self.stored()
        game = type(self.game)(self.game.setup, adapter(self.game.table_type).validate_json(table))
        return Match(game, FairDice(self.dice.draws, "", drawn), self.chance, self.ways)

    def view(self):
        return self.game.view(KINDS)


def values_of(schema):
    """Values for one setting. Amounts stay small, where cash runs short and the hard rules come into play."""
    if "anyOf" in schema:
        return st.one_of([values_of(each) for each in schema["anyOf"]])
    if schema["type"] == "array":
        return st.tuples(*map(values_of, schema["prefixItems"])).map(sorted)
    if schema["type"] == "integer":
        return st.integers(schema["minimum"], min(schema["maximum"], 1200))
    return {"boolean": st.booleans(), "null": st.none()}[schema["type"]]


@st.composite
def matches(draw, rules, rounds):
    """Computers may play the first rounds, so that the rest has buildings and debts in it."""
    schemas = rules.settings_type.model_json_schema()["properties"]
    overrides = draw(st.fixed_dictionaries({}, optional={name: values_of(each) for name, each in schemas.items()}))
    head_start = draw(st.sampled_from([0, 15, 30]))
    overrides["round_limit"] = head_start + draw(st.sampled_from([rounds, rounds, rounds // 3, 1]))
    try:
        setup = set_up(rules, draw(st.sampled_from([preset.id for preset in rules.presets])), overrides)
    except Refusal:
        reject()
    count = draw(st.integers(rules.min_players, rules.max_players))
    seats = draw(st.permutations(range(len(NAMES))))[:count] if rules.max_players > 2 else range(count)
    ways = [at_random, as_computer, on_autopilot, stalling, by_default]
    chance = random.Random(draw(st.integers(0, 2**32)))
    game, dice = rules.seated(setup, {seat: NAMES[seat] for seat in seats}), FairDice(Draws(chance.randbytes(32)), "")
    game.start(dice)
    while game.menu and game.table.round <= head_start:
        game.choose(as_computer(game, game.menu, chance), dice)
    return Match(game, dice, chance, draw(st.lists(st.sampled_from(ways), min_size=1, max_size=4)))


def assert_paid_for(before, events, after):
    cash = Counter({player.seat: player.cash for player in before.players})
    for payment in (event for event in events if event["kind"] == "payment"):
        assert payment["amount"] > 0
        assert payment["payer"] != payment["payee"]
        cash[payment["payer"]] -= payment["amount"]
        cash[payment["payee"]] += payment["amount"]
    assert [cash[player.seat] for player in after.players] == [player.cash for player in after.players]


def assert_sound(state):
    still_in = [player.seat for player in state.players if not player.out]
    assert all(player.cash >= 0 for player in state.players if not player.out)
    if state.result:
        assert (state.status, state.menu, state.turn) == ("finished", None, None)
        assert state.result.winners
        assert set(state.result.winners) <= set(still_in)
        return
    ids = [option.id for option in state.menu.options]
    assert len(still_in) > 1
    assert state.menu.seat in still_in
    assert len(set(ids)) == len(ids)
    assert not state.menu.option(state.menu.default).fields
    assert all(deed.owner in still_in for deed in state.deeds)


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


def as_builder(game, menu, chance):
    """Mostly builds, and sometimes sells, so that the bank runs short and hotels rise and fall."""
    action = "build" if chance.random() < 0.8 else "sell"
    return Choice(chance.choice([each.id for each in menu.options if each.id.startswith(action)] or [menu.default]))


@st.composite
def building_matches(draw):
    """Games of `classic` with any stock of buildings, in which the colour groups are owned from the start."""
    houses, hotels = draw(st.sampled_from([(32, 12), (32, 2), (17, 3), (12, 1), (9, 12), (3, 0)]))
    board = Classic.board_toml.replace("houses = 32\nhotels = 12", f"houses = {houses}\nhotels = {hotels}")
    cash, even = draw(st.sampled_from([1500, 6000])), draw(st.booleans())
    setup = set_up(Classic, None, {"starting_cash": cash, "even_building": even, "round_limit": 12}, board)
    game = Classic.seated(setup, dict(enumerate(NAMES[: draw(st.integers(2, len(NAMES)))])))
    chance = random.Random(draw(st.integers(0, 2**32)))
    for group in chance.sample(game.layout.colour_groups, draw(st.integers(1, 8))):
        owner = chance.choice(game.still_in()).seat
        game.table.titles.update({position: Title(owner) for position in group})
    dice = FairDice(Draws(chance.randbytes(32)), "")
    game.start(dice)
    return Match(game, dice, chance, [*[as_builder] * 4, as_computer, at_random]), Counter(house=houses, hotel=hotels)


def standing(deeds):
    return sum((Counter(hotel=1) if deed.level == 5 else Counter(house=deed.level) for deed in deeds), Counter())


def keep_the_books(bank, before, events, places):
    """Counts buildings in and out of the bank by what players were told. The rules work their stock out otherwise."""
    for event in events:
        if event["kind"] == "repossession":
            bank.update(standing(deed for deed in before.deeds if deed.owner == event["seat"]))
        elif event.get("reason") in ("building", "sale"):
            if group := re.search(r"the buildings of the (\w+) group", event["text"]):
                bank.update(standing(deed for deed in before.deeds if places[deed.position].group_name == group[1]))
            else:
                taken = {"hotel": 1, "house": -4} if "a hotel" in event["text"] else {"house": 1}
                (bank.subtract if event["reason"] == "building" else bank.update)(taken)


@seeded(examples=60)
@given(building_matches())
def test_buildings_in_play_and_the_banks_stock_stay_constant(example):
    match, box = example
    bank, before = box.copy(), match.view()
    while match.game.menu:
        events, after = match.step(), match.view()
        keep_the_books(bank, before, events, match.game.places)
        assert min(bank.values()) >= 0
        assert bank + standing(after.deeds) == box
        assert (after.panel["Houses left"], after.panel["Hotels left"]) == (str(bank["house"]), str(bank["hotel"]))
        before = after


@seeded(examples=40)
@given(building_matches())
def test_buildings_stand_evenly_on_whole_unmortgaged_groups(example):
    match, _ = example
    game = match.game
    for _ in match.menus():
        deeds = {deed.position: deed for deed in game.deeds()}
        for deed in (deed for deed in deeds.values() if deed.level):
            group = [deeds[position] for position in game.places[deed.position].group]
            assert all(other.owner == deed.owner and not other.mortgaged for other in group)
            assert not game.settings.even_building or deed.level - min(other.level for other in group) <= 1
