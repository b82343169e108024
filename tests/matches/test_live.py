"""A live game of `classic` with its clock: menu ids, deadlines, countdowns, and controls that arrive late."""

import pytest

from minipoly_server.matches.match import FULL_TIME_MENUS
from minipoly_server.rules.classic import auction
from minipoly_server.rules.classic.table import Title
from minipoly_shared.actions import Choose, UseControl
from minipoly_shared.events import make_event
from minipoly_shared.i18n import Text
from tests.matches.table import Table
from tests.rules.classic.position import AMBER, RUBY


def classic(*owns, live=True, people=3, seats=None, by_menu=(), **request):
    seats = seats or ["human"] * people
    names = ["Ada", "Bo", "Cy"][: seats.count("human")]
    table = Table("classic", names, seats=seats, settings={"live": live}, **request)

    def deal(game):
        game.table.titles |= {position: Title(seat) for seat, positions in enumerate(owns) for position in positions}

    for seat, occupant in table.match.progress.occupants.items():
        occupant.uses_controls = seats[seat] == "human" and seat not in by_menu
    return arrange(table, deal)


def arrange(table, change):
    """Changes the position in an update of its own, which brings a new menu."""

    def move(match):
        match.game.make_move(lambda game, player, args: change(game), match.game.player, {})
        match.game._menu = None
        match.close_menu()
        return [make_event("arranged", Text("Arranged."), {})]

    table.play(move)
    return table


def at_auction(**request):
    return arrange(classic(**request), lambda game: auction.begin(game, game.places[39]))


def choose(table, option, **args):
    return table.act(table.menu.seat, Choose(menu=table.menu.id, option=option, args=args))


def test_a_menu_keeps_its_id_exactly_while_its_options_stay_and_no_control_renews_its_deadline():
    table = classic([5], AMBER)
    first = table.menu
    table.now += 10
    table.use(1, "build:16")
    offer = table.use(1, "offer:0", args={"take": ["5"], "give_cash": 1})["events"][0]["offer"]
    table.use(2, "resign")
    assert (table.menu.id, table.menu.deadline) == (first.id, first.deadline)
    update = table.use(0, f"accept:{offer}")
    assert (table.match.menu_seq, table.menu.deadline) == (update["seq"], first.deadline)
    assert table.refusal(0, Choose(menu=first.id, option="roll")) == "stale_menu"


@pytest.mark.parametrize("live", [False, True])
def test_an_undo_is_a_new_update_that_draws_no_dice_while_the_clock_runs_on(live):
    table = classic(AMBER, live=live)
    built = choose(table, "build:16")
    table.now += 10
    undone = table.use(0, "undo", seq=built["seq"])
    assert (undone["seq"], undone["state"]["players"][0]["cash"]) == (built["seq"] + 1, 1500)
    assert table.menu.deadline == built["state"]["menu"]["deadline"]
    assert table.match.progress.drawn == 0


def test_an_undo_that_was_meant_for_an_earlier_step_is_refused():
    table = classic(AMBER)
    seen = table.use(0, "build:16")["seq"]
    table.use(0, "build:18")
    assert table.refusal(0, UseControl(id="undo", seq=seen)) == "not_now"


def test_a_missing_control_has_its_reason_beforehand_and_when_it_is_sent():
    table = classic(AMBER)
    table.use(0, "build:16")
    assert table.refusal(0, UseControl(id="build:16")) == "not_now"
    reasons = {each.id: each.reason for each in table.message(0).unavailable}
    assert reasons["build:16"] == table.reason
    assert [*reasons] == ["build:16", "mortgage:16", "mortgage:18", "mortgage:19"]


def test_a_trade_has_the_full_time_however_many_menus_came_before():
    table = classic(AMBER, live=False)
    for position in (AMBER * 4)[:FULL_TIME_MENUS]:
        choose(table, f"build:{position}")
    assert table.menu.deadline == table.now + 15
    choose(table, "trade")
    assert table.menu.deadline == table.now + 60


def test_others_bids_do_not_renew_the_deadline_of_the_one_who_is_asked():
    table = at_auction()
    first = table.menu
    for seat in (1, 2):
        table.now += 1
        table.use(seat, "bid")
    assert (table.menu.seat, table.menu.deadline) == (0, first.deadline)
    assert table.menu.id != first.id


def test_each_bid_starts_a_countdown_after_which_anyone_may_close_the_auction():
    table = at_auction()
    assert table.use(1, "bid")["state"]["countdown"] == {"kind": "auction", "ends": table.now + 8, "seconds": 8}
    table.now += 7
    table.use(2, "bid")
    table.now += 7
    assert table.refusal(0, UseControl(id="close_auction")) == "not_now"
    table.now += 1
    state = table.use(1, "close_auction")["state"]
    assert ([deed["owner"] for deed in state["deeds"]], "countdown" in state) == ([2], False)
    assert table.menu.deadline == table.now + 60


@pytest.mark.parametrize(("seconds", "closes"), [(0, False), (300, True), (301, False)])
def test_only_a_clock_of_five_minutes_or_less_has_a_countdown(seconds, closes):
    table = at_auction(turn_seconds=seconds)
    assert ("countdown" in table.use(1, "bid")["state"]) == closes
    table.now += 100
    assert ("close_auction" in table.controls(1)) == closes


def test_a_pause_stops_the_countdown():
    table = at_auction()
    table.use(1, "bid")
    assert "countdown" not in table.use(0, "pause")["state"]
    table.now += 100
    assert "close_auction" not in table.controls(1)
    assert table.use(0, "resume")["state"]["countdown"]["ends"] == table.now + 8


def test_a_seat_that_has_never_had_controls_is_asked_before_the_auction_closes():
    table = at_auction(by_menu=[2])
    table.use(1, "bid")
    table.now += 20
    assert (table.menu.seat, "close_auction" in table.controls(1)) == (2, False)
    choose(table, "pass")
    assert "close_auction" in table.controls(1)


def test_a_bid_is_refused_after_another_and_dropping_out_only_in_another_auction():
    table = at_auction()
    seen = table.match.seq
    table.use(1, "bid", seq=seen)
    assert table.refusal(2, UseControl(id="bid", seq=seen)) == "not_now"
    table.use(2, "drop_out", seq=seen)
    table.use(0, "drop_out", seq=seen)
    arrange(table, lambda game: auction.begin(game, game.places[37]))
    assert table.refusal(2, UseControl(id="drop_out", seq=seen)) == "not_now"


@pytest.mark.parametrize(("owns", "seconds"), [([], 3.2), (RUBY[:2], 8)])
def test_a_person_who_has_bought_gets_a_moment_before_a_computer_rolls(owns, seconds):
    def land(game):
        game.player.position, game.table.phase = RUBY[2], "buy"

    table = arrange(classic(owns, seats=["human", "computer"]), land)
    assert choose(table, "buy")["state"]["countdown"] == {"kind": "moment", "ends": 1000 + seconds, "seconds": seconds}
    assert [table.match.gives_a_moment(1000 + each) for each in (seconds - 0.1, seconds)] == [True, False]
    table.now += 2
    assert table.use(0, f"mortgage:{RUBY[2]}")["state"]["countdown"]["ends"] == 1002 + 3.2
