import pytest

from tests.rules.classic.position import (
    BACK_THREE,
    CARD,
    CHANCE,
    CHEST,
    CHEST_COLLECT_200,
    COLLECT_10_EACH,
    COLLECT_50,
    COPPER,
    GO,
    HOTEL,
    JAIL,
    JAIL_FREE,
    NEXT_RAILROAD,
    NEXT_UTILITY,
    PAY_15,
    PAY_EACH_50,
    REPAIRS,
    SKY,
    TO_FIG,
    TO_GO,
    TO_JAIL,
    TO_NUTMEG,
    TO_UPLAND,
    TO_ZENITH,
    UTILITIES,
    built,
    classic,
)

# Each card that can end on a property: where it is drawn, where it leads, and the salary and rent on the way.
MOVES = [
    pytest.param(CHANCE, TO_UPLAND, 5, 200, 25, id="to a railroad, past Go"),
    pytest.param(CHANCE, TO_FIG, 11, 0, 10, id="to a near street"),
    pytest.param(36, TO_NUTMEG, 24, 200, 20, id="to a street, past Go"),
    pytest.param(CHANCE, TO_ZENITH, 39, 0, 50, id="to the last street"),
    pytest.param(CHANCE, NEXT_RAILROAD, 15, 0, 50, id="next railroad"),
    pytest.param(22, NEXT_RAILROAD + 1, 25, 0, 50, id="next railroad, second copy"),
    pytest.param(36, NEXT_RAILROAD, 5, 200, 50, id="next railroad, past Go"),
    pytest.param(22, NEXT_UTILITY, 28, 0, 110, id="next utility"),
    pytest.param(36, NEXT_UTILITY, 12, 200, 110, id="next utility, past Go"),
    pytest.param(22, BACK_THREE, 19, 0, 16, id="back three"),
]
every_move = pytest.mark.parametrize(("start", "card", "stop", "salary", "rent"), MOVES)


@every_move
def test_a_card_onto_a_free_property_offers_it(start, card, stop, salary, rent):
    game = classic().land(start, card)
    assert (game.positions[0], game.cash[0]) == (stop, 1500 + salary)
    assert game.choose("buy").owners == {stop: 0}


@every_move
def test_a_card_onto_an_owned_property_pays_its_rent(start, card, stop, salary, rent):
    fresh_roll = [5, 6] if card == NEXT_UTILITY else []
    assert classic([], [stop]).land(start, card, *fresh_roll).cash == [1500 + salary - rent, 1500 + rent]


@every_move
def test_a_card_onto_a_mortgaged_property_pays_nothing(start, card, stop, salary, rent):
    game = classic([], [stop], mortgaged=[stop]).land(start, card)
    assert (game.cash, game.menu.default) == ([1500 + salary, 1500], "end")


def test_the_fresh_roll_for_a_utility_is_no_double():
    assert classic([], UTILITIES).land(CHANCE, NEXT_UTILITY, 4, 4).asked == (0, ["end", "trade"])


@pytest.mark.parametrize("deck", [CHANCE, CHEST])
def test_advancing_to_go_pays_the_salary(deck):
    game = classic().land(deck, TO_GO)
    assert (game.positions[0], game.cash[0]) == (GO, 1700)


@pytest.mark.parametrize(("deck", "card"), [(36, TO_JAIL), (CHEST, 2)])
def test_a_card_to_jail_pays_no_salary_and_ends_the_turn(deck, card):
    game = classic().land(deck, card)
    assert (game.positions[0], game.jailed[0], game.cash[0], game.menu.seat) == (JAIL, True, 1500, 1)


def test_going_back_onto_a_tax_pays_it():
    game = classic().land(CHANCE, BACK_THREE)
    assert (game.cash[0], game.happened("move")[-1]["steps"]) == (1300, -3)


def test_going_back_onto_chest_draws_a_chest_card():
    game = classic().land(36, BACK_THREE, CHEST_COLLECT_200)
    assert (game.positions[0], game.cash[0]) == (33, 1700)


@pytest.mark.parametrize(
    ("deck", "first", "amounts"),
    [(CHANCE, 12, [50, 150, -15]), (CHEST, 4, [200, 100, 100, 100, 50, 25, 20, 10, -100, -50, -50])],
)
def test_money_cards_pay_or_cost_their_amounts(deck, first, amounts):
    assert [classic().land(deck, first + nth).cash[0] - 1500 for nth in range(len(amounts))] == amounts


def test_a_card_pays_each_player_still_in_in_seat_order():
    game = classic(players=4, turn=1).resign(2).land(CHANCE, PAY_EACH_50)
    assert [(each["payee"], each["amount"]) for each in game.happened("payment")] == [(0, 50), (3, 50)]


def test_a_card_collects_from_each_player():
    assert classic(players=3).land(CHEST, COLLECT_10_EACH).cash == [1520, 1490, 1490]


@pytest.mark.parametrize(("deck", "cost"), [(CHANCE, 4 * 25 + 100), (CHEST, 4 * 40 + 115)])
def test_repairs_are_charged_on_ones_own_houses_and_hotels(deck, cost):
    game = classic(COPPER, SKY, levels={1: 4, 3: HOTEL} | built(1, SKY)).land(deck, REPAIRS)
    assert game.cash == [1500 - cost, 1500]


def test_a_card_is_drawn_from_those_not_yet_drawn():
    game = classic().land(CHANCE, COLLECT_50).choose("end").land(CHANCE, COLLECT_50)
    assert (game.happened("card")[0]["sides"], game.cash) == (15, [1550, 1650])


def test_the_last_card_is_drawn_by_the_dice_too_and_then_the_deck_refills():
    game = classic(undrawn={"chance": [PAY_15 - 1]}).land(CHANCE, 1)
    assert (game.happened("card")[0]["sides"], game.cash[0]) == (1, 1485)
    assert game.choose("end").land(CHANCE, PAY_15).happened("card")[0]["sides"] == 16


def test_a_jail_card_is_out_of_its_deck_while_held():
    game = classic(undrawn={"chance": [JAIL_FREE - 1]}).land(CHANCE, 1)
    assert game.notes == [["1 jail card"], []]
    assert game.choose("end").land(CHANCE, TO_GO).happened("card")[0]["sides"] == 15


@pytest.mark.parametrize(("undrawn", "sides"), [([TO_GO - 1], 1), ([], 16)])
def test_a_used_jail_card_returns_only_at_the_next_refill(undrawn, sides):
    game = classic(jailed=[True], jail_cards={0: [CARD]}, undrawn={"chance": undrawn}).choose("use_card")
    assert game.land(CHANCE, 1).happened("card")[0]["sides"] == sides


def test_a_card_tells_its_story_and_what_it_does():
    [card] = classic().land(CHANCE, PAY_15).happened("card")
    assert card["text"] == "Chance: Your library books are late. Pay $15."
