"""Where everything goes, for a board of any shape in a window of any size."""

from dataclasses import dataclass

from textual.geometry import Region, Size
from textual.widget import Widget

from minipoly_shared.board import Board

NARROWEST_TILE_BESIDE = 8  # Narrower than this, the board takes the whole window and the panels move into it.
ONE_LINE_TILE = 14  # Its width.
LARGEST_TILE = Size(28, 12)
MENU = Size(64, 10)
LARGEST_WAITING_ROOM = Size(104, 25)
SMALLEST_FORM, LARGEST_FORM = Size(50, 15), Size(88, 26)
ROWS_FOR_A_MENU_INSIDE = 7


@dataclass(frozen=True, slots=True)
class Plan:
    """Regions of the window. `stage`, and in a tight window all the others, lie in the hole of the ring."""

    status: Region
    ring: Region
    stage: Region
    menu: Region
    side: Region
    keys: Region


def spans(total: int, count: int) -> list[int]:
    """Shares cells among a board's rows or columns. The two at the edge get what is left over."""
    each = max(total // count, 1)
    spare = max(total - each * count, 0)
    sizes = [each] * count
    sizes[0] += spare - spare // 2
    sizes[-1] += spare // 2
    return sizes


def reach_of_sides(board: Board, ring: Size) -> int:
    """How far the tiles at the left and the right reach into the hole, if a name and a figure share one line."""
    if ring.height // board.rows > 1 or not _is_hollow(board):
        return 0
    return max(min(ONE_LINE_TILE, ring.width // 5) - spans(ring.width, board.columns)[-1], 0)


def plan(board: Board, window: Size) -> Plan:
    width = window.width
    side_width = min(max(width * 27 // 100, 26), 60)
    status, body, keys = _bars(window)
    hollow = _is_hollow(board)
    if hollow and (width - side_width) // board.columns < NARROWEST_TILE_BESIDE:
        ring = body
        if spans(body.height, board.rows)[-1] < 3:
            ring = window.region
            status, rest = _hole(board, ring).split_horizontal(1)
            inside, keys = rest.split_horizontal(-1)
        else:
            inside = _hole(board, ring)
        side, middle = inside.split_vertical(inside.width * 45 // 100)
        return Plan(status, ring, *_stage_and_menu(middle), side, keys)

    main, side = body.split_vertical(min(width - side_width, board.columns * LARGEST_TILE.width))
    if hollow:
        return Plan(status, main, *_stage_and_menu(_hole(board, main)), side, keys)
    tile_height = min((main.height - 6) // board.rows, (main.height * 4 // 5) // board.rows, LARGEST_TILE.height)
    ring, menu = main.split_horizontal(max(tile_height, 1) * board.rows)
    return Plan(status, ring, _hole(board, ring), menu, side, keys)


def waiting_room(window: Size, players: int) -> Plan:
    """The QR code takes the ring's place, and the invitation the stage's. It leaves room for the players and a log."""
    status, body, keys = _bars(window)
    body = _centred(body, LARGEST_WAITING_ROOM)
    left, right = body.split_vertical(body.width * 42 // 100)
    code, menu = left.split_horizontal(-5)
    invitation, side = right.split_horizontal(min(right.height - max(players + 6, 10), 13))
    return Plan(status, code, invitation, menu, side, keys)


def form_region(board: Board, window: Size) -> Region:
    """For a large form: inside the ring, so that the board stays in view, unless that is too small."""
    room = _hole(board, plan(board, window).ring)
    if room.width < SMALLEST_FORM.width or room.height < SMALLEST_FORM.height:
        room = window.region
    return _centred(room, LARGEST_FORM)


def place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = max(region.width, 0), max(region.height, 0)


def _centred(room: Region, largest: Size) -> Region:
    across, down = max(room.width - largest.width, 0), max(room.height - largest.height, 0)
    return room.shrink((down // 2, across // 2, down // 2, across // 2))


def _is_hollow(board: Board) -> bool:
    return board.rows >= ROWS_FOR_A_MENU_INSIDE and all(
        square.row in (0, board.rows - 1) or square.column in (0, board.columns - 1) for square in board.squares
    )


def _bars(window: Size) -> tuple[Region, Region, Region]:
    width, height = window
    return Region(0, 0, width, 1), Region(0, 1, width, height - 2), Region(0, height - 1, width, 1)


def _hole(board: Board, ring: Region) -> Region:
    widths, heights = spans(ring.width, board.columns), spans(ring.height, board.rows)
    reach = reach_of_sides(board, ring.size)
    return ring.shrink((heights[0], widths[-1] + reach, heights[-1], widths[0] + reach))


def _stage_and_menu(area: Region) -> tuple[Region, Region]:
    gap = 1 if area.height >= 24 else 0
    stage, menu = area.split_horizontal(max(area.height - min(area.height * 5 // 8, MENU.height) - gap, 0))
    margin = max(menu.width - MENU.width, 0) // 2
    return stage, menu.shrink((0, margin, gap, margin))
