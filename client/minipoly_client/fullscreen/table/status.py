"""The top line: whose turn it is, the countdown, and whether the line is down."""

from rich.text import Text
from textual.widget import Widget

from minipoly_client.fullscreen.art.palette import CHALK, GOLD, LOSS, MUTED, solid
from minipoly_client.fullscreen.art.words import badge, clipped, first_that_fits, literal
from minipoly_client.fullscreen.table.scene import Scene
from minipoly_client.shapes import token
from minipoly_client.wording import duration


class StatusBar(Widget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self.refresh()

    def render(self) -> Text:
        scene, width = self._scene, self.size.width
        if scene.outage:
            line = literal(
                first_that_fits(width, f" ! {scene.outage}") or clipped(f" ! Offline. {scene.outage}", width)
            )
            line.align("left", width)
            line.stylize(solid(LOSS))
            return line
        news = self._news()
        line = Text.assemble(" ", news, literal(f"   {countdown(scene)}", "bold"))
        place = self._place(width - line.cell_len - 2)
        line.align("left", width - len(place) - 1)
        line += literal(f"{place} ", MUTED)
        if scene.own_menu:
            line.stylize(solid(GOLD))
        return line

    def _news(self) -> Text:
        scene, decider = self._scene, self._scene.decider
        if decider is None:
            return literal("Game over" if scene.state.result else "Waiting for players", f"bold {CHALK}")
        on_turn = decider.seat == scene.state.turn
        if scene.own_menu and len(scene.seats) == 1:
            return literal(f"{token(decider.seat)} {'YOUR TURN' if on_turn else 'YOUR CHOICE'}")
        return badge(decider, 26) + literal("'s turn" if on_turn else " decides")

    def _place(self, room: int) -> str:
        scene = self._scene
        parts = [scene.ruleset.title if scene.ruleset else "", scene.game.code]
        if scene.state.round:
            limit = scene.game.settings.get("round_limit")
            parts.append(f"round {scene.state.round}" + (f" of {limit}" if limit else ""))
        while parts and len(" · ".join(filter(None, parts))) > room:
            del parts[0]
        return " · ".join(filter(None, parts))


def countdown(scene: Scene) -> str:
    if scene.seconds_left is None:
        return ""
    return f"{duration(scene.seconds_left)} left" if scene.seconds_left else "time is up"
