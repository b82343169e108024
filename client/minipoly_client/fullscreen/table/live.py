"""The table of a live game: the waiting room, one's own menus, and chat."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widget import Widget

from minipoly_client.fullscreen.art.words import badge
from minipoly_client.fullscreen.controls.choices import Choices
from minipoly_client.fullscreen.table.invitation import Invitation, InvitationCard, QrCode
from minipoly_client.fullscreen.table.log import ChatLine
from minipoly_client.fullscreen.table.meanwhile import meanwhile
from minipoly_client.fullscreen.table.menu import MenuPanel
from minipoly_client.fullscreen.table.plan import Plan, waiting_room
from minipoly_client.fullscreen.table.scene import Scene
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_client.fullscreen.table.status import countdown
from minipoly_client.fullscreen.table.terms import TermsForm
from minipoly_client.fullscreen.wish import Wish
from minipoly_shared.actions import Choose
from minipoly_shared.events import Event

LAST_MOVE_SECONDS = 1.2  # For seeing the last move, before the result covers the board.


class LiveTable(TableScreen):
    """Wishes for an Action, or by name: `hurry`, `take_back`, `start`, `more`, `rematch` and `leave`."""

    LIVE = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,slash", "chat", "Chat"),
        Binding("m", "wish('more')", "More"),
        Binding("s", "wish('start')", "Start now"),
        Binding("h", "wish('hurry')", "Hurry"),
        Binding("a", "wish('take_back')", "Take back"),
        Binding("y", "copy_link", show=False),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]

    def __init__(self, scene: Scene, invitation: Invitation) -> None:
        super().__init__(scene)
        self._invitation = invitation
        self._lobby = [QrCode(invitation.link), InvitationCard(invitation)] if self._waiting else []
        self._result_due = True

    @property
    def _waiting(self) -> bool:
        return self.scene.state.status == "waiting"

    def compose(self) -> ComposeResult:
        if self.scene.seats:
            self.side.compose_add_child(ChatLine())
        yield from super().compose()
        yield from self._lobby

    def show(self, scene: Scene, news: Sequence[Event] = (), *, afresh: bool = False, walk: bool = True) -> None:
        allowed = _allowed(self.scene)
        super().show(scene, news, afresh=afresh, walk=walk)
        if scene.own_menu and scene.decider:
            self.menu.ask(badge(scene.decider, 26), scene.own_menu)
        else:
            self.menu.tell(*meanwhile(scene))
        self._tend_form()
        if _allowed(scene) != allowed:
            self.refresh_bindings()
        if scene.state.result and self._result_due:
            self._result_due = False
            self.set_timer(LAST_MOVE_SECONDS, self._announce_result)

    def refuse(self, problem: str) -> None:
        if isinstance(form := self.app.screen, TermsForm):
            form.refuse(problem)
        else:
            self.notify(problem, severity="warning", markup=False)

    def plan(self) -> Plan:
        return waiting_room(self.size) if self._waiting else super().plan()

    def places(self, where: Plan) -> list[tuple[Widget, Region]]:
        self.set_class(self._waiting, "waiting")
        return [*super().places(where), *zip(self._lobby, (where.ring, where.stage), strict=False)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = str(parameters[0]) if action == "wish" else action
        return _allowed(self.scene).get(name, True) and super().check_action(action, parameters)

    def on_menu_panel_chosen(self, chosen: MenuPanel.Chosen) -> None:
        if not chosen.option.fields:
            self.post_message(Wish(Choose(menu=chosen.menu.id, option=chosen.option.id)))
        elif self.is_active and self.scene.own_menu and self.scene.own_menu.id == chosen.menu.id:
            self.app.push_screen(TermsForm(chosen.menu, chosen.option))

    def on_screen_resume(self) -> None:
        self._tend_form()

    def action_chat(self) -> None:
        self.query_one(ChatLine).focus()

    def action_page(self, pages: int) -> None:
        """Scrolls a question that is too long for its place, or else the log."""
        text = self.menu.question_box if self.menu.question_box.max_scroll_y else self.events
        text.scroll_relative(y=pages * max(text.size.height - 1, 1), animate=False, immediate=True)

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(self._invitation.link)
        self.notify(f"Sent to your terminal's clipboard: {self._invitation.link}", markup=False)

    def _tend_form(self) -> None:
        """An open form outlives every update but the one that takes its menu away."""
        if isinstance(form := self.app.screen, TermsForm):
            if self.scene.own_menu and self.scene.own_menu.id == form.menu.id:
                form.remind(self.scene.outage or countdown(self.scene))
            else:
                form.action_close()

    def _announce_result(self) -> None:
        if isinstance(self.focused, Choices):
            self.action_result()


def _allowed(scene: Scene) -> dict[str, bool]:
    return {
        "chat": bool(scene.seats),
        "start": scene.can_start,
        "hurry": scene.can_hurry,
        "take_back": scene.on_autopilot,
    }
