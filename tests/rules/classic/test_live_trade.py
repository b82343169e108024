import pytest

from minipoly_server.rules.classic.standing_offers import MAX_SENT, MAX_STANDING
from tests.rules.classic.position import CARD, COPPER, JAIL, LAND_TAX, live

NOTHING = {"cash": 0, "positions": [], "cards": []}


def standing(game):
    return [offer.id for offer in game.state.offers]


def test_two_players_trade_while_a_third_has_the_menu():
    game = live([], [5], players=3)
    menu = game.menu
    game.use(2, "offer:1", take=["5"], give_cash=300)
    [offer] = game.state.offers
    assert (offer.proposer, offer.partner, offer.give, offer.take) == (
        2,
        1,
        NOTHING | {"cash": 300},
        NOTHING | {"positions": [5]},
    )
    assert {"accept:1", "decline:1", "counter:1"} < set(game.controls(1))
    assert [each for each in (*game.controls(0), *game.controls(2)) if each.endswith(":1")] == [
        "offer:1",
        "withdraw:1",
        "offer:1",
    ]
    game.use(1, "accept:1")
    assert (game.owners, game.cash, standing(game), game.menu) == ({5: 2}, [1500, 1800, 1200], [], menu)


@pytest.mark.parametrize(("seat", "control", "kind"), [(1, "decline:1", "decline"), (0, "withdraw:1", "withdraw")])
def test_an_offer_is_declined_or_withdrawn(seat, control, kind):
    game = live().use(0, "offer:1", give_cash=1).use(seat, control)
    assert ([event["offer"] for event in game.happened(kind)], standing(game), game.cash) == ([1], [], [1500, 1500])


def test_a_counter_offer_replaces_the_offer_and_says_what_changed():
    game = live([1], [5]).use(0, "offer:1", take=["5"], give_cash=200).use(1, "counter:1", take=["1"], take_cash=150)
    [counter] = game.state.offers
    assert (counter.id, counter.instead_of["take"]) == (2, NOTHING | {"cash": 200})
    terms = game.controls(0)["accept:2"].confirm
    assert "Changed: you no longer give $50." in terms
    assert f"Changed: you also give {game.game.places[1].name}" in terms


def test_nothing_is_sold_twice():
    game = live([5], players=3).use(0, "offer:1", give=["5"], take_cash=1).use(0, "offer:2", give=["5"], take_cash=2)
    game.use(2, "accept:2")
    assert ([event["offer"] for event in game.happened("lapse")], standing(game)) == ([1], [])
    assert game.refusal(1, "accept:1")


@pytest.mark.parametrize(
    ("terms", "then"),
    [
        ({"give": ["1"]}, lambda game: game.use(0, "build:3")),
        ({"give": ["1"]}, lambda game: game.use(0, "mortgage:1")),
        ({"give_cash": 1500}, lambda game: game.choose("pay_fine")),
        ({"give": ["chance:10"]}, lambda game: game.choose("use_card")),
        ({"give": ["1"]}, lambda game: game.resign(0)),
        ({"give": ["1"]}, lambda game: game.resign(1)),
    ],
    ids=["built on", "mortgaged", "cash spent", "card used", "proposer out", "partner out"],
)
def test_an_offer_lapses_when_it_is_no_longer_possible(terms, then):
    game = live(COPPER, players=3, jailed=[True], jail_cards={0: [CARD]}).use(0, "offer:1", **terms)
    assert (len(then(game).happened("lapse")), standing(game)) == (1, [])


def test_nobody_escapes_a_debt_by_an_earlier_offer():
    game = live([5, 15], cash=[0]).use(0, "offer:1", give=["5", "15"]).land(LAND_TAX)
    assert "would owe $200" in game.hindrances(1)["accept:1"]
    assert standing(game) == [1]


def test_a_trade_pays_a_debt_and_the_game_goes_on():
    game = live([1], cash=[0]).land(LAND_TAX).use(1, "offer:0", take=["1"], give_cash=250).use(0, "accept:1")
    assert (game.cash, game.asked[0]) == ([50, 1250], 1)


def test_nobody_escapes_an_auction_by_an_earlier_offer():
    game = live(players=3).use(1, "offer:2", give_cash=1000).land(39).choose("pass").use(1, "bid", amount=600)
    assert game.hindrances(2)["accept:1"] == "Bo must keep $600 for the bid."
    assert "accept:1" in game.use(0, "bid").controls(2)


def test_a_trade_between_others_cannot_stop_the_table_with_a_debt():
    game = live([], [5], [15], players=3, mortgaged=[5], cash=[1500, 1500, 0])
    assert game.refusal(1, "offer:2", give=["5"]) == "Cy would lack the cash for $10 of interest."


def test_a_form_stays_the_same_while_cash_changes_and_too_much_is_refused():
    game = live()
    form = game.controls(1)["offer:0"]
    assert game.land(LAND_TAX).controls(1)["offer:0"] == form
    assert "Ada has only $1300." in game.refusal(1, "offer:0", take_cash=1301)


def test_one_player_may_send_only_so_many():
    game = live()
    for amount in range(1, MAX_STANDING + 1):
        game.use(1, "offer:0", give_cash=amount)
    assert "offer:0" in game.hindrances(1)
    for number in range(1, MAX_SENT + 1):
        game.use(1, f"withdraw:{number}")
        if number + MAX_STANDING <= MAX_SENT:
            game.use(1, "offer:0", give_cash=10 + number)
    assert "offer:0" in game.hindrances(1)
    assert "offer:0" in game.land(JAIL).controls(1)


def test_a_seat_without_controls_gets_its_offers_as_menus_before_it_rolls():
    game = live(by_menu=[1]).use(0, "offer:1", give_cash=1).use(0, "offer:1", give_cash=2)
    assert game.menu.seat == 0
    assert (game.land(JAIL).asked, game.menu.facts["offer"]) == ((1, ["accept", "decline", "counter"]), 1)
    assert game.choose("decline").menu.facts["offer"] == 2
    assert (game.choose("accept").cash, game.menu.kind) == ([1498, 1502], "roll")


def test_an_offer_never_takes_the_place_of_a_roll_that_stands():
    game = live(by_menu=[0]).use(1, "offer:0", give_cash=1)
    assert game.menu.kind == "roll"
    assert game.land(JAIL).land(JAIL).menu.kind == "offer"
    assert game.use(1, "withdraw:1").menu.kind == "roll"


def test_a_debtors_offer_reaches_a_seat_without_controls_at_once():
    game = live([1], cash=[0], by_menu=[1]).land(LAND_TAX).use(0, "offer:1", give=["1"], take_cash=200)
    assert game.menu.seat == 1
    assert game.choose("accept").cash == [0, 1300]


@pytest.mark.parametrize(("by_menu", "asked"), [([0], (0, "roll")), ([0, 1], (1, "offer"))])
def test_a_seat_without_controls_proposes_through_the_menu(by_menu, asked):
    game = live(by_menu=by_menu).choose("trade").choose("offer:1", give_cash=5)
    assert ((game.menu.seat, game.menu.kind), standing(game)) == (asked, [1])
