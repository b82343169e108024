"""What a program can read without parsing prose, and what a client can draw without the English."""

import random
import re
from dataclasses import asdict

import pytest

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.frozen import mutable_copy
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.registry import RULESETS, describe, set_up
from minipoly_server.rules.ten import Ten
from minipoly_server.rules.view import view_of
from minipoly_shared.errors import Refusal
from minipoly_shared.i18n import Text
from minipoly_shared.menu import Choice
from minipoly_shared.rendering import say, spans
from tests.rules.classic.position import CARD, CHANCE, COPPER, INDIGO, REPAIRS, TO_FIG, built, classic
from tests.rules.position import NAMES, Position


def facts(event):
    return {name: value for name, value in event.items() if not name.startswith("text") and name != "kind"}


def test_a_buy_menu_has_its_square_and_price_in_every_ruleset():
    games = Position(Ten).choose("roll", [3]), Position(Mini).choose("roll", [3]), classic().land(3)
    for game, price in zip(games, (60, 80, 60), strict=True):
        buy = game.menu.option("buy")
        assert (game.menu.kind, game.menu.facts) == ("buy", {"position": 3, "price": price})
        assert (buy.position, buy.cost) == (3, price)
        assert game.menu.waiting.startswith("Ada is deciding whether to buy")


def test_an_auction_has_its_square_bid_and_leader():
    game = classic().land(39).choose("pass")
    assert game.menu.kind == "auction"
    assert game.menu.facts == {"position": 39, "price": 400, "bid": 0, "leader": None, "least": 10, "bidders": [0, 1]}
    game.choose("bid_more", amount=100)
    assert facts(game.happened("bid")[0]) == {"seat": 0, "position": 39, "amount": 100}
    assert game.menu.facts == {"position": 39, "price": 400, "bid": 100, "leader": 0, "least": 110, "bidders": [0, 1]}
    assert game.menu.option("bid").cost == 110


def test_an_offer_has_both_sides_as_its_proposer_sees_them():
    game = classic([1], [39], jail_cards={0: [CARD]}).choose("trade")
    assert [item.position for item in game.field("offer:1", "give").choices] == [1, None]
    game.choose("offer:1", give=["1", "chance:10"], give_cash=50, take=["39"])
    give, take = {"cash": 50, "positions": [1], "cards": ["chance:10"]}, {"cash": 0, "positions": [39], "cards": []}
    assert (game.menu.kind, game.menu.facts) == ("offer", {"proposer": 0, "give": give, "take": take})
    assert facts(game.happened("offer")[0]) == {"seat": 0, "partner": 1, "give": give, "take": take}
    assert facts(game.choose("accept").happened("trade")[0]) == {"seat": 1, "partner": 0, "give": take, "take": give}


def test_a_debt_has_its_amount_and_creditor_and_raising_cash_has_a_negative_cost():
    big = classic([1], [39], cash=[30]).land(39)
    assert (big.menu.kind, big.menu.facts) == ("debt", {"amount": 50, "creditor": 1})
    assert (big.menu.option("mortgage:1").position, big.menu.option("mortgage:1").cost) == (1, -30)
    assert [event["position"] for event in big.choose("mortgage:1").happened("payment")] == [1, 39]
    small = Position(Ten, cash=[0], ownership=201).choose("roll", [3])
    assert (small.menu.kind, small.menu.facts, small.menu.options[0].cost) == (
        "debt",
        {"amount": 12, "creditor": 1},
        -10,
    )


def test_a_building_says_where_it_is_and_what_level_it_leaves():
    game = classic(COPPER, levels=built(1, COPPER))
    assert (game.menu.option("build:1").cost, game.menu.option("sell:3").cost) == (50, -25)
    [payment] = game.choose("build:1").happened("payment")
    assert (payment["reason"], payment["position"], payment["level"]) == ("building", 1, 2)


