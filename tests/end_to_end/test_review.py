"""The review and the hint in plain mode."""

from tests.support.paths import SAMPLES

RELEASED_RECORD = SAMPLES / "record-1.json"


def test_a_hint_and_then_from_the_end_to_the_review_the_replay_and_back(server, minipoly):
    code = server.create("mini", seats=["human", "computer"], computer_delay=0)["code"]
    ada = minipoly("join", f"{server.url}/g/{code}", "--name", "Ada", terminal=True)
    ada.answer("/hint")
    ada.expect("Roll: there is nothing better")
    ada.type("/autopilot").expect("The dice check out.\n")
    ada.expect("3. See how the game was won")
    ada.answer("3")
    ada.expect(r"Chance of winning(.|\n)*Rent in(.|\n)*1\. Turning point")
    ada.answer("1")
    ada.expect("v to the review")
    ada.answer("q", "")
    ada.expect("Play a rematch")
    ada.answer("/dice")
    ada.expect("secret")


def test_a_record_that_the_release_saved_is_reviewed_for_a_script(minipoly):
    output = minipoly("review", RELEASED_RECORD, PYTHONIOENCODING="ascii").ends_with(0)
    assert "Chance of winning, from the start to round 2" in output
    assert "Turning point" in output


def test_a_running_game_has_no_review_yet(server, minipoly):
    assert "once the game is over" in minipoly("review", f"{server.url}/g/{server.started()[0]}").ends_with(1)
