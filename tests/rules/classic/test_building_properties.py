"""What holds of buildings at every point of random games, with any stock in the bank."""

import random
import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.dice import FairDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.dice import Draws
from minipoly_shared.menu import Choice
from tests.rules.position import NAMES
from tests.rules.random_play import (
    Match,
    as_computer,
    at_random,
    seeded,
    standing,
)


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
