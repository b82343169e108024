"""The board, with tokens that step along it."""

from collections import deque
from collections.abc import Iterable

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from minipoly_client.core.squares import deed_at
from minipoly_client.fullscreen.art.styles import FELT
from minipoly_client.fullscreen.art.tile import Tile, band_height
from minipoly_client.fullscreen.table.plan import reach_of_sides, spans
from minipoly_shared.board import Board, Square
from minipoly_shared.events import Event
from minipoly_shared.state import State

STEP_SECONDS = 0.07
LONGEST_WALK = 14  # A token with more steps than this to go takes several at once, so that it never lags for long.
_FELT = Style(bgcolor=FELT)


class Ring(Widget, can_focus=False):
    ALLOW_SELECT = False

    def __init__(self, board: Board, state: State) -> None:
        super().__init__()
        self._board = board
        self._state = state
        self._on_sale: int | None = None
        self._walks: dict[int, deque[int]] = {}
        self._tiles: dict[int, tuple[Tile, list[list[Segment]]]] = {}
        self._places: list[tuple[Square, Region, int]] = []
        self._strips: list[Strip] = []

    def on_mount(self) -> None:
        self._stepping = self.set_interval(STEP_SECONDS, self._step, pause=True)

    def show(self, state: State, news: Iterable[Event] | None = None, on_sale: int | None = None) -> None:
        """Shows the state. Tokens walk there by the moves in `news`; without any news they are simply there."""
        if news is None or self.app.animation_level == "none":
            self._walks.clear()
        else:
            for event in news:
                if event["kind"] == "move":
                    self._set_off(event["seat"], event["to"], event["steps"])
        self._state, self._on_sale = state, on_sale
        self._draw()

    def set_board(self, board: Board) -> None:
        """For new house rules, which may change what the squares say."""
        self._board = board
        self._tiles.clear()
        self.on_resize()

    def standing_on(self, seat: int) -> int:
        """Where a token is drawn, which is behind the state while it walks."""
        return walk[0] if (walk := self._walks.get(seat)) else self._state.player(seat).position

    def on_resize(self) -> None:
        self._places = list(self._lay_out())
        self._draw()

    async def on_click(self, event: events.Click) -> None:
        for square, region, _ in self._places:
            if region.contains(event.x, event.y):
                await self.screen.run_action(f"square({square.position})")

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, _FELT)

    def _set_off(self, seat: int, to: int, steps: int) -> None:
        direction = 1 if steps > 0 else -1
        path = [(to - direction * left) % len(self._board.squares) for left in range(abs(steps), -1, -1)]
        self._walks.setdefault(seat, deque()).extend(path)
        self._stepping.resume()

    def _step(self) -> None:
        for walk in self._walks.values():
            for _ in range(1 + len(walk) // LONGEST_WALK):
                walk.popleft()
        self._walks = {seat: walk for seat, walk in self._walks.items() if walk}
        if not self._walks:
            self._stepping.pause()
        self._draw()

    def _lay_out(self) -> Iterable[tuple[Square, Region, int]]:
        """Each square, from left to right in its row, with its place and the height of its name's band."""
        widths, heights = spans(self.size.width, self._board.columns), spans(self.size.height, self._board.rows)
        reach = reach_of_sides(self._board, self.size)
        for row, height in enumerate(heights):
            squares = sorted((each for each in self._board.squares if each.row == row), key=lambda each: each.column)
            room = min((widths[square.column] for square in squares), default=0) - self._is_edge(row)
            band = band_height(squares, room, height)
            for square in squares:
                region = Region(sum(widths[: square.column]), sum(heights[:row]), widths[square.column], height)
                if not self._is_edge(row):
                    region = region.grow((0, 0, 0, reach) if square.column else (0, reach, 0, 0))
                yield square, region, band

    def _is_edge(self, row: int) -> bool:
        return row in (0, self._board.rows - 1)

    def _draw(self) -> None:
        width, height = self.size
        rows: list[list[Segment]] = [[] for _ in range(height)]
        filled = [0] * height
        for square, region, band in self._places:
            for y, line in zip(range(region.y, height), self._lines(square, region, band), strict=False):
                rows[y] += [Segment(" " * (region.x - filled[y]), _FELT), *line]
                filled[y] = region.right
        self._strips = [Strip(row).adjust_cell_length(width, _FELT).simplify() for row in rows]
        self.refresh()

    def _lines(self, square: Square, region: Region, band: int) -> list[list[Segment]]:
        here = square.position
        deed = deed_at(square, self._state)
        players = [player for player in self._state.players if not player.out]
        visitors = [(player.seat, player.name) for player in players if self.standing_on(player.seat) == here]
        ruled = self._is_edge(square.row) and square.column < self._board.columns - 1 and region.width > 2
        floored = square.column in (0, self._board.columns - 1) and square.row < self._board.rows - 1
        tile = Tile(
            square, deed, visitors, *region.size, band, ruled, floored and region.height > 2, here == self._on_sale
        )
        if here not in self._tiles or self._tiles[here][0] != tile:
            self._tiles[here] = tile, tile.lines()
        return self._tiles[here][1]
