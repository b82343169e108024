"""One square of the board, at any size. What does not fit is left out, the least important first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from minipoly_client.core.shapes import flag, token
from minipoly_client.core.squares import rent_of, tile_name
from minipoly_client.fullscreen.art import pixels, styles
from minipoly_client.fullscreen.art.styles import FADED_INK, GOLD, INK, NIGHT, PAPER
from minipoly_client.text import amount, isolated, render, spans, tr
from minipoly_shared import i18n
from minipoly_shared.board import Square
from minipoly_shared.rendering import reader
from minipoly_shared.state import Deed

HOTEL = 5
RULE = "▕"
MORTGAGED = tr("M")  # The shortest mark of a mortgage.
FIGURES = 2  # The most lines that a price, a rent and buildings take.
Line = list[Segment]
Wordings = tuple[str, ...]  # Ways to say one thing, longest first. The first that fits beside the tokens is drawn.
Row = tuple[Wordings, Style]


@dataclass(frozen=True, slots=True)
class Tile:
    """A square with all that is on it.

    `visitors` are seats and names, and `band` is the number of lines for its name. A `ruled` tile has a dividing
    line on its right, and a `floored` one at its foot.
    """

    square: Square
    deed: Deed | None
    visitors: Sequence[tuple[int, str]]
    width: int
    height: int
    band: int = 1
    ruled: bool = False
    floored: bool = False
    on_sale: bool = False

    @property
    def room(self) -> int:
        return self.width - self.ruled

    @property
    def ground(self) -> str:
        if self.on_sale:
            return GOLD
        return styles.blend(PAPER, styles.seat_colour(self.deed.owner), 0.42) if self.deed else PAPER

    def lines(self) -> list[Line]:
        """Exactly `height` lines of `width` cells: the name on its colour, the figures, and the tokens."""
        band = styles.solid(styles.square_colour(self.square.colour))
        name = "▸" * self.on_sale + tile_name(self.square)
        names = [self._name_and_figure(name)] if self.height == 1 else styles.abridged(name, self.room, self.band)
        rows: list[Row] = [((name,), band) for name in names + [""] * (self.band - len(names))]
        chips = self._chips()[-self.height :]
        rows += self._body(self.height - len(rows))
        chips = [[]] * (self.height - len(chips)) + chips
        lines = [self._line(*row, on_top) for row, on_top in zip(rows, chips, strict=True)]
        if self.floored:
            lines[-1] = [_on_the_floor(segment) for segment in lines[-1]]
        return lines

    def _name_and_figure(self, name: str) -> str:
        """For a tile of one line."""
        room = self.room - sum(chip.cell_length for line in self._chips() for chip in line)
        figure = next((styles.first_that_fits(room // 2, *each) for each in self._figures(1)), "")
        name = "".join(styles.abridged(name, max(room - cell_len(figure) - bool(figure), 1), 1))
        return set_cell_size(name, room - cell_len(figure)) + figure if figure else name

    def _body(self, height: int) -> list[Row]:
        """The lines under the name."""
        ink = Style(color=INK, bgcolor=self.ground)
        faded = Style(color=FADED_INK, bgcolor=self.ground)
        spare = max(height - 1, 1)  # The last line is the tokens', unless it is the only one.
        facts = self._figures(height) or self._purpose(spare if self.visitors else height)
        rows = [(fact, ink if self.deed or self.square.price else faded) for fact in facts][:height]
        # Pictures stand level with their neighbours', however many figures each has under it.
        slack = height - max(len(rows), FIGURES) - pixels.EMBLEM_HEIGHT
        if slack >= 0 and self.room >= pixels.EMBLEM_WIDTH:
            tint = styles.blend(styles.square_colour(self.square.colour or FADED_INK), self.ground, 0.2)
            picture = [((row,), Style(color=tint, bgcolor=self.ground)) for row in pixels.emblem(self.square.kind)]
            rows = [(("",), ink)] * (slack // 2) + picture + rows
        return rows + [(("",), ink)] * (height - len(rows))

    def _figures(self, height: int) -> list[Wordings]:
        square, deed = self.square, self.deed
        if deed:
            return _deed_figures(deed, height)
        if square.price is None:
            return []
        price, rent = amount(square.price, brief=True), tr("rent {rent}", rent=rent_of(square, brief=True))
        if square.rent and height > 1:
            return [(price, _bare(price)), (rent,)]
        return [(f"{price} {rent}", price, _bare(price)) if square.rent else (price, _bare(price))]

    def _purpose(self, height: int) -> list[Wordings]:
        lines = styles.wrapped(render(self.square.text, self.square.text_i18n), self.room)
        if 0 < len(lines) <= height and all(cell_len(line) <= self.room for line in lines):
            return [(line,) for line in lines]
        return [(pixels.sign(self.square.kind),)]

    def _chips(self) -> list[Line]:
        """The tokens, in as few lines as will hold them: with names if there is room, else packed."""
        named = [
            f" {token(seat)} {styles.first_that_fits(12, isolated(name))}".rstrip() + " "
            for seat, name in self.visitors
        ]
        shapes = [token(seat) for seat, _ in self.visitors]
        room = self.room // {1: 4, 2: 2}.get(self.height, 1)  # A low tile's figures share the tokens' line.
        sizes = (named, [f" {shape} " for shape in shapes], [f"{shape} " for shape in shapes])
        labels = next((each for each in sizes if cell_len("".join(each)) <= room), shapes)
        chips = [
            Segment(label, styles.solid(NIGHT, styles.seat_colour(seat)))
            for label, (seat, _) in zip(labels, self.visitors, strict=True)
        ]
        return [chips[start : start + self.room] for start in range(0, len(chips), self.room)]

    def _line(self, wordings: Wordings, style: Style, chips: Line) -> Line:
        free = self.room - sum(chip.cell_length for chip in chips)
        text = styles.first_that_fits(free, *wordings)
        if chips and not text:
            line = [Segment(" " * (free // 2), style), *chips, Segment(" " * (free - free // 2), style)]
        else:
            line = [Segment(set_cell_size(" " * ((free - cell_len(text)) // 2) + text, free), style), *chips]
        if self.ruled:
            line.append(Segment(RULE, Style(color=NIGHT, bgcolor=style.color if style.reverse else style.bgcolor)))
        return line


def band_height(squares: Sequence[Square], room: int, height: int) -> int:
    """The lines for the names of one row of squares. All get the same, so that their figures are level."""
    return 2 if height >= 5 and any(len(styles.wrapped(tile_name(square), room)) > 1 for square in squares) else 1


def _on_the_floor(segment: Segment) -> Segment:
    style = segment.style or Style()
    if style.reverse or segment.text == RULE:  # A token, or the line on the right, is an edge already.
        return segment
    if segment.text.strip():
        return Segment(segment.text, style + Style(underline=True))
    return Segment("▁" * segment.cell_length, style + Style(color=NIGHT))


def buildings(deed: Deed) -> str:
    """What stands on a square, in two characters at most."""
    if deed.level >= HOTEL:
        return "⌂H"
    return f"⌂{deed.level}" if deed.level > 1 else "⌂" * deed.level


def _deed_figures(deed: Deed, height: int) -> list[Wordings]:
    owner, built, level = flag(deed.owner), buildings(deed), render(deed.level_label)
    if deed.mortgaged:
        return [(*(f"{owner} {word}" for word in (tr("mortgaged"), tr("mortg"), tr("mtg"))), owner + MORTGAGED, owner)]
    rent, short = rent_of(deed, brief=True), _short_rent(deed)
    if height == 1 and built:
        return [(f"{owner} {built} {rent}", f"{owner}{built} {short}", f"{owner}{built}", owner)]
    rents = (
        f" {owner} {tr('rent {rent}', rent=rent)} ",
        f"{owner} {rent}",
        f"{owner}{short}",
        owner + _bare(short),
        owner,
    )
    if not built:
        return [rents]
    row = "⌂" * deed.level if deed.level < HOTEL else built
    return [rents, (f"{row} {level}", *[level] * (deed.level >= HOTEL), row, built)]


def _bare(money: str) -> str:
    """Without its currency, for a tile that has no room for that."""
    return money.replace(reader.currency.symbol, "")


def _short_rent(deed: Deed) -> str:
    """The amount alone. A rent with more to it than an amount is a multiple of the dice, so it gets an x."""
    parts = spans(i18n.Text(deed.rent, deed.rent_i18n), brief=True)
    figure = next((part for part in parts if part.kind == "money"), parts[0])
    return figure.text + "x" * (len(parts) > 1)
