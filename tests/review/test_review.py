"""What a review says about a whole game."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from minipoly_server.review import reviewing
from minipoly_server.review.remarks import NOISE
from minipoly_server.review.story import Story
from minipoly_shared.state import Result
from tests.review.games import played
from tests.support.boards import marked_board

GAMES = {
    "ten": lambda: played("ten", "at_random", "expert", round_limit=30),
    "mini": lambda: played("mini", "eager", "computer"),
    "classic": lambda: played("classic", "hoarder", "computer", "expert", round_limit=40),
    "live": lambda: played("classic", "restless", "restless", "computer", live=True, round_limit=25),
    "own board": lambda: played("classic", "hoarder", "computer", board=marked_board(0), round_limit=15),
}


@pytest.fixture(scope="module", params=GAMES)
def reviewed(request):
    game = GAMES[request.param]()
    return game, game.review()


def test_every_round_has_chances_and_the_last_are_the_result(reviewed):
    game, review = reviewed
    winners = game.end.result.winners
    assert review.notice is None
    assert {each.round for each in review.chances} == set(range(1, game.end.round + 1))
    assert all(one.seq <= other.seq for one, other in pairwise(review.chances))
    assert all(sum(each.by_seat.values()) == pytest.approx(1, abs=0.001) for each in review.chances)
    assert [seat for seat, chance in review.chances[-1].by_seat.items() if chance] == winners


def test_luck_and_choices_add_up_to_each_players_swing(reviewed):
    _, review = reviewed
    first, last = review.chances[0].by_seat, review.chances[-1].by_seat
    for each in review.players:
        assert each.luck + each.choices == pytest.approx(last[each.seat] - first[each.seat], abs=0.001)


def test_the_moments_are_in_order_and_have_the_round_of_their_update(reviewed):
    game, review = reviewed
    assert 3 <= len(review.moments) <= 4
    assert all(one.seq < other.seq for one, other in pairwise(review.moments))
    for moment in review.moments:
        update = game.update(moment.seq)
        assert (moment.round, moment.text[:6]) == (update.state.round, "Player")
        assert abs(moment.after - moment.before) >= 0.01


def test_only_people_are_judged_and_only_beyond_the_noise(reviewed):
    game, review = reviewed
    for each in review.players:
        assert game.end.player(each.seat).is_person or not (each.best or each.worst)
        assert not each.best or each.best.worth >= NOISE
        assert not each.worst or (each.worst.worth <= -NOISE and "the same" not in each.worst.text)


def test_the_rents_are_those_of_the_record(reviewed):
    game, review = reviewed
    rents = [event for update in game.updates for event in update.events if event.get("reason") == "rent"]
    for each in review.players:
        assert each.rent_earned == sum(rent["amount"] for rent in rents if rent["payee"] == each.seat)
        assert each.rent_paid == sum(rent["amount"] for rent in rents if rent["payer"] == each.seat)
    by_deed = Counter()
    for rent in rents:
        by_deed[rent["payee"], rent["position"]] += rent["amount"]
    assert review.best_property.text.endswith(f" ${max(by_deed.values())} in rent.")


def test_a_chance_depends_on_nothing_that_came_later(reviewed):
    game, review = reviewed
    early = game.review(game.updates[: len(game.updates) // 2]).chances
    assert early == review.chances[: len(early)] != []


def test_a_computers_purchases_are_foreseen_so_they_count_with_the_roll():
    review = played("mini", "computer", "expert").review()
    assert [each.choices for each in review.players] == [0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_someone_who_buys_nothing_gets_no_praise_or_credit_for_it(seed):
    review = played("classic", "passive", "computer", seed=seed, auctions=False, round_limit=40).review()
    assert review.players[0].best is None
    assert review.players[0].choices < NOISE


OVERRATED = pytest.mark.xfail(
    raises=AssertionError, strict=True, reason="The chances overrate someone who never buys: see docs/play/review.md"
)


@pytest.mark.parametrize(
    ("seed", "round_limit"), [(0, 1000), pytest.param(2, 1000, marks=OVERRATED), pytest.param(0, 40, marks=OVERRATED)]
)
def test_someone_who_buys_nothing_is_told_what_the_expert_would_have_bought(seed, round_limit):
    game = played("classic", "passive", "computer", seed=seed, auctions=False, round_limit=round_limit)
    person = game.review().players[0]
    assert person.worst
    update = game.update(person.worst.seq)
    assert update.events[0]["option"] == "pass"
    assert person.worst.text.endswith("The expert would have bought it.")
    assert person.choices < -0.1


@pytest.mark.parametrize("live", [False, True])
def test_someone_who_never_builds_is_told_what_the_wait_cost(live):
    games = (played("classic", "hoarder", "computer", seed=seed, live=live, round_limit=40) for seed in range(20))
    worsts = (game.review().players[0].worst for game in games)
    assert any(worst and "without building" in worst.text for worst in worsts)


def test_the_best_trade_is_one_that_was_made():
    game = played("classic", "computer", "computer", "expert", round_limit=40)
    trade = game.review().best_trade
    assert "trade" in [event["kind"] for event in game.update(trade.seq).events]


def test_a_game_that_was_stopped_keeps_its_last_chances():
    game = played("mini", "computer", "computer")
    *before, last = game.updates[:20]
    stopped = replace(last.state, menu=None, turn=None, result=Result([], "stopped", "Stopped."))
    assert game.review([*before, replace(last, state=stopped)]).chances == game.review(before).chances


def test_the_middle_of_a_long_game_has_a_chance_a_round(monkeypatch):
    monkeypatch.setattr(reviewing, "CLOSELY_READ", 10)
    rounds = [each.round for each in played("ten", "eager", "computer", round_limit=30).review().chances]
    assert [rounds.count(number) for number in range(10, 20)] == [1] * 10


@pytest.mark.parametrize("trouble", ["too long", "cannot be worked out"])
def test_without_chances_it_says_so_and_has_all_the_figures(monkeypatch, trouble):
    game = played("mini", "eager", "computer")
    whole = game.review()
    if trouble == "too long":
        monkeypatch.setattr(reviewing, "MOST_CPU_SECONDS", -1)
    else:
        monkeypatch.setattr(Story, "read", None)
    review = game.review()
    assert trouble in review.notice
    assert (review.chances, review.moments, review.best_property) == ([], [], whole.best_property)
    assert [each.rent_paid for each in review.players] == [each.rent_paid for each in whole.players]
