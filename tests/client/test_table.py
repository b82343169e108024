"""The view model, and the other words that both terminals share."""

import pytest

from minipoly_client.core.config import GameDraft
from minipoly_client.core.confirming import question_for
from minipoly_client.core.descriptions import public_line, saved_line
from minipoly_client.core.session import new_seat
from minipoly_client.core.squares import ownership
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.styles import badge
from minipoly_client.net.api import Api
from minipoly_client.net.reading import read
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.saved.seats import SavedGame
from minipoly_shared.controls import Control, Controls
from minipoly_shared.messages import Snapshot

ALI, YOSSI = "علي", "יוסי 2!"
RESIGN = Control(id="resign", label="Resign", confirm="For good?")
AGAIN = Control(id="again", label="Again", urgent=True, opens="next_game")


def isolated(name):
    return f"\u2068{name}\u2069"


async def table_of(server, code, **fields):
    snapshot = await Api(server.url).snapshot(code)
    return Table(game=snapshot.game, board=snapshot.board, state=snapshot.state, **fields)


async def test_with_two_at_a_keyboard_each_control_and_notice_says_whose_it_is(server):
    offered = {0: Controls(controls=[RESIGN, AGAIN], notice="Hurry up."), 1: Controls(controls=[RESIGN, AGAIN])}
    table = await table_of(server, server.started()[0], seats=[0, 1], offered=offered)
    assert [(each.seat, each.label, question_for(table, each.seat, each.control, {})) for each in table.controls] == [
        (0, "Ada: Resign", "Ada: For good?"),
        (0, "Again", ""),
        (1, "Bo: Resign", "Bo: For good?"),
    ]
    assert table.notices == ["Ada: Hurry up."]


async def test_the_result_lists_those_who_are_out_by_how_long_they_lasted(server, capsys):
    code, tokens = server.started("classic", ["Ada", "Bo", "Cy", "Di"], seats=["human"] * 4)
    for seat in (1, 0, 3):
        server.act(code, tokens[seat], type="resign").raise_for_status()
    scene.show_players(Console(bell=False), await table_of(server, code))
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["Cy", "Di", "Ada", "Bo"]


async def test_a_right_to_left_name_is_isolated_wherever_it_is_drawn(server, capsys):
    code, tokens = server.started(names=[ALI, YOSSI])
    server.act(code, tokens[1], type="chat", text="2 + 2")
    table, console = await table_of(server, code), Console(bell=False)
    scene.show_events(console, server.snapshot(code)["events"], table)
    scene.show_players(console, table)
    saved = SavedGame(server="local", code=code, title="Game", commitment="", seats=[new_seat(ALI), new_seat(YOSSI)])
    badges = " ".join(badge(player).plain for player in table.state.players)
    for text in (capsys.readouterr().out, public_line(table.game, "Game"), saved_line(saved), badges):
        for name in (ALI, YOSSI):
            assert text.count(name) == text.count(isolated(name)) > 0
    assert badge(table.state.players[1], 6).plain[2:] == isolated(YOSSI[:3]) + "…"


@pytest.mark.parametrize(("occupants", "clock"), [(["here", "here", "friend"], 60), (["here", "here", "computer"], 0)])
async def test_the_chosen_clock_is_kept_whenever_somebody_is_elsewhere(server, occupants, clock):
    [classic] = [each for each in await Api(server.url).rulesets() if each.id == "classic"]
    config = GameDraft(ruleset=classic, occupants=occupants, turn_seconds=60)
    assert config.request(None, can_host=True).turn_seconds == clock


def test_an_owner_called_the_bank_is_told_apart_from_the_bank(server):
    code, _ = server.started("classic", names=["the bank", "Bo"], preset="quick")
    snapshot = read(Snapshot, server.snapshot(code))
    owners = {ownership(square, snapshot.state).get("Owner") for square in snapshot.board.squares}
    assert owners == {None, "the bank", '"the bank"', "Bo"}
