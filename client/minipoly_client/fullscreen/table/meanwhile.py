"""What to tell someone who has no menu to answer: what the game waits for, and what they can do about it."""

from rich.text import Text

from minipoly_client.fullscreen.art.palette import GOLD, MUTED
from minipoly_client.fullscreen.art.words import badge, literal
from minipoly_client.fullscreen.table.menu import ROUTINE
from minipoly_client.fullscreen.table.scene import Scene
from minipoly_client.wording import counted, duration
from minipoly_shared.state import Player


def meanwhile(scene: Scene) -> tuple[Text, list[Text]]:
    """A title, and the lines under it."""
    state, decider = scene.state, scene.decider
    if state.result:
        offer = ["A rematch is on offer."] if state.next_game else []
        lines = [literal(line, "bold") for line in (state.result.text, *offer)]
        return literal("Game over"), [*lines, _key("r", "shows the result.")]
    if not (decider and state.menu):
        lines = [literal(f"{counted(scene.free_seats, 'seat')} still free.")]
        return literal("Not started"), lines + [_key("s", "starts with those here.")] * scene.can_start
    if scene.on_autopilot:
        return literal("Autopilot"), [literal("The computer is playing for you."), _key("a", "takes your seat back.")]
    lines = _remedy(scene, decider)
    if state.menu.default not in ROUTINE:
        # A menu says "you" to its player, so it is quoted, and without its details.
        lines += [literal("They are asked:", MUTED), literal(f"“{state.menu.prompt}”")]
    return literal("Waiting for ") + badge(decider, 18), lines or [literal("Their move.", MUTED)]


def _remedy(scene: Scene, decider: Player) -> list[Text]:
    if scene.can_hurry:
        return [literal("Their time is up."), _key("h", "hurries them: the computer plays their seat.")]
    away = scene.presence is not None and decider.kind == "human" and decider.seat not in scene.presence.connected
    if not (away and scene.seats) or decider.autopilot:
        return []
    if scene.seconds_left is None:
        return [literal("They are not connected. You can leave, and resume later.")]
    return [literal(f"They are not connected. In {duration(scene.seconds_left)} you can hurry them.")]


def _key(key: str, does: str) -> Text:
    return literal(key, f"bold underline {GOLD}") + literal(f" {does}")
