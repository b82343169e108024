"""What holds in live games of `classic`, while all the seats use their controls in a random order."""

import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from minipoly_server.computers.registry import control_choice, has_a_say
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Auction, Title
from minipoly_server.rules.classic.titles import raisable
from minipoly_server.rules.controls import Hindrance, Move
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.registry import set_up
from minipoly_server.rules.view import view_of
from minipoly_shared.dice import Draws
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Choice, IntegerField
from tests.rules.position import NAMES
from tests.rules.random_play import (
    MAX_CHOICES_IN_A_TURN,
    Match,
    as_computer,
    assert_paid_for,
    assert_sound,
    at_random,
    by_default,
    seeded,
    standing,
)

STEPS = ("building", "sale", "mortgage", "lift", "undo")


class LiveMatch(Match):
    """`eagerness` is the chance that a step is a control. At 1, the menu is answered only when nobody has any left."""

    eagerness = 0.7

    def step(self):
        self.used = None
        if self.chance.random() < self.eagerness and (events := self.use_a_control()):
            turn = self.game.table.round, self.game.table.turn
            self.steps[turn] += 1
            assert self.steps[turn] < MAX_CHOICES_IN_A_TURN
            return events
        return super().step()

    def use_a_control(self):
        game, chance = self.game, self.chance
        for player in chance.sample(game.still_in(), len(game.still_in())):
            if has_a_say(game, player.seat) and chance.random() < 0.2:
                role = chance.choice(["computer", "expert", "autopilot"])
                if choice := control_choice(game, player.seat, role):
                    return game.use(player.seat, choice, self.dice)
            by_kind = {}
            for control in moves(game, player):
                by_kind.setdefault(control.id.partition(":")[0], []).append(control)
            for controls in chance.sample([*by_kind.values()], len(by_kind)):
                if events := self.attempt(player.seat, chance.choice(controls)):
                    return events
        return None

    def attempt(self, seat, control):
        """Only values that are wrong together may be refused, and then nothing changes."""
        args = {field.name: modest_value(field, self.chance) for field in control.fields if self.chance.random() < 0.5}
        before = self.stored()
        try:
            events = self.game.use(seat, Choice(control.id, args), self.dice)
        except Refusal as refusal:
            if not control.fields or refusal.code != ErrorCode.INVALID_REQUEST:
                raise
            assert self.stored() == before
            return None
        assert events
        self.used = seat, control
        return events


def moves(game, player):
    return [entry.control for entry in game.controls(player) if isinstance(entry, Move)]


def shown(game, player):
    return [entry.control if isinstance(entry, Move) else entry for entry in game.controls(player)]


def modest_value(field, chance):
    if isinstance(field, IntegerField):
        return min(field.max, max(field.min, field.default + chance.choice([-1, 1, 1, 30, 250])))
    return chance.sample([item.id for item in field.choices], chance.randint(0, min(2, len(field.choices))))


@st.composite
def live_matches(draw, rounds, most_players=8):
    """Some groups are owned from the start, and buildings or cash may be scarce. Some seats have only the menu."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    houses, hotels = chance.choice([(32, 12), (17, 3), (9, 12)])
    board = Classic.board_toml.replace("houses = 32\nhotels = 12", f"houses = {houses}\nhotels = {hotels}")
    settings = {"live": True, "round_limit": rounds, "starting_cash": chance.choice([100, 600, 2500])}
    settings |= {"even_building": chance.random() < 0.8, "salary": chance.choice([0, 200])}
    seats = chance.sample(range(len(NAMES)), chance.randint(2, most_players))
    game = Classic.seated(set_up(Classic, None, settings, board), {seat: NAMES[seat] for seat in seats})
    game.uses_controls = {seat for seat in seats if chance.random() < 0.7}.__contains__
    for group in chance.sample(game.layout.colour_groups, chance.randint(1, 6)):
        owner = chance.choice(seats)
        game.table.titles.update({position: Title(owner) for position in group})
    dice = FairDice(Draws(chance.randbytes(32)), "")
    game.start(dice)
    return LiveMatch(game, dice, chance, [as_computer, at_random, by_default]), Counter(house=houses, hotel=hotels)


def assert_deeds_accounted_for(before, events, after):
    """Follows each deed's owner and level through the events alone."""
    owners = {deed.position: deed.owner for deed in before.deeds}
    levels = Counter({deed.position: deed.level for deed in before.deeds})
    for event in events:
        kind, positions = event.get("reason", event["kind"]), event.get("positions", [event.get("position")])
        for index, position in enumerate(positions):
            if event["kind"] == "payment" and kind in ("purchase", "auction"):
                assert position not in owners
                owners[position] = event["payer"]
            elif kind == "transfer":
                assert owners[position] == event["partner"]
                owners[position] = event["seat"]
            elif kind == "repossession":
                del owners[position], levels[position]
            elif kind in ("building", "sale"):
                levels[position] = event["level"]
            elif event["kind"] == "undo":
                levels[position] = event["levels"][index]
    assert {deed.position: (deed.owner, deed.level) for deed in after.deeds} == {
        position: (owner, levels[position]) for position, owner in owners.items()
    }


