"""What is on the screen, at any size and with any text."""

import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.segment import Segment

from minipoly_client.core.shapes import flag, token
from minipoly_client.fullscreen.art.chart import chart
from minipoly_client.fullscreen.art.tile import Tile
from minipoly_client.fullscreen.table.ring import Ring
from minipoly_shared.board import Square
from minipoly_shared.state import Deed
from tests.client.fullscreen.player import playing, seated
from tests.support.effort import some_of
from tests.support.live import live_game

MARKUP, WIDE = "[/[b]$x[@click=a]", "李小龍👩‍👩‍👧é"
EIGHT = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]


def on_the_board(player):
    ring = player.screen.query_one(Ring)
    return "\n".join(ring.render_line(y).text for y in range(ring.size.height))


def is_aligned(player):
    return {cell_len(line) for line in player.text.splitlines()} == {player.app.size.width}


@pytest.mark.parametrize("name", ["Plum Gardens", "東京タワー前", "X" * 40, ""])
@pytest.mark.parametrize("deed", [None, Deed(1, 2, 5, "hotel", False, "$2000"), Deed(1, 7, 0, "", True, "$0")])
def test_a_tile_fills_its_place_exactly_at_every_size(name, deed):
    square = Square(position=1, name=name, kind="street", row=0, column=0, price=60, rent="$8 x die", colour="#123456")
    for width in range(3, 30, 2):
        for height in range(1, 10):
            for visitors in ([], [(0, WIDE)], list(enumerate(EIGHT))):
                lines = Tile(square, deed, visitors, width, height, ruled=True, floored=True).lines()
                assert [Segment.get_line_length(line) for line in lines] == [width] * height


@pytest.mark.parametrize(("width", "height", "ruled"), [(7, 3, True), (8, 2, False)])
def test_eight_tokens_fit_on_the_smallest_squares_and_leave_the_name(width, height, ruled):
    square = Square(position=1, name="Chance", kind="chance", row=0, column=0)
    lines = Tile(square, None, list(enumerate(EIGHT)), width, height, ruled=ruled).lines()
    text = "".join(segment.text for line in lines for segment in line)
    assert all(each in text for each in ("Chance", *map(token, range(8))))


def test_the_chart_tells_its_lines_apart_by_token_and_puts_the_richer_on_top():
    lines = chart({0: [100, 500, 900], 3: [100, 50, 0]}, 40, 10).plain.splitlines()
    assert (len(lines), lines[0][:4], lines[0][-1]) == (10, "$900", token(0))
    assert token(3) in lines[-3]


@pytest.mark.parametrize("ruleset", some_of(["classic", "ten", "mini"]))
async def test_every_board_is_whole_at_80_by_24_and_after_any_resize(server, ruleset):
    code, tokens = server.started(ruleset)
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("Roll the")
        for size in [(170, 50), (10, 4), (120, 34), (100, 28), (80, 24)]:
            await ada.pilot.resize_terminal(*size)
            if size != (10, 4):
                starts = [square.name.split()[0][:6] for square in ada.table.board.squares]
                await ada.sees(*starts, "YOUR TURN", "1. Roll the", "Bo", "begins", "c to chat", "? Rules")
                assert is_aligned(ada)


@pytest.mark.parametrize("size", [(80, 24), (110, 32), (140, 42)])
async def test_the_prices_in_a_row_are_level_and_side_squares_end_in_a_line(server, size):
    code, tokens = server.started("ten")
    async with seated(server, code, tokens[0], size=size) as ada:
        await ada.sees("Farmhouse")
        lines, board = on_the_board(ada).splitlines(), ada.table.board
        for row in range(board.rows):
            prices = [f"${square.price} " for square in board.squares if square.row == row and square.price]
            assert any(all(price in line for price in prices) for line in lines)
        assert sum(line[0] == line[-1] == "▁" for line in lines) == board.rows - 1


