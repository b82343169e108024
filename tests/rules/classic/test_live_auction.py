from tests.rules.classic.position import live


def auction(*owns, **table):
    return live(*owns, players=3, **table).land(39).choose("pass")


def test_everyone_bids_at_once_until_all_but_the_leader_have_dropped_out():
    game = auction().use(2, "bid", amount=100).use(1, "bid")
    assert game.menu.facts == {
        "position": 39,
        "price": 400,
        "bid": 110,
        "leader": 1,
        "least": 121,
        "bidders": [0, 1, 2],
    }
    assert game.use(2, "drop_out").menu.seat == 0
    game.use(0, "drop_out")
    assert (game.owners, game.cash, game.menu.seat) == ({39: 1}, [1500, 1390, 1500], 1)


def test_the_leader_and_those_who_dropped_out_can_neither_bid_nor_drop_out():
    game = auction().use(1, "bid").use(2, "drop_out")
    assert [set(game.hindrances(seat)) for seat in range(3)] == [set(), {"bid", "drop_out"}, {"bid", "drop_out"}]


def test_nobody_has_to_buy():
    game = auction().use(2, "drop_out").use(1, "drop_out").choose("pass")
    assert (game.owners, game.menu.kind) == ({}, "roll")


def test_a_bidder_who_could_mortgage_stays_in_and_one_who_could_not_is_out():
    game = auction([], [5], cash=[1500, 0, 50]).choose("bid_more", amount=50)
    assert game.asked == (1, ["pass", "mortgage:5"])
    game.choose("mortgage:5").use(1, "bid").choose("pass")
    assert (game.owners[39], game.cash[1]) == (1, 40)


def test_each_bid_starts_a_wait_after_which_anyone_may_close():
    game = auction()
    assert (game.game.wait(), "close_auction" in game.controls(0)) == (None, False)
    assert game.use(1, "bid").game.wait() != game.use(2, "bid").game.wait()
    assert game.use(0, "close_auction").owners == {39: 2}


def test_a_seat_without_controls_is_asked_after_every_bid_and_before_the_close():
    game = auction(by_menu=[2]).use(1, "bid")
    assert (game.menu.seat, "close_auction" in game.controls(1)) == (2, False)
    assert "close_auction" in game.choose("bid").controls(1)
    assert (game.use(1, "bid").menu.seat, "close_auction" in game.controls(1)) == (2, False)
    assert game.choose("pass").use(1, "close_auction").owners == {39: 1}