def assert_buildings_are_legal(game, deeds, box):
    assert standing(deeds) <= box
    by_position = {deed.position: deed for deed in deeds}
    for deed in (deed for deed in deeds if deed.level):
        group = [by_position[position] for position in game.places[deed.position].group]
        assert all(other.owner == deed.owner and not other.mortgaged for other in group)
        assert not game.settings.even_building or deed.level - min(other.level for other in group) <= 1


def solvent_debts(game):
    """The debtors who could pay all that they owe, and all the debtors."""
    owed = Counter()
    for debt in game.table.debts:
        owed[debt.debtor] += debt.amount
    return {seat for seat, amount in owed.items() if raisable(game, game.table.players[seat]) >= amount}, set(owed)


@seeded(examples=20)
@given(live_matches(rounds=10))
def test_every_game_ends_and_every_dollar_deed_and_building_is_accounted_for(example):
    match, box = example
    before = match.view()
    while match.game.menu:
        events, after = match.step(), match.view()
        assert_sound(after)
        assert_paid_for(before, events, after)
        assert_deeds_accounted_for(before, events, after)
        assert_buildings_are_legal(match.game, after.deeds, box)
        if match.used and match.used[1].cost is not None and match.used[1].id != "bid":
            seat, control = match.used
            if not any(event["kind"] == "payment" and event["reason"] not in STEPS for event in events):
                assert before.player(seat).cash - after.player(seat).cash == control.cost
        before = after


@seeded(examples=30)
@given(live_matches(rounds=10))
def test_nobody_escapes_a_debt_or_an_auction(example):
    match, _ = example
    game = match.game
    while game.menu:
        could_pay, debts = solvent_debts(game)[0], [*game.table.debts]
        events = match.step()
        if isinstance(auction := game.table.interruption, Auction):
            assert not game.table.debts
            assert auction.leader is None or game.table.players[auction.leader].cash >= auction.bid
        if match.used:
            solvent, debtors = solvent_debts(game)
            assert could_pay & debtors <= solvent or any(event["kind"] == "move" for event in events)
            paid = [(each["payer"], each["payee"], each["amount"]) for each in events if each["kind"] == "payment"]
            for debt in debts:
                assert debt in game.table.debts or (debt.debtor, debt.creditor, debt.amount) in paid


@seeded(examples=10)
@given(live_matches(rounds=2, most_players=3))
def test_turns_end_even_if_everyone_uses_every_control_that_they_can(example):
    match, _ = example
    match.eagerness = 1
    while match.game.menu:
        match.step()
    assert match.game.table.result


@seeded(examples=10)
@given(live_matches(rounds=3, most_players=4))
def test_a_stored_game_has_the_same_state_and_controls(example):
    match, _ = example
    game = match.game
    for _ in match.menus():
        copy, stored = match.reloaded().game, match.stored()
        copy.uses_controls = game.uses_controls
        assert copy.table == game.table
        assert view_of(copy, ["human"] * len(NAMES)) == match.view()
        for player in game.still_in():
            entries = shown(game, player)
            assert shown(copy, copy.table.players[player.seat]) == entries
            ids = [each.id for each in entries if isinstance(each, Hindrance) or hasattr(each, "label")]
            assert len(set(ids)) == len(ids)
        assert match.stored() == stored
