"""The fourteen-square game, rule by rule."""

import pytest

from minipoly_server.rules.mini import Mini
from minipoly_server.rules.registry import set_up
from minipoly_shared.errors import Refusal
from tests.rules.position import Position

GO, DARWIN, CHANCE, JAIL, FREE_PARKING, CHEST, GO_TO_JAIL, MELBOURNE, SYDNEY = 0, 1, 2, 4, 7, 9, 11, 12, 13
PRICES = {1: 60, 3: 80, 5: 100, 6: 120, 8: 140, 10: 160, 12: 180, 13: 200}
NEXT_TURN = (1, ["roll"])


def mini(**position):
    return Position(Mini, **position)


def landing_on(position, card=None, **rest):
    """Ada has just stepped onto that square from the one before, and drawn that card."""
    return mini(positions=[(position - 1) % 14, GO], **rest).choose("roll", dice=[1, card] if card else [1])


class TestBoard:
    def test_both_start_on_go_with_500(self):
        game = mini()
        assert (game.cash, game.positions, game.state.deeds) == ([500, 500], [GO, GO], [])

    def test_the_ring_is_5_wide_and_4_high_and_runs_anticlockwise_from_the_bottom_left(self):
        drawn = Mini.board(set_up(Mini))
        at = {(square.row, square.column): f"{square.position} {square.name}" for square in drawn.squares}
        assert [[at.get((row, column)) for column in range(drawn.columns)] for row in range(drawn.rows)] == [
            ["11 Go to Jail", "10 Brisbane", "9 Chest", "8 Perth", "7 Free Parking"],
            ["12 Melbourne", None, None, None, "6 Adelaide"],
            ["13 Sydney", None, None, None, "5 Canberra"],
            ["0 Go", "1 Darwin", "2 Chance", "3 Hobart", "4 Jail"],
        ]

    def test_the_board_shows_the_prices(self):
        assert {square.position: square.price for square in Mini.board(set_up(Mini)).squares if square.price} == PRICES


class TestMoving:
    def test_landing_on_go_pays_the_salary_once(self):
        game = landing_on(GO)
        assert (game.cash, game.asked) == ([700, 500], NEXT_TURN)

    def test_passing_go_pays_first_so_the_salary_can_cover_the_rent(self):
        game = mini(positions=[SYDNEY, GO], cash=[0, 500], owners={DARWIN: 1}).choose("roll", dice=[2])
        assert (game.cash, game.outcome) == ([194, 506], None)

    @pytest.mark.parametrize("position", [JAIL, FREE_PARKING])
    def test_jail_and_free_parking_do_nothing(self, position):
        game = landing_on(position)
        assert ([event["kind"] for event in game.events], game.asked) == (["roll", "move"], NEXT_TURN)

    def test_go_to_jail_moves_there_without_salary_and_costs_50(self):
        game = landing_on(GO_TO_JAIL)
        assert (game.cash, game.positions) == ([450, 500], [JAIL, GO])
        assert [(move["to"], move["steps"]) for move in game.happened("move")] == [(GO_TO_JAIL, 1), (JAIL, 0)]

    def test_no_turn_is_ever_missed(self):
        game = landing_on(GO_TO_JAIL).choose("roll", dice=[4])
        assert (game.state.round, game.asked) == (2, (0, ["roll"]))
        assert not any(player.jailed for player in game.state.players)


