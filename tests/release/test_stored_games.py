"""Games that the released server stored open in today's, and go on as they would have."""

import hashlib
import hmac
import shutil
from copy import deepcopy
from dataclasses import dataclass

import pytest

from tests.release.comparing import PROSE, assert_keeps
from tests.release.stops import NAMES, STOPS, TOKENS, play, reach, seated
from tests.support.records import with_counted_menus
from tests.support.servers import Server
from tests.support.waiting import eventually

DOCUMENTED_EVENTS = ("choice", "roll", "move", "payment", "chat")


@dataclass
class Stored:
    """A game as the released server left it. `ending` is the record that the release goes on to make of it."""

    code: str
    snapshot: dict
    record: list
    ending: list | None = None


def store_games(server):
    codes = {name: reach(server, stop) for name, stop in STOPS.items()}
    short = {"settings": {"round_limit": 3}, "computer_delay": 0}
    codes["waiting"] = seated(server, "classic", 1, ["human", "human", "computer", "expert"], public=True, **short)
    codes["autopilot"] = seated(server, "ten", 2, ["human"] * 2, **short)
    server.act(codes["autopilot"], TOKENS[1], type="autopilot", on=True).raise_for_status()
    codes["finished"] = seated(server, "mini", 2, ["human"] * 2, **short)
    play(server, codes["finished"])
    server.act(codes["finished"], TOKENS[0], type="chat", text="Again? 🎲").raise_for_status()
    server.act(codes["finished"], TOKENS[0], type="rematch").raise_for_status()
    return {name: Stored(code, server.snapshot(code), server.record(code)) for name, code in codes.items()}


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def upgraded(request, release, tmp_path_factory):
    """Today's server on a database that the release filled, and the games in it by name."""
    folder = tmp_path_factory.mktemp("upgraded")
    postgres = request.getfixturevalue("postgres") if request.param == "postgres" else None
    database = postgres.new_database() if postgres else folder / "games.db"
    with Server(database, "--no-rate-limits", environment=release) as released:
        games = store_games(released)
        released.stop()
        copy = postgres.new_database(like=database) if postgres else shutil.copy(database, folder / "copy.db")
        released.start()
        for name in STOPS:
            play(released, games[name].code)
            games[name].ending = released.record(games[name].code)
    with Server(copy, "--no-rate-limits", port=released.port) as today:
        yield today, games


def assert_opens_unchanged(server, game):
    assert server.record(game.code) == game.record
    snapshot = server.snapshot(game.code)
    assert_keeps(game.snapshot, snapshot, ignoring={"now", "deadline", *PROSE})
    if deadline := (game.snapshot["state"]["menu"] or {}).get("deadline"):  # The time since it stopped is given back.
        stopped = deadline - snapshot["game"]["turn_seconds"]
        assert deadline <= snapshot["state"]["menu"]["deadline"] <= deadline + (snapshot["now"] - stopped) + 1
    assert snapshot["events"] == game.snapshot["events"]


def assert_ended_with_fair_dice(server, game):
    """Checks the draws from before and after the upgrade by the documented formula."""
    record, dice = server.record(game.code), server.snapshot(game.code)["game"]["dice"]
    assert record[: len(game.record)] == game.record
    assert record[-1]["state"]["result"]["winners"]
    secret = bytes.fromhex(dice["secret"])
    assert hashlib.sha256(secret).hexdigest() == game.snapshot["game"]["dice"]["commitment"]
    events = [event for update in record for event in update["events"]]
    draws = [(event["sides"], value) for event in events for value in event.get("dice", [])]
    assert draws
    for number, (sides, value) in enumerate(draws):
        digest = hmac.digest(secret, f"{dice['entropy']}:{number}".encode(), "sha256")
        assert value == int.from_bytes(digest) % sides + 1


def documented(record):
    """The updates without their events that are only for show."""
    return [
        update | {"events": [event for event in update["events"] if event["kind"] in DOCUMENTED_EVENTS]}
        for update in without_corrected_lifts(with_counted_menus(record))
    ]


def without_corrected_lifts(record):
    """Once someone has paid interest on receiving a mortgage, the release asks too much to lift it."""
    record, interest_paid = deepcopy(record), False
    for update in record:
        interest_paid |= any(event.get("reason") == "interest" for event in update["events"])
        if interest_paid and (menu := update["state"]["menu"]):
            menu["options"] = [option for option in menu["options"] if not option["id"].startswith("lift:")]
    return record


def let_the_computer_finish(server, code, seats):
    for seat in seats:
        server.act(code, TOKENS[seat], type="autopilot", on=True).raise_for_status()
    eventually(lambda: server.snapshot(code)["state"]["result"], "the game to end")


@pytest.mark.parametrize("stop", STOPS)
def test_a_running_game_has_the_same_menu_and_the_same_choices_lead_to_the_same_end(upgraded, stop):
    server, games = upgraded
    game = games[stop]
    assert_opens_unchanged(server, game)
    play(server, game.code)
    assert_keeps(documented(game.ending), documented(server.record(game.code)), ignoring={"deadline", *PROSE})
    assert_ended_with_fair_dice(server, game)


def test_a_waiting_game_is_listed_and_starts_when_it_is_full(upgraded):
    server, games = upgraded
    game = games["waiting"]
    assert_opens_unchanged(server, game)
    assert_keeps([game.snapshot["game"]], server.http.get("/games").json()["games"])
    server.join(game.code, NAMES[1], token=TOKENS[1])
    let_the_computer_finish(server, game.code, seats=[0, 1])
    assert_ended_with_fair_dice(server, game)


def test_a_seat_on_autopilot_is_still_played_by_the_computer(upgraded, minipoly):
    server, games = upgraded
    game = games["autopilot"]
    assert_opens_unchanged(server, game)
    let_the_computer_finish(server, game.code, seats=[0])
    assert_ended_with_fair_dice(server, game)
    for version in ("released", "today"):
        minipoly(version, "verify", f"{server.url}/g/{game.code}").ends_with(0)


def test_a_finished_game_keeps_its_result_and_the_rematch_on_offer_can_be_played(upgraded):
    server, games = upgraded
    game = games["finished"]
    assert_opens_unchanged(server, game)
    assert_ended_with_fair_dice(server, game)
    rematch = game.snapshot["state"]["next_game"]
    server.act(game.code, TOKENS[1], type="rematch").raise_for_status()
    assert server.snapshot(game.code)["state"]["next_game"] == rematch
    for seat in (0, 1):
        server.join(rematch, NAMES[seat], token=TOKENS[seat])
    play(server, rematch)
    assert server.snapshot(rematch)["state"]["result"]["winners"]
