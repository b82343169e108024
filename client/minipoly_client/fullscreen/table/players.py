"""Who is at the table: their cash, their properties, and whether they are connected."""

from rich.text import Text
from textual.geometry import Size
from textual.widgets import Static

from minipoly_client.fullscreen.art.palette import GOLD, LOSS, MUTED, PAPER, on_dark, solid, square_colour
from minipoly_client.fullscreen.art.tile import buildings
from minipoly_client.fullscreen.art.words import abridged, badge, dollars, literal, wrapped
from minipoly_client.fullscreen.table.scene import Scene
from minipoly_shared.state import Player


class Players(Static):
    """Says as much about each player as fits: at the least, one line each."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._room = Size(26, 8)

    def fit(self, width: int, height: int) -> None:
        self._room = Size(max(width, 12), height)

    def show(self, scene: Scene) -> None:
        roster = _Roster(scene, self._room.width)
        options = (roster.lines(detail) for detail in ((3, 2, 1) if scene.state.round else (1,)))
        lines = next((lines for lines in options if len(lines) <= self._room.height), None) or roster.lines(0)
        text = Text("\n", no_wrap=True).join(lines)
        if text != self.content:
            self.update(text)


class _Roster:
    def __init__(self, scene: Scene, width: int) -> None:
        self.board, self.state, self.presence, self.mine = scene.board, scene.state, scene.presence, scene.seats
        self.width = width

    def lines(self, detail: int) -> list[Text]:
        """`detail` 1 adds a line of holdings, 2 the worth and notes, and 3 the holdings by name."""
        lines = []
        for player in self.state.players:
            lines.append(self._headline(player, terse=detail < 2))
            if detail >= 2 and not player.out:
                facts = ", ".join([f"worth {dollars(player.worth)}", *self._conditions(player), *player.notes])
                lines += [literal(f"   {line}", MUTED) for line in wrapped(facts, self.width - 3)]
            if detail >= 1:
                lines += self._indented(self._holdings(player, named=detail == 3), " " if detail == 3 else "")
        if self.presence and self.presence.spectators and detail:
            lines.append(literal(f"  {self.presence.spectators} watching", MUTED))
        return lines

    def _headline(self, player: Player, *, terse: bool) -> Text:
        deciding = self.state.menu is not None and self.state.menu.seat == player.seat
        cash = Text("out", MUTED) if player.out else literal(dollars(player.cash), "bold")
        tags = ["you"] if len(self.mine) == 1 and player.seat in self.mine else []
        if terse and not player.out:
            tags = [condition.split()[-1][:4] for condition in self._conditions(player)] or tags
        tag = literal("".join(f" {tag}" for tag in tags), LOSS if self._away(player) else MUTED)
        name = badge(player, self.width - 2 - tag.cell_len - cash.cell_len)
        if player.out:
            name.stylize("strike dim")
        line = Text.assemble(("▸" if deciding else " ", f"bold {GOLD}"), name, tag)
        line.pad_right(self.width - line.cell_len - cash.cell_len)
        return line + cash

    def _away(self, player: Player) -> bool:
        return self.presence is not None and player.kind == "human" and player.seat not in self.presence.connected

    def _conditions(self, player: Player) -> list[str]:
        holds = {"away": self._away(player), "autopilot": player.autopilot, "in jail": player.jailed}
        return [condition for condition, true in holds.items() if true]

    def _holdings(self, player: Player, *, named: bool) -> list[Text]:
        chips = []
        for deed in sorted(self.state.deeds, key=lambda deed: deed.position):
            if deed.owner == player.seat:
                square = self.board.squares[deed.position]
                colour = square_colour(square.colour or PAPER)
                if named:
                    mark = "(M)" if deed.mortgaged else buildings(deed)
                    name = "".join(abridged(square.name, self.width - 9, 1))
                    chips.append(literal(f" {name} {mark}".rstrip() + " ", solid(colour)))
                else:
                    chips.append(literal("▫" if deed.mortgaged else "⌂" if deed.level else "▮", on_dark(colour)))
        return chips

    def _indented(self, pieces: list[Text], gap: str) -> list[Text]:
        lines: list[Text] = []
        for piece in pieces:
            if lines and lines[-1].cell_len + len(gap) + piece.cell_len <= self.width:
                lines[-1] = Text.assemble(lines[-1], gap, piece)
            else:
                lines.append(Text.assemble("   ", piece))
        return lines
