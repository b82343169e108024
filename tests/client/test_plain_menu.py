import pytest

from minipoly_client.errors import ClientError
from minipoly_client.plain.console import Console
from minipoly_client.plain.menu import MenuPrompt
from minipoly_shared.menu import Choice, ChoicesField, IntegerField, Item, Option

AMOUNT = IntegerField(name="amount", label="Your bid", default=10, min=10, max=500)
GIVE = ChoicesField(name="give", label="You give", default=["b"], choices=[Item(each, each) for each in "abc"])
LONG = [Option("roll", "Roll"), *(Option(f"build:{n}", f"Build {n}", "Build") for n in range(7)), Option("end", "End")]


def question(*options, at_terminal=False):
    console = Console(bell=False)
    console.at_terminal = at_terminal
    return MenuPrompt(console, list(options))


def test_a_script_sees_every_option_in_the_servers_order(capsys):
    question(*LONG).show()
    assert capsys.readouterr().out.splitlines() == [f"{n}. {each.label}" for n, each in enumerate(LONG, start=1)]


def test_a_person_sees_a_group_as_a_submenu_with_the_same_numbers(capsys):
    asked = question(*LONG, at_terminal=True)
    asked.show()
    assert capsys.readouterr().out.splitlines() == ["1. Roll", "9. End", "a. Build (7)"]
    assert asked.answer("a") is None
    assert "3. Build 1" in capsys.readouterr().out.splitlines()
    assert asked.answer("3") == Choice("build:1")


@pytest.mark.parametrize("line", ["", "0", "3", "-1", "one", "1.5", "1 2", "²", "9" * 5000], ids=lambda line: line[:5])
def test_a_bad_line_answers_nothing(line):
    with pytest.raises(ClientError, match="Please type"):
        question(Option("buy", "Buy"), Option("pass", "Pass")).answer(line)


def test_a_bid_can_follow_its_options_number():
    assert question(Option("bid", "Bid", fields=[AMOUNT])).answer("1 $150") == Choice("bid", {"amount": 150})


def test_fields_are_asked_for_in_turn_and_a_wrong_value_again():
    asked = question(Option("offer", "Offer", fields=[GIVE, AMOUNT]))
    assert [asked.answer("1"), asked.answer("3, 1")] == [None, None]
    with pytest.raises(ClientError, match="from 10 to 500"):
        asked.answer("501")
    assert asked.answer("") == Choice("offer", {"give": ["a", "c"], "amount": 10})


def test_a_script_that_never_hits_a_fields_range_gets_the_menu_back(capsys):
    asked = question(Option("pass", "Pass"), Option("bid", "Bid", fields=[AMOUNT]))
    asked.answer("2")
    for _ in range(2):
        with pytest.raises(ClientError, match="from 10 to 500"):
            asked.answer("1")
    assert asked.answer("1") is None
    assert capsys.readouterr().out.endswith("1. Pass\n2. Bid\n")
    assert asked.answer("1") == Choice("pass")


def test_a_word_without_its_slash_points_to_the_help():
    with pytest.raises(ClientError, match="/help"):
        question(Option("roll", "Roll")).answer("quit")


def test_a_refused_offer_is_the_starting_point_of_the_next():
    asked = question(Option("offer", "Offer", fields=[GIVE, AMOUNT]))
    for line in ("1", "0", "77", "1", ""):
        asked.answer(line)
    assert asked.answer("") == Choice("offer", {"give": [], "amount": 77})


def test_back_abandons_the_fields():
    asked = question(Option("bid", "Bid", fields=[AMOUNT]), Option("pass", "Pass"))
    assert [asked.answer(line) for line in ("1", "/back", "2")] == [None, None, Choice("pass")]
