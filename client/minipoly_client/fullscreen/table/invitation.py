"""The waiting room's invitation: the link, what to tell a friend, and the same link as a QR code."""

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from minipoly_client.core.descriptions import Invitation
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.styles import CHALK, GOLD, MUTED, literal
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.text import tr


class InvitationCard(VerticalScroll, can_focus=False):
    def __init__(self, invitation: Invitation) -> None:
        lines = [literal(line, MUTED if number else CHALK) for number, line in enumerate(invitation.advice)]
        super().__init__(Static(Text("\n").join([literal(invitation.link, f"bold {GOLD}"), *lines])))
        self.border_title, self.border_subtitle = tr("Invite your friends"), tr("y copies the link")


def qr_code(link: str) -> Canvas:
    """Shown whole or not at all, since part of one would not scan."""
    code = pixels.qr_code(link) or Text()
    lines, instead = code.split(), literal(tr("A larger window shows a QR code."), MUTED)
    return Canvas("qr", lambda width, height: code if lines[0].cell_len <= width and len(lines) <= height else instead)