class TestProperty:
    def test_the_menu_names_the_property_and_its_price(self):
        game = landing_on(SYDNEY)
        assert [option.label for option in game.menu.options] == ["Buy Sydney for $200", "Leave it with the bank"]
        assert (game.asked, game.menu.default) == ((0, ["buy", "pass"]), "pass")

    @pytest.mark.parametrize(("position", "price"), PRICES.items())
    def test_exactly_the_price_buys_it_and_play_goes_on(self, position, price):
        game = landing_on(position, cash=[price, 500]).choose("buy")
        assert (game.cash, game.worth, game.asked) == ([0, 500], [price, 500], NEXT_TURN)
        assert [(deed.position, deed.owner) for deed in game.state.deeds] == [(position, 0)]

    def test_a_property_that_is_passed_stays_for_sale(self):
        game = landing_on(DARWIN).choose("pass").choose("roll", dice=[1])
        assert (game.cash, game.asked) == ([500, 500], (1, ["buy", "pass"]))

    def test_a_dollar_short_gets_a_message_and_play_goes_on(self):
        game = landing_on(SYDNEY, cash=[199, 500])
        assert game.happened("cannot_afford")
        assert (game.cash, game.asked) == ([199, 500], NEXT_TURN)

    @pytest.mark.parametrize(("position", "price"), PRICES.items())
    def test_rent_is_a_tenth_of_the_price(self, position, price):
        game = landing_on(position, owners={position: 1})
        assert (game.cash, game.asked) == ([500 - price // 10, 500 + price // 10], NEXT_TURN)

    def test_rent_is_rounded_down(self):
        assert landing_on(DARWIN, owners={DARWIN: 1}, settings={"rent_percent": 13}).cash == [493, 507]

    def test_ones_own_property_does_nothing(self):
        game = landing_on(SYDNEY, owners={SYDNEY: 0})
        assert (game.cash, game.asked) == ([500, 500], NEXT_TURN)

    def test_a_property_is_never_sold_even_to_avoid_bankruptcy(self):
        game = landing_on(GO_TO_JAIL, owners={SYDNEY: 0}, cash=[49, 500])
        assert (game.outcome, len(game.state.deeds)) == (([1], "bankruptcy"), 1)


class TestCards:
    @pytest.mark.parametrize(
        ("square", "card", "ends_on", "change"),
        [
            pytest.param(CHANCE, 1, GO, 200, id="chance: advance to Go"),
            pytest.param(CHANCE, 3, JAIL, -50, id="chance: go to Jail"),
            pytest.param(CHANCE, 4, CHANCE, 50, id="chance: collect 50"),
            pytest.param(CHANCE, 5, CHANCE, -50, id="chance: pay 50"),
            pytest.param(CHANCE, 6, CHANCE, -100, id="chance: pay 100"),
            pytest.param(CHEST, 1, GO, 200, id="chest: advance to Go"),
            pytest.param(CHEST, 2, FREE_PARKING, 0, id="chest: go back 2"),
            pytest.param(CHEST, 3, CHEST, 100, id="chest: collect 100"),
            pytest.param(CHEST, 4, CHEST, 20, id="chest: collect 20"),
            pytest.param(CHEST, 5, CHEST, -50, id="chest: pay 50"),
            pytest.param(CHEST, 6, CHEST, -150, id="chest: pay 150"),
        ],
    )
    def test_a_draw_from_six_picks_the_card_without_a_menu(self, square, card, ends_on, change):
        game = landing_on(square, card)
        assert (game.positions[0], game.cash, game.asked) == (ends_on, [500 + change, 500], NEXT_TURN)
        assert [(event["sides"], event["dice"]) for event in game.happened("card")] == [(6, [card])]

    def test_advancing_to_an_unsold_sydney_offers_it_without_salary(self):
        game = landing_on(CHANCE, 2)
        assert (game.positions[0], game.cash, game.asked) == (SYDNEY, [500, 500], (0, ["buy", "pass"]))
        assert game.choose("buy").state.deeds[0].position == SYDNEY

    def test_advancing_to_the_opponents_sydney_pays_its_rent(self):
        assert landing_on(CHANCE, 2, owners={SYDNEY: 1}).cash == [480, 520]

    def test_advancing_to_ones_own_sydney_does_nothing(self):
        game = landing_on(CHANCE, 2, owners={SYDNEY: 0})
        assert (game.cash, game.asked) == ([500, 500], NEXT_TURN)

    def test_going_back_is_a_move_of_negative_steps(self):
        assert landing_on(CHEST, 2).happened("move")[-1]["steps"] == -2

    def test_passing_go_and_then_advancing_to_it_pays_twice(self):
        assert mini(positions=[SYDNEY, GO]).choose("roll", dice=[3, 1]).cash == [900, 500]


class TestEnding:
    def test_exactly_0_plays_on(self):
        assert landing_on(GO_TO_JAIL, cash=[50, 500]).asked == NEXT_TURN

    def test_less_than_0_loses_and_the_loser_keeps_the_balance(self):
        game = landing_on(CHEST, 6, cash=[149, 500])
        assert (game.cash, game.outcome) == ([-1, 500], ([1], "bankruptcy"))

    def test_rent_is_paid_in_full_even_by_a_bankrupt(self):
        assert landing_on(SYDNEY, owners={SYDNEY: 1}, cash=[5, 500]).cash == [-15, 520]

    def test_exactly_1000_plays_on(self):
        assert landing_on(GO, cash=[800, 500]).asked == NEXT_TURN

    def test_more_than_1000_wins(self):
        assert landing_on(CHEST, 4, cash=[981, 500]).outcome == ([0], "cash_target")

    def test_rent_can_win_it_for_the_owner(self):
        assert landing_on(SYDNEY, owners={SYDNEY: 1}, cash=[500, 981]).outcome == ([1], "cash_target")

    def test_a_payment_that_does_both_is_a_bankruptcy(self):
        assert landing_on(SYDNEY, owners={SYDNEY: 1}, cash=[0, 1000]).outcome == ([1], "bankruptcy")

    def test_the_salary_wins_at_once_on_the_new_square_and_no_card_is_drawn(self):
        game = mini(positions=[MELBOURNE, GO], cash=[801, 500]).choose("roll", dice=[4])
        assert (game.outcome, game.positions[0], game.cash) == (([0], "cash_target"), CHANCE, [1001, 500])

    def test_property_does_not_count_toward_the_limit(self):
        assert landing_on(GO, cash=[800, 500], owners={SYDNEY: 0}).outcome is None

    def test_a_player_who_resigns_gives_their_properties_to_the_bank(self):
        game = mini(owners={DARWIN: 0, SYDNEY: 1}).resign(1)
        assert [deed.position for deed in game.state.deeds] == [DARWIN]


class TestSettings:
    def test_the_original_settings_are_the_default(self):
        assert set_up(Mini).settings.model_dump() == {
            "starting_cash": 500,
            "salary": 200,
            "cash_limit": 1000,
            "rent_percent": 10,
            "round_limit": 1000,
        }

    def test_the_presets_in_the_order_of_the_menu(self):
        assert [(preset.id, preset.settings) for preset in Mini.presets] == [
            ("original", {}),
            ("landlord", {"rent_percent": 25, "cash_limit": 1500}),
        ]

    def test_landlord_charges_a_quarter_and_plays_on_past_1000(self):
        game = landing_on(SYDNEY, owners={SYDNEY: 1}, cash=[500, 1450], preset="landlord")
        assert (game.cash, game.outcome) == ([450, 1500], None)

    def test_a_game_may_start_exactly_at_the_limit(self):
        assert mini(settings={"starting_cash": 1000}).asked == (0, ["roll"])

    @pytest.mark.parametrize("settings", [{"cash_limit": 499}, {"rent_percent": -1}, {"rent_percent": 12.5}])
    def test_a_wrong_setting_is_refused_by_name(self, settings):
        with pytest.raises(Refusal, match=next(iter(settings))):
            set_up(Mini, None, settings)
