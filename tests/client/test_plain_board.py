import pytest
from rich.cells import cell_len

from minipoly_client.core.table import Table
from minipoly_client.net.api import Api
from minipoly_client.plain.console import Console
from minipoly_client.plain.ring import Ring
from minipoly_client.plain.scene import show_players
from minipoly_shared.state import Deed


@pytest.fixture
def console():
    return Console(bell=False)


async def snapshot_of(server, ruleset, names=("Ada", "Bo")):
    code, _ = server.started(ruleset, names, seats=["human"] * len(names))
    return await Api(server.url).snapshot(code)


@pytest.mark.parametrize("ruleset", ["ten", "mini", "classic"])
async def test_every_board_fits_80_by_24_with_whole_names_and_prices(server, console, ruleset):
    snapshot = await snapshot_of(server, ruleset)
    lines = Ring(snapshot.board, snapshot.state, console).lines()
    assert max(map(cell_len, lines)) < 80
    assert len(lines) <= 20
    for square in snapshot.board.squares:
        assert square.name in "".join(lines)
        assert square.price is None or f"${square.price}" in "".join(lines)


async def test_eight_tokens_show_on_one_square(server, console):
    snapshot = await snapshot_of(server, "classic", "ABCDEFGH")
    for player in snapshot.state.players:
        player.position = 39
    tokens = "".join(map(console.symbol, range(8)))
    assert len(set(tokens)) == 8
    assert tokens in Ring(snapshot.board, snapshot.state, console).lines()[-1]


async def test_a_board_that_is_cut_to_fit_keeps_every_price_and_token(server, console):
    snapshot = await snapshot_of(server, "classic")
    snapshot.state.players[1].position = next(each.position for each in snapshot.board.squares if each.kind == "chance")
    lines = Ring(snapshot.board, snapshot.state, console).lines(17)
    assert len(lines) == 17
    assert all(square.name in "".join(lines) for square in snapshot.board.squares if square.price)
    assert all(console.symbol(seat) in "".join(lines) for seat in (0, 1))


async def test_an_owned_square_shows_its_owner_rent_and_level(server, console):
    snapshot = await snapshot_of(server, "ten")
    snapshot.state.deeds = [Deed(3, 1, 1, "renovated", False, "$25")]
    lines = Ring(snapshot.board, snapshot.state, console).lines()
    assert f"[{console.symbol(1)}] rent $25" in lines[2]
    assert "renovated" in lines[3]


@pytest.mark.parametrize("ruleset", ["mini", "classic"])
async def test_wide_characters_keep_the_board_aligned(server, console, ruleset):
    snapshot = await snapshot_of(server, ruleset)
    for square in snapshot.board.squares:
        square.name = ("東京🎲e\u0301" * 9)[: 1 + square.position]
    lines = Ring(snapshot.board, snapshot.state, console).lines()
    assert len({cell_len(line.rpartition("│")[0]) for line in lines if "│" in line}) == 1


async def test_names_in_any_script_show_as_typed_and_keep_the_cash_in_line(server, console, capsys):
    names = ["李小龍", "[/b]Bo", "🎲 Zoe\u0301"]
    snapshot = await snapshot_of(server, "classic", names)
    show_players(console, Table(game=snapshot.game, board=snapshot.board, state=snapshot.state))
    lines = capsys.readouterr().out.splitlines()
    assert all(name in line for name, line in zip(names, lines, strict=True))
    assert len({cell_len(line.partition("$")[0]) for line in lines}) == 1
