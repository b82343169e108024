import pytest

from tests.rules.classic.position import (
    CARD,
    COPPER,
    GO,
    GO_TO_JAIL,
    JAIL,
    classic,
)


def in_jail(*owns, **table):
    return classic(*owns, positions=[JAIL], jailed=[True], **table)


def test_going_to_jail_ends_the_turn_without_salary_even_after_a_double():
    game = classic(positions=[28]).choose("roll", dice=[1, 1])
    assert (game.positions, game.jailed, game.cash) == ([JAIL, GO], [True, False], [1500, 1500])
    assert (game.menu.seat, game.state.turn) == (1, 1)


def test_the_default_in_jail_is_to_roll():
    game = in_jail(jail_cards={0: [CARD]})
    assert (game.options, game.menu.default) == (["roll", "pay_fine", "use_card", "trade"], "roll")
    assert game.notes[0] == ["3 tries left", "1 jail card"]


@pytest.mark.parametrize(("way", "cash", "notes"), [("pay_fine", 1450, ["1 jail card"]), ("use_card", 1500, [])])
def test_the_fine_or_a_card_is_followed_by_a_normal_turn(way, cash, notes):
    game = in_jail(jail_cards={0: [CARD]}).choose(way)
    assert (game.cash[0], game.jailed[0], game.notes[0]) == (cash, False, notes)
    assert game.choose("roll", dice=[5, 5]).asked == (0, ["roll", "trade"])


def test_the_fine_is_offered_only_to_someone_who_has_it():
    game = in_jail([1], cash=[49])
    assert "pay_fine" not in game.options
    assert "pay_fine" in game.choose("mortgage:1").options


def test_a_double_leaves_jail_with_no_extra_roll():
    game = in_jail().choose("roll", dice=[3, 3]).choose("buy")
    assert (game.positions[0], game.jailed[0], game.cash[0], game.menu.default) == (16, False, 1320, "end")


def test_two_failures_stay_and_the_third_pays_and_moves_by_that_roll():
    game = in_jail()
    for _ in range(2):
        game.choose("roll", dice=[1, 2])
        assert (game.positions[0], game.jailed[0], game.cash[0]) == (JAIL, True, 1500)
        game.choose("end").land(JAIL).choose("end")
    game.choose("roll", dice=[4, 6])
    assert (game.positions[0], game.jailed[0], game.cash[0], game.menu.default) == (20, False, 1450, "end")


def test_a_double_on_the_third_try_is_free():
    assert in_jail(jail_failures={0: 2}).choose("roll", dice=[5, 5]).cash == [1500, 1500]


def test_after_the_third_failure_the_move_waits_until_the_fine_is_raised():
    game = in_jail([5], [13], cash=[0], jail_failures={0: 2}).choose("roll", dice=[1, 2])
    assert (game.positions[0], game.options) == (JAIL, ["mortgage:5", "trade"])
    game.choose("mortgage:5")
    assert (game.positions[0], game.cash) == (13, [100 - 50 - 10, 1510])


def test_someone_who_cannot_raise_the_fine_is_bankrupt():
    game = in_jail(cash=[49], jail_failures={0: 2}).choose("roll", dice=[1, 2]).choose("bankrupt")
    assert game.outcome == ([1], "bankruptcy")


def test_each_stay_has_three_tries():
    game = in_jail(jail_failures={0: 2}).choose("pay_fine").land(GO_TO_JAIL)
    assert game.notes[0] == ["3 tries left"]


def test_the_jailed_may_build_and_trade():
    assert {"build:1", "trade"} <= set(in_jail(COPPER).options)


def test_someone_who_lands_on_the_jail_is_told_that_it_is_only_a_visit():
    game = classic().land(JAIL)
    assert (game.events[-1]["text"], game.jailed) == ("Ada is only visiting.", [False, False])
