"""Who is at the table: their cash, their properties, and whether they are connected."""

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from minipoly_client.core.squares import tile_name
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art import styles
from minipoly_client.fullscreen.art.styles import GOLD, LOSS, MUTED, PAPER, literal
from minipoly_client.fullscreen.art.tile import MORTGAGED, buildings
from minipoly_client.text import amount, tr
from minipoly_shared.state import Player

LONGEST_USUAL = len("999,999 $")  # An amount no longer than this is always written in full.
NARROWEST_NAME, NARROWEST_NAME_AND_TAG = len("● Ada"), len("▸● Ada away")


def players(table: Table, room: Size) -> Text:
    """Says as much about each player as fits: at the least, one line each."""
    roster = _Roster(table, max(room.width, 12))
    if not table.state.round:
        return Text("\n", no_wrap=True).join(roster.lines(0))
    options = (roster.lines(detail) for detail in (3, 2, 1))
    lines = next((lines for lines in options if len(lines) <= room.height), None) or roster.columns()
    return Text("\n", no_wrap=True).join(lines)


class _Roster:
    def __init__(self, table: Table, width: int) -> None:
        self.table, self.state, self.width = table, table.state, width

    def lines(self, detail: int) -> list[Text]:
        """`detail` 1 adds a line of holdings and worth, 2 the notes, and 3 the holdings by name."""
        lines = []
        for player in self.state.players:
            lines.append(self._headline(player, terse=detail < 2))
            if detail >= 2 and not player.out:
                facts = ", ".join([self._worth(player), *self.table.remarks(player)])
                lines += [literal(f"   {line}", MUTED) for line in styles.wrapped(facts, self.width - 3)]
            if detail >= 2:
                lines += self._indented(self._holdings(player, named=detail == 3), " " if detail == 3 else "")
            elif detail and not player.out:
                lines.append(self._holdings_and_worth(player))
        if (presence := self.table.presence) and presence.spectators and (detail > 1 or not self.state.round):
            lines.append(literal(f"  {tr('{count} watching', count=presence.spectators)}", MUTED))
        return lines

    def columns(self) -> list[Text]:
        """A line each, with the worth beside the cash unless that would crowd out the names."""
        players = self.state.players
        worths = ["" if player.out else self._amount(player.worth) for player in players]
        cells = max(map(cell_len, worths)) + 1
        if self.width - 2 * cells < NARROWEST_NAME_AND_TAG:
            return self.lines(0)
        narrower = _Roster(self.table, self.width - cells)
        rows = (
            narrower._headline(player, terse=True) + literal(worth.rjust(cells), MUTED)
            for player, worth in zip(players, worths, strict=True)
        )
        return [literal(f"{tr('Cash')} {tr('Worth')}".rjust(self.width), MUTED), *rows]

    def _amount(self, value: int) -> str:
        """Shortened if it would crowd out a name."""
        return amount(value, brief=len(amount(value)) > max(self.width // 3, LONGEST_USUAL))

    def _worth(self, player: Player) -> str:
        return tr("worth {amount}", amount=self._amount(player.worth))

    def _headline(self, player: Player, *, terse: bool) -> Text:
        cash = literal(tr("out"), MUTED) if player.out else literal(self._amount(player.cash), "bold")
        tags = [tr("you")] if [player.seat] == self.table.seats else []
        if terse and not player.out:
            tags = [*self.table.conditions(player).values()] or tags
        tag = literal("".join(f" {tag}" for tag in tags), LOSS if self.table.is_away(player) else MUTED)
        tag.truncate(max(self.width - 2 - cash.cell_len - NARROWEST_NAME, 1), overflow="ellipsis")
        name = styles.badge(player, self.width - 2 - tag.cell_len - cash.cell_len)
        if player.out:
            name.stylize("strike dim")
        line = Text.assemble(("▸" if player is self.table.decider else " ", f"bold {GOLD}"), name, tag)
        line.pad_right(self.width - line.cell_len - cash.cell_len)
        return line + cash

    def _holdings_and_worth(self, player: Player) -> Text:
        worth = literal(f" {self._worth(player)}", MUTED)
        line = Text.assemble(" ", *self._holdings(player, named=False))
        line.truncate(self.width - worth.cell_len, overflow="ellipsis", pad=True)
        return line + worth

    def _holdings(self, player: Player, *, named: bool) -> list[Text]:
        chips = []
        for deed in sorted(self.state.deeds, key=lambda deed: deed.position):
            if deed.owner == player.seat:
                square = self.table.board.squares[deed.position]
                colour = styles.square_colour(square.colour or PAPER)
                if named:
                    mark = f"({MORTGAGED})" if deed.mortgaged else buildings(deed)
                    name = "".join(styles.abridged(tile_name(square), self.width - 9, 1))
                    chips.append(literal(f" {name} {mark}".rstrip() + " ", styles.solid(colour)))
                else:
                    chips.append(literal("▫" if deed.mortgaged else "⌂" if deed.level else "▮", styles.on_dark(colour)))
        return chips

    def _indented(self, pieces: list[Text], gap: str) -> list[Text]:
        lines: list[Text] = []
        for piece in pieces:
            if lines and lines[-1].cell_len + len(gap) + piece.cell_len <= self.width:
                lines[-1] = Text.assemble(lines[-1], gap, piece)
            else:
                lines.append(Text.assemble("   ", piece))
        return lines