@pytest.mark.parametrize(
    ("card", "figures"),
    [
        (TO_FIG, {"effect": "advance_to", "position": 11}),
        (REPAIRS, {"effect": "repairs", "per_house": 25, "per_hotel": 100}),
    ],
)
def test_a_card_has_its_figures(card, figures):
    [drawn] = classic().land(CHANCE, card).happened("card")
    assert facts(drawn) == {"seat": 0, "deck": "chance", **figures, "sides": 16, "dice": [card]}


def test_a_square_has_its_group_rents_and_house_cost():
    big, small = (rules.board(set_up(rules)).squares for rules in (RULESETS["classic"], Ten))
    assert (big[39].group, big[39].rents, big[39].house_cost) == ("Indigo", [50, 200, 600, 1400, 1700, 2000], 200)
    assert (big[39].house_refund, big[5].house_refund) == (100, None)
    assert (big[5].group, big[5].rents, big[5].house_cost) == ("railroad", [25, 50, 100, 200], None)
    assert (small[3].rents, small[3].house_cost) == ([12, 25], 50)


def test_those_who_are_out_are_placed_by_how_long_they_lasted():
    game = classic(players=8)
    for seat in (3, 7, 0, 5, 1, 6, 4):
        game.resign(seat)
    assert game.state.result.places == [[2], [4], [6], [1], [5], [0], [7], [3]]


def test_at_the_round_limit_places_go_by_worth_and_a_tie_shares_one():
    game = classic(players=5, settings={"round_limit": 1}, cash=[100, 900, 100, 900], turn=3, phase="end")
    game.resign(4).choose("end")
    assert game.state.result.places == [[1, 3], [0, 2], [4]]


@pytest.mark.parametrize("name", ["the bank", '"the bank"', "The Bank", "thе bаnk"])
def test_a_player_is_told_apart_from_the_bank(name):
    game = classic([], INDIGO[:1])
    game.game.table.players[1].name = name
    assert game.land(37).events[-1]["text"] == f'Ada pays "{name}" $35 for rent at Velvet Mall.'


def everything_shown(ruleset, seed):
    """As JSON, all that a game between careless computers sends."""
    rules, chance, dice = RULESETS[ruleset], random.Random(seed), SeededDice(seed)
    setup = set_up(rules, None, {"round_limit": 25} | ({"free_parking_pot": True} if ruleset == "classic" else {}))
    game = rules.seated(setup, dict(enumerate(NAMES[: min(rules.max_players, 4)])))
    yield from [asdict(describe(rules)), asdict(rules.board(setup)), game.start(dice)]
    while menu := game.menu:
        careless = Choice(chance.choice(menu.options).id) if chance.random() < 0.2 else None
        try:
            yield game.choose(careless or strategy(ruleset, "computer")(game, menu), dice)
        except Refusal:
            continue
        yield asdict(mutable_copy(view_of(game, ["human"] * 4)))


def texts_in(shown):
    """Every string in some JSON, as a Text with its twin if it has one."""
    if isinstance(shown, list | tuple):
        for each in shown:
            yield from texts_in(each)
    elif isinstance(shown, dict):
        for name, value in shown.items():
            twin = shown.get(f"{name}_i18n")
            if isinstance(value, str):
                yield name, Text(value, twin)
            elif twin:
                pairs = (value.values(), twin.values()) if isinstance(value, dict) else (value, twin)
                yield from ((name, Text(*pair)) for pair in zip(*pairs, strict=True))
            elif not name.endswith("_i18n"):
                yield from texts_in([{name: each} for each in value] if isinstance(value, list) else value)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_text_is_drawn_from_its_data_as_its_english_reads_with_money_and_names_as_parameters(ruleset):
    shown = [each for seed in range(2) for each in everything_shown(ruleset, seed)]
    texts = {repr(text): text for name, text in texts_in(shown) if name != "name"}.values()
    assert len(texts) > 100
    for text in texts:
        assert text.i18n is None or say(Text("unreadable", text.i18n)) == text.english
        words = "".join(span.text for span in spans(text) if span.kind in ("words", "literal"))
        assert not re.search(rf"\$|\b({'|'.join(NAMES)})\b", words)
