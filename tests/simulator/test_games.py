"""Simulated games: seats, seeds, bots and what is counted."""

from collections import Counter

import pytest

from minipoly_server.rules.registry import RULESETS
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.report import report
from minipoly_server.simulator.seats import SimulationError
from minipoly_server.simulator.tally import Tally
from tests.simulator import bots
from tests.simulator.plans import bot, plan, played


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_is_counted_once(ruleset):
    figures = report(terms := plan(ruleset=ruleset, round_limit=10), simulate(terms, 23, cores=1))
    assert figures.games == sum(figures.wins) + figures.ties == sum(figures.endings.values()) == 23
    assert sum(bar.games for bar in figures.rounds.histogram) == 23


def test_progress_hears_of_every_game_when_batches_are_uneven():
    heard = []
    assert simulate(plan(round_limit=1), 401, 1, heard.append).games == sum(heard) == 401


def test_a_seed_gives_the_same_tally_on_any_number_of_cores_even_with_a_random_bot():
    assert played("expert", bot("at_random"), cores=1) == played("expert", bot("at_random"), cores=3)


def test_in_a_live_game_turns_end_by_themselves_and_computers_build_through_their_controls():
    bots.seen.clear()
    tally = played("expert", "computer", bot("recording"), games=3, ruleset="classic", live=True, round_limit=40)
    kinds = {menu.kind for _, menu in bots.seen}
    assert (tally.games, "end" in kinds) == (3, False)
    assert played("computer", "expert", "computer", games=3, ruleset="classic", live=True).endings == {"bankruptcy": 3}


def test_another_seed_gives_other_games():
    assert played(seed=1) != played(seed=2)


def test_seats_rotate_between_games():
    bots.seen.clear()
    played(bot("recording"), "computer", "computer", ruleset="classic", games=4, round_limit=1)
    assert list(Counter(menu.seat for _, menu in bots.seen)) == [0, 2, 1]


def test_wins_go_to_the_entry_wherever_it_sat():
    assert played("computer", bot("recording"), games=100).sole_wins(1) > 85


def test_a_bot_plays_the_same_games_as_the_computer_that_it_imitates():
    assert played(bot("eager"), "computer") == played("computer", "computer")


def test_a_bot_sees_its_own_menu_with_a_fresh_id_in_the_state():
    bots.seen.clear()
    played(bot("recording"), "expert", games=1)
    ids = [menu.id for _, menu in bots.seen]
    assert len(set(ids)) == len(ids) > 1
    assert all(state.menu is menu and menu.id for state, menu in bots.seen)
    assert [player.kind for player in bots.seen[0][0].players] == ["human", "expert"]


def test_nothing_that_a_bot_does_to_its_view_changes_the_game():
    assert played(bot("meddling"), "computer") == played("computer", "computer")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_bot_shares_no_option_or_deed_with_the_rules(ruleset):
    assert played(bot("scribbling"), "computer", ruleset=ruleset, games=2, round_limit=10).games == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("raising", r"raised ZeroDivisionError: division by zero \(.*bots.py, line \d+\)"),
        ("exiting", "raised SystemExit"),
        ("off_the_menu", "The menu offers roll, but not 'fly'"),
        ("with_wrong_args", "args.speed"),
        ("silent", "returned None"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_game_and_the_cause(name, cause):
    with pytest.raises(SimulationError, match=f'{name} failed in game 1, round 1, at "Your turn": .*{cause}'):
        played("computer", bot(name))


def test_a_failure_on_another_core_is_reported_the_same():
    with pytest.raises(SimulationError, match=r"raising failed in game 1, .*ZeroDivisionError"):
        played("computer", bot("raising"), cores=2)


def test_a_process_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(SimulationError, match="died"):
        played("computer", bot("dying"), cores=2)


def test_a_bot_that_goes_in_circles_cannot_stall_a_game():
    assert played(bot("dithering"), "computer", ruleset="classic", preset="quick", games=2).games == 2


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("human", "must be computer, expert or module:function"),
        ("", "must be computer, expert or module:function"),
        ("nonesuch:play", "cannot import nonesuch: ModuleNotFoundError: No module named 'nonesuch'$"),
        ("bots/mine.py:play", "Name its module"),
        (bot("nonesuch"), "has no function nonesuch"),
        (bot("seen"), "has no function seen"),
        (bot("asynchronous"), "not async"),
    ],
)
def test_a_seat_that_names_no_player_is_explained(entry, cause):
    with pytest.raises(SimulationError, match=cause):
        played("computer", entry)


def test_a_card_that_moves_a_token_counts_as_a_visit_to_both_squares():
    visits = played(games=200).visits
    assert visits[4] > 1.5 * visits[11] > 0


def test_a_tie_is_split_among_those_who_tied():
    tally = Tally(winners=Counter({(0,): 5, (0, 1): 2, (0, 1, 2): 3}))
    assert (tally.ties, [tally.share(entry).share for entry in range(4)]) == (5, [0.7, 0.2, 0.1, 0])


@pytest.mark.parametrize(("won", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))])
def test_the_interval_is_wilsons_at_95_percent(won, games, interval):
    share = Tally(winners=Counter({(0,): won, (1,): games - won})).share(0)
    assert (share.low, share.high) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("lengths", "bars"),
    [
        ({30: 2}, [(30, 30, 2)]),
        ({2: 1, 4: 3}, [(2, 2, 1), (3, 3, 0), (4, 4, 3)]),
        (
            {100: 1, 101: 2, 1000: 4},
            [(1, 100, 1), (101, 200, 2), *((n + 1, n + 100, 0) for n in range(200, 900, 100)), (901, 1000, 4)],
        ),
    ],
)
def test_the_histogram_has_even_round_bars_without_gaps(lengths, bars):
    rounds = report(plan(), Tally(winners=Counter({(0,): 1}), lengths=Counter(lengths))).rounds
    assert [(bar.first, bar.last, bar.games) for bar in rounds.histogram] == bars
