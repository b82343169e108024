"""The waiting room's invitation: the link, what to tell a friend, and the same link as a QR code."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.palette import CHALK, GOLD, MUTED
from minipoly_client.fullscreen.art.words import literal


@dataclass(frozen=True, slots=True)
class Invitation:
    link: str
    advice: Sequence[str]


class InvitationCard(VerticalScroll, can_focus=False):
    def __init__(self, invitation: Invitation) -> None:
        lines = [literal(line, MUTED if number else CHALK) for number, line in enumerate(invitation.advice)]
        super().__init__(Static(Text("\n").join([literal(invitation.link, f"bold {GOLD}"), *lines])))
        self.border_title, self.border_subtitle = "Invite your friends", "y copies the link"


class QrCode(Widget):
    """Shown whole or not at all, since part of one would not scan."""

    def __init__(self, link: str) -> None:
        super().__init__()
        self._code = pixels.qr_code(link)

    def render(self) -> Text:
        lines = list(self._code.split()) if self._code else []
        if self._code and lines[0].cell_len <= self.size.width and len(lines) <= self.size.height:
            return self._code
        return literal("A larger window shows a QR code." if self._code else "", MUTED)
