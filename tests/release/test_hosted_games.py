"""The released client as a guest in a hosted game."""

from tests.support.live import use
from tests.support.waiting import eventually


def test_a_released_guest_votes_checks_the_dice_and_keeps_their_seat_in_the_rematch(server, minipoly):
    code, [ada, cy] = server.hosted("classic", ["Cy"], seats=["human"] * 4, order="random", computer_delay=0)
    for token in (ada, cy):
        server.controls(code, token)
    bo = minipoly("released", "join", f"{server.url}/g/{code}", "--name", "Bo", terminal=True)
    bo.expect("Bo joins")
    use(server, code, ada, "house_rules", dealt_properties=2)
    for control in ("fill:computer", "start", "pause", "remove:1", "finish"):
        use(server, code, ada, control)
    bo.answer(bo.expect(r"(\d)\. Agree to finish now")[1])
    bo.expect("The dice check out")
    assert server.snapshot(code)["state"]["result"]["reason"] == "agreed"
    minipoly("released", "verify", f"{server.url}/g/{code}").ends_with(0)

    bo.answer(bo.expect(r"(\d)\. Play a rematch")[1])
    rematch = eventually(lambda: server.snapshot(code)["state"]["next_game"], "the rematch")
    eventually(lambda: server.snapshot(rematch)["game"]["seats"][2]["name"] == "Bo", "Bo to take the same seat")
