"""A script piped into plain mode gets the same numbered menus from today's client as from the released one."""

import json
import re
import shutil

import pytest

from tests.release.comparing import assert_keeps
from tests.support.effort import some_of
from tests.support.records import with_counted_menus
from tests.support.servers import Server

VERSIONS = ("released", "today")
ENTRY = re.compile(r"^ *(\d+)[.)] (.*)$", re.MULTILINE)  # An option, or an item of a field.

NEW_GAME, BACK = 1, "/back"
COMPUTER, KEYBOARD, NETWORK = 1, 2, 3
TEN, MINI, CLASSIC = 1, 2, 3
DONE = 1

# Each makes one game, and ends at its first menu or in its waiting room.
SCRIPTS = {
    "the other doors, then an expert": [2, BACK, 3, BACK, 4, NEW_GAME, 4, NEW_GAME, COMPUTER, TEN, 2, 2, "Ada"],
    "several computers": [NEW_GAME, COMPUTER, CLASSIC, 1, 3, 1, "Ada"],
    "two at a keyboard": [NEW_GAME, KEYBOARD, MINI, 2, "Ada", "Bo"],
    "changed settings": [NEW_GAME, COMPUTER, TEN, 4, 3, 2, 300, 4, 12, 10, 900, DONE, 1, "Ada"],
    "changed house rules": [NEW_GAME, KEYBOARD, CLASSIC, 3, 1, 5, "no", 6, "yes", DONE, 1, 1, "Ada", "Bo"],
    "over the network": [NEW_GAME, NETWORK, CLASSIC, 3, 2, 12, 30, 13, "yes", DONE, 3, 2, 1, "Ada"],
}


def menus_in(output):
    """Each menu as a list of (number, label)."""
    menus = []
    for number, label in ENTRY.findall(output):
        if number == "1":
            menus.append([])
        menus[-1].append((number, label))
    return menus


def assert_same_menus(released, today):
    """A menu may gain entries at its end."""
    released, today = menus_in(released), menus_in(today)
    assert len(today) == len(released) > 1, f"the menus were {released}, and are {today}"
    assert [new[: len(old)] for old, new in zip(released, today, strict=True)] == released


def saved_code(home):
    """The code of the one game in a data folder, once its seats are confirmed."""
    file = home / "seats.json"
    games = json.loads(file.read_text(encoding="utf-8"))["games"] if file.exists() else []
    return games[0]["code"] if games and all(seat["seat"] is not None for seat in games[0]["seats"]) else None


def choices_made(home):
    with Server(home / "games.db") as server:
        record = with_counted_menus(server.record(saved_code(home)))
    return [event for update in record for event in update["events"] if event["kind"] == "choice"]


@pytest.mark.parametrize("name", some_of(SCRIPTS))
def test_a_script_makes_the_same_game_through_the_same_menus(servers, minipoly, tmp_path, name):
    script = SCRIPTS[name]
    clients = [minipoly(version, "--server", servers[version].url).type(*script).end_input() for version in VERSIONS]
    for version, client in zip(VERSIONS, clients, strict=True):
        if script[1] == NETWORK:  # A script waits in the waiting room, whatever its input.
            client.expect(r"/g/\w{6}")
        else:
            client.ends_with(0)
        assert saved_code(tmp_path / version), client.output
    assert_same_menus(*(client.output for client in clients))
    games = [servers[version].snapshot(saved_code(tmp_path / version))["game"] for version in VERSIONS]
    assert_keeps(*games, ignoring={"code", "url", "created", "dice"})


def test_a_game_saved_by_the_release_resumes_with_the_same_menus_and_fields(minipoly, tmp_path):
    """Both versions go on from copies of one data folder, each with its own private server, so the dice agree."""
    quick_rules = 2
    first = minipoly("released").type(NEW_GAME, KEYBOARD, CLASSIC, quick_rules, 0, "Ada", "Bo").end_input()
    trade = re.search(r"(\d+)\. Propose a trade", first.ends_with(0))[1]
    shutil.copytree(tmp_path / "released", tmp_path / "today")
    offer, counter, accept = [trade, 1, "1 2", 50, 3, ""], [3, "", 75, 0, 10], [1]
    script = [1, *offer, *counter, *accept, *[1, 2, 1, 1, "2 40", 1, BACK] * 6]

    clients = [minipoly(version, "resume").type(*script).end_input() for version in VERSIONS]
    released, today = (client.ends_with(0) for client in clients)
    assert_same_menus(released, today)
    assert menus_in(today)[1:] == menus_in(released)[1:]

    choices = [choices_made(tmp_path / version) for version in VERSIONS]
    assert [choice["option"] for choice in choices[0][:4]] == ["trade", "offer:1", "counter", "accept"]
    assert_keeps(*choices)
