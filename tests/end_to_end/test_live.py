"""A live game of `classic` in plain mode."""

import json

import pytest

from tests.end_to_end.test_controls import seated
from tests.support.live import deeds_of, live_auction, live_game, use


@pytest.mark.parametrize("terminal", [True, False])
def test_a_game_is_live_unless_a_script_made_it(server, minipoly, tmp_path, terminal):
    ada = minipoly("--server", server.url, terminal=terminal)
    lines = ["1", "2", "3", "1", "0", "Ada", "Bo"]
    ada.expect("Exit")
    ada.answer(*lines) if terminal else ada.type(*lines)
    ada.expect("Roll the dice")
    [saved] = json.loads((tmp_path / "home" / "seats.json").read_text(encoding="utf-8"))["games"]
    assert server.snapshot(saved["code"])["game"]["settings"]["live"] == terminal


def test_an_offer_is_made_and_accepted_by_name_and_summed_up_first(server, minipoly):
    code, tokens = live_game(server)
    street = min(deeds_of(server, code, 1))
    bo, cy = (seated(minipoly, server, code, token, terminal=True) for token in tokens[1:])
    bo.expect("Waiting for Ada")
    bo.type("/trade cy")
    bo.answer("1", "", "", "70")
    bo.expect(r"You get: \$70.\nCy would have the whole")
    bo.answer("no")
    bo.type("/offer cy")
    bo.answer("", "", "", "", "yes")
    cy.expect("Type /accept: Accept the offer from Bo")
    cy.type("/accept").answer("yes")
    cy.expect("accepts")
    assert street in deeds_of(server, code, 2)


def test_the_time_limit_is_told_beside_the_round(server, minipoly):
    code, tokens = live_game(server, minutes=30)
    seated(minipoly, server, code, tokens[1], terminal=True).expect("Round 1   last round in ")


def test_the_round_limit_and_what_a_side_can_pay_are_told(server, minipoly):
    code, tokens = live_game(server, settings={"round_limit": 7, "starting_cash": 800})
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Round 1 of 7")
    bo.expect("Waiting for Ada")
    bo.type("/trade cy").answer("1")
    bo.expect(r"Cash that you give \(0 to 800\)")


def test_a_bare_command_lists_what_it_may_mean_or_says_why_there_is_nothing(server, minipoly):
    code, tokens = live_game(server, settings={"starting_cash": 30})
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Round 1   Houses")
    bo.expect("Waiting for Ada")
    bo.type("/build").expect(r"\$50")
    bo.type("/mortgage").expect(r"3\. Mortgage")
    bo.answer("3")
    bo.expect("Type /undo")
    assert [*deeds_of(server, code, 1).values()] == [0, 0, "mortgaged"]


def test_part_of_a_label_picks_one_step_and_narrows_a_list(server, minipoly):
    code, tokens = live_game(server)
    street = max(deeds_of(server, code, 1))
    name = server.snapshot(code)["board"]["squares"][street]["name"]
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Waiting for Ada")
    bo.type("/build hotel").expect(r"\n1\. A hotel.*\n2\. A hotel.*\n3\. A hotel.*\nChoose 1-3")
    bo.type(f"/mortgage {name.lower()} for").expect("Type /undo")
    assert [*deeds_of(server, code, 1).values()] == [0, 0, "mortgaged"]


def test_a_name_that_fits_no_offer_does_not_answer_another(server, minipoly):
    code, tokens = live_game(server)
    use(server, code, tokens[2], "offer:1", give_cash=70)
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Type /decline")
    bo.type("/decline Ada").expect("There is no /decline Ada now")
    bo.type("/decline Cy").expect("Bo declines")


def test_an_offer_rings_the_bell_out_of_turn(server, minipoly):
    code, tokens = live_game(server)
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Waiting for Ada")
    use(server, code, tokens[2], "offer:1", give_cash=70)
    bo.expect("\a")


def test_a_long_list_of_one_kind_is_not_folded_behind_a_letter(server, minipoly):
    code, tokens = live_game(server, settings={"starting_cash": 5000})
    for seat in (0, 2):
        use(server, code, tokens[seat], "offer:1", give=[*map(str, deeds_of(server, code, seat))])
        use(server, code, tokens[1], f"accept:{server.snapshot(code)['state']['offers'][0]['id']}")
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Waiting for Ada")
    bo.type("/mortgage").expect(r"9\. Mortgage")


def test_a_plan_gives_its_total_before_it_is_sent(server, minipoly):
    code, tokens = live_game(server)
    bo = seated(minipoly, server, code, tokens[1], terminal=True)
    bo.expect("Waiting for Ada")
    bo.type("/plan").answer("5", "2", "", "3")
    bo.expect(r"That costs \$300, and leaves you \$1200.")
    bo.answer("yes")
    bo.expect("Type /undo")
    assert [*deeds_of(server, code, 1).values()] == [5, 2, "mortgaged"]


def test_a_bid_is_made_out_of_turn_and_its_countdown_is_told(server, minipoly):
    code, tokens = live_auction(server, turn_seconds=300)
    seat = (server.snapshot(code)["state"]["menu"]["seat"] + 2) % 3
    bidder = seated(minipoly, server, code, tokens[seat], terminal=True)
    bidder.expect("Type /bid")
    bidder.type("/bid 60").expect(r"bids \$60(.|\n)*closes in")
    use(server, code, tokens[seat - 1], "drop_out")
    use(server, code, tokens[seat - 2], "drop_out")
    bidder.expect("at auction")


def test_bankruptcy_is_asked_about_first(server, minipoly):
    dear = "".join(f'[[squares]]\nname = "Tax {n}"\nkind = "tax"\namount = 9000\n' for n in range(13))
    board = f'format = 1\n[[squares]]\nname = "Go"\nkind = "go"\n{dear}[[squares]]\nname = "Jail"\nkind = "jail"\n'
    street = '[[squares]]\nname = "Elm"\nkind = "railroad"\nprice = 2\nrents = [1]\n'
    code, tokens = live_game(server, board_toml=board + street, settings={"dealt_properties": 0})
    ada = seated(minipoly, server, code, tokens[0], terminal=True)
    ada.answer("1", "1")
    ada.expect("You will be out for good")
    ada.answer("no")
    ada.expect("1. Go bankrupt")
    assert not server.snapshot(code)["state"]["players"][0]["out"]
