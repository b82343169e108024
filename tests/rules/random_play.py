"""Whole games with random settings, seats and choices, for the property tests."""

import dataclasses
import random
from collections import Counter
from functools import cache

from hypothesis import HealthCheck, reject, seed, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.registry import set_up
from minipoly_server.rules.view import view_of
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Choice, IntegerField
from tests.rules.position import NAMES
from tests.support import effort

KINDS = ["human"] * len(NAMES)
MAX_CHOICES_IN_A_TURN = 2000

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
        return view_of(self.game, KINDS)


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


def standing(deeds):
    return sum((Counter(hotel=1) if deed.level == 5 else Counter(house=deed.level) for deed in deeds), Counter())
