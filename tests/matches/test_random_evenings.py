"""Many hosted games in which everyone uses controls at random while time passes. The match is stored at each step."""

import random
from contextlib import suppress
from copy import deepcopy

import pytest

from minipoly_server.matches.computer import decide
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_shared.actions import Autopilot, Choose, Hurry, Start
from minipoly_shared.errors import Refusal
from tests.matches.table import HOST_TOKEN, Table
from tests.support import effort

ENDS_A_PHASE = {"resign", "leave", "finish", "start"}


def people(table):
    return [seat for seat, each in table.match.progress.occupants.items() if each.token_hash]


def answer_menu(table):
    match = table.match
    if role := match.computer_to_move():
        choice = decide("", match.game, role)
        table.play(lambda match: match.answer_as_computer(match.progress.menu_id, choice))
    elif table.menu and not match.computer_role(table.menu.seat):
        table.act(table.menu.seat, Choose(menu=table.menu.id, option=table.menu.default))


def step(table, chance, number):
    table.now += chance.choice([0, 1, 1, 1, 20, 70])
    seat, before = chance.choice([table.match.seat_of(HOST_TOKEN), *people(table)]), deepcopy(table.match.progress)
    match chance.choice(["join", "ask", "menu", "menu", "control", "control", "control"]):
        case "join":
            with suppress(Refusal):
                table.join(f"Guest {number}", HOST_TOKEN if chance.random() < 0.3 else None)
        case "ask":
            with suppress(Refusal):
                table.join(f"Guest {number}", seat=chance.randrange(5))
        case "menu":
            answer_menu(table)
        case "control" if controls := table.controls(seat):
            control = chance.choice(controls)
            if control not in ENDS_A_PHASE or chance.random() < 0.15:
                try:
                    table.use(seat, control)
                except Refusal as refusal:
                    assert refusal.code == "invalid_request", f"{control} was on offer"  # noqa: PT017
                    assert table.match.progress.occupants == before.occupants
                return control.partition(":")[0]
    return None


def check(table):
    state, hosting = table.state, table.match.hosting
    assert (state.menu is not None) == (state.status == "playing")
    assert hosting.host in (None, NO_SEAT, *people(table))
    assert not state.paused or any("resume" in table.controls(seat) for seat in people(table))
    for seat in people(table):
        keys = [control.shortcut for control in table.message(seat).controls if control.shortcut]
        assert len(keys) == len(set(keys))
        assert ("spectator_chat" in "".join(table.controls(seat))) == (seat in (hosting.host, hosting.creator))


def take_charge(table, me):
    table.now += 120
    if "claim_host" in table.controls(me):
        table.use(me, "claim_host")
    while table.state.status == "waiting":
        table.act(me, Start()) if "start" in table.controls(me) else table.use(me, "fill:computer")
    if table.state.paused:
        table.use(me, "resume")
    if not table.match.config.turn_seconds:  # Nobody can be hurried.
        for control in table.controls(me):
            if control.startswith(("stand_in", "remove:")) and not table.state.result:
                table.use(me, control)


def go_on_without_the_host(table):
    """One guest is left at the keyboard, and must be able to bring the game to its end."""
    guests = [seat for seat in table.match.people() if seat != table.match.hosting.creator]
    if not guests or table.state.status == "finished":
        return
    me = guests[0]
    take_charge(table, me)
    if table.state.result:
        return
    table.act(me, Autopilot(on=True))
    for _ in range(5000):
        if table.state.result or table.state.player(me).out:
            return
        table.now += 60
        answer_menu(table) if table.match.computer_to_move() else table.act(me, Hurry(menu=table.menu.id))
    pytest.fail("stranded")


def test_no_table_is_stranded_and_only_the_host_has_the_hosts_controls():
    used = set()
    for seed in range(effort.examples(60, one_in=2)):
        chance = random.Random(seed)
        ruleset = chance.choice(["classic", "classic", "ten", "mini"])
        seats = ["human", "computer", "human", "human"] if ruleset == "classic" else ["human"] * 2
        settings = {"live": seed % 2 == 0} if ruleset == "classic" else {}
        clocks = {"minutes": 60, "turn_seconds": 60 if seed % 3 else 0}
        table = Table(ruleset, (), hosted=True, order="random", seats=seats, settings=settings, **clocks)
        for number in range(chance.choice([20, 200, 300])):
            used.add(step(table, chance, number))
            check(table)
        go_on_without_the_host(table)
    assert used >= {"admit", "remove", "pause", "resume", "finish", "claim_host", "hurry", "house_rules", "fill"}
