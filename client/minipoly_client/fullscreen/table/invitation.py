"""The waiting room's invitation: the link, what to tell a friend, and the same link as a QR code."""

from collections.abc import Callable

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from minipoly_client.core.descriptions import Invitation, seats_and_rules
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.styles import CHALK, GOLD, MUTED, literal
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.text import tr
from minipoly_shared.games import Game

CHECK_SECONDS = 0.5


class InvitationCard(VerticalScroll, can_focus=False):
    """It follows the link, which changes when a tunnel is replaced. Its `qr_code` is for the screen to place."""

    def __init__(self, current: Callable[[], Invitation]) -> None:
        self._current, self._shown = current, current()
        self._text, self._game = Static(_text_of(self._shown)), Static()
        self.qr_code = Canvas("qr", lambda width, height: _qr_code(self._shown.link, width, height))
        super().__init__(self._text, self._game)
        self.border_title, self.border_subtitle = tr("Invite your friends"), tr("y copies the link")

    def describe(self, game: Game) -> None:
        """Says what a guest is sitting down to, as it now is."""
        self._game.update(literal(seats_and_rules(game), CHALK))

    def on_mount(self) -> None:
        self.set_interval(CHECK_SECONDS, self._follow)

    def _follow(self) -> None:
        if (invitation := self._current()) != self._shown:
            self._shown = invitation
            self._text.update(_text_of(invitation))
            self.qr_code.refresh()


def _text_of(invitation: Invitation) -> Text:
    lines = [literal(line, MUTED if number else CHALK) for number, line in enumerate(invitation.advice)]
    return Text("\n").join([literal(invitation.link, f"bold {GOLD}"), *lines])


def _qr_code(link: str, width: int, height: int) -> Text:
    """Shown whole or not at all, since part of one would not scan."""
    code = pixels.qr_code(link) or Text()
    lines = code.split()
    fits = lines[0].cell_len <= width and len(lines) <= height
    return code if fits else literal(tr("A larger window shows a QR code."), MUTED)