async def test_a_chat_line_that_is_too_long_stays_in_view_under_the_reason(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as ada:
        await ada.press("c")
        await ada.enters("z" * 501)
        await ada.sees("A message can have", "z" * 12)


async def test_page_up_reads_back_in_the_log(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as ada:
        for number in range(24):
            server.act(code, tokens[1], type="chat", text=f"line {number}.")
        await ada.sees("line 23.")
        assert "line 0." not in ada.text
        await ada.press("pageup", "pageup")
        await ada.sees("Ada joins")
        await ada.press("pagedown", "pagedown")
        await ada.sees("line 23.")


async def test_eight_players_and_their_deeds_show_at_80_by_24(server):
    code, tokens = server.started("classic", EIGHT, seats=["human"] * 8, preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees(*(f"{token(seat)} {name}" for seat, name in enumerate(EIGHT)), "1. Roll the dice")
        board = on_the_board(ada)
        assert [(board.count(token(seat)), board.count(flag(seat))) for seat in range(8)] == [(1, 3)] * 8


@pytest.mark.parametrize("count", [5, 8])
async def test_a_crowded_table_still_shows_everyones_worth(server, count):
    code, tokens = server.started("classic", EIGHT[:count], seats=["human"] * count, preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("Cash Worth", *(f"$1500 ${player.worth}" for player in ada.state.players), "is dealt")


async def test_a_token_steps_through_every_square_on_its_way(server):
    code, tokens = server.started("classic")
    async with seated(server, code, tokens[0]) as ada:
        ring, trail = ada.screen.query_one(Ring), []
        ring.refresh = lambda *_, **__: trail.append(ring.standing_on(0))
        ring.show(ada.state, [{"kind": "move", "seat": 0, "to": 0, "steps": 4}])
        await ada.until(lambda: trail[-1] == 0)
    assert list(dict.fromkeys(trail)) == [36, 37, 38, 39, 0]


@pytest.mark.parametrize("ruleset", ["ten", "classic"])
@pytest.mark.parametrize("seat", [0, 1])
async def test_a_panel_whose_text_fits_does_not_scroll(server, ruleset, seat):
    code, tokens = server.started(ruleset)
    async with seated(server, code, tokens[seat]) as player:
        assert player.screen.menu.question_box.max_scroll_y == 0


async def test_options_that_just_fit_are_all_in_sight_again_after_a_smaller_window(server):
    width = 60  # At which "Mortgage Street 1 for $50" fills its line.
    code, tokens = live_game(server)
    async with seated(server, code, tokens[0], size=(width, 24)) as ada:
        await ada.picks("Mortgage")
        await ada.sees("3. Mortgage")
        await ada.pilot.resize_terminal(width, 6)
        await ada.until(lambda: ada.app.focused.max_scroll_y)
        await ada.pilot.resize_terminal(width, 24)
        await ada.until(lambda: not ada.app.focused.max_scroll_y)


async def test_a_click_shows_a_squares_full_rents_and_a_question_mark_the_rules(server):
    code, tokens = server.started("classic")
    async with seated(server, code, tokens[0]) as ada:
        await ada.clicks("Zenith")
        await ada.sees("Zenith Point", "With a hotel", "$2000")
        await ada.press("escape", "question_mark")
        await ada.sees("Two to eight players")


async def test_markup_and_wide_names_show_as_typed_everywhere(server):
    board = server.http.get("/rulesets/classic/board").text.replace("Acorn Row", "[/red]東京")
    code, tokens = server.started("classic", [MARKUP, WIDE], preset="quick", board_toml=board)
    async with seated(server, code, tokens[0], size=(170, 50)) as ada:
        server.act(code, tokens[1], type="chat", text="[/] :smile: [link=x]")
        await ada.sees(f"{token(0)} {MARKUP}", f"{WIDE}: [/] :smile: [link=x]", "[/red]東京")
        assert is_aligned(ada)
        ada.screen.refuse(f"Refused {MARKUP}")
        await ada.sees(f"Refused {MARKUP}")
        await ada.press("l", "down")
        await ada.until(lambda: ada.text.count("[/red]東京") >= 2)
        await ada.press("escape")
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees(f"Waiting for {MARKUP[:10]}")
        server.act(code, tokens[1], type="resign")
        await bo.sees(f"{MARKUP} wins: {WIDE} resigned.", "The dice check out")
        assert is_aligned(bo)


async def test_no_color_sends_no_colour_and_still_marks_the_highlight(server, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    code, tokens = server.started("classic", preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees("YOUR TURN", "Roll the dice", flag(0), flag(1))
        segments = [segment for strip in ada.strips for segment in strip if segment.style]
        colours = {colour for each in segments for colour in (each.style.color, each.style.bgcolor) if colour}
        assert all(colour.is_default for colour in colours)
        reversed_text = "".join(each.text for each in segments if each.style.reverse)
        assert "Roll the dice" in reversed_text
        assert "Propose" not in reversed_text


async def test_the_main_menu_is_whole_at_80_by_24(server):
    async with playing(server=server.url) as ada:
        await ada.sees("1. New game", "7. Exit")


def test_the_main_menu_is_drawn_before_the_slow_libraries_load():
    slow = {"charset_normalizer", "httpx", "pydantic", "segno", "websockets"}
    code = f"import sys, minipoly_client.cli, minipoly_client.fullscreen.app; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


async def test_four_players_have_their_worth_at_80_by_24(server):
    code, tokens = server.started("classic", EIGHT[:4], seats=["human"] * 4, preset="quick")
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees(*(f"worth ${player.worth}" for player in ada.state.players))


async def test_every_street_of_52_squares_has_its_price_at_80_by_24(server):
    street = (
        'name = "Old Street {0}", kind = "street", group = "All", price = {0}, house_cost = 2, rents = [1,1,1,1,1,1]'
    )
    squares = ['name = "Go", kind = "go"', 'name = "Jail", kind = "jail"', *map(street.format, range(101, 151))]
    board = 'format = 1\ngroups.All = "#3b74d1"\nsquares = [\n' + "".join(f"{{ {each} }},\n" for each in squares) + "]"
    code, tokens = server.started("classic", board_toml=board)
    async with seated(server, code, tokens[0]) as ada:
        await ada.sees(*(f"${price}" for price in range(101, 151)), "1. Roll the dice")
