"""The dialogs for options and controls: the list of controls, a form and a confirmation. Each follows the game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import App

from minipoly_client.core.live import LiveGame
from minipoly_client.core.table import SeatControl
from minipoly_client.fullscreen.art.styles import literal
from minipoly_client.fullscreen.table.form import Form
from minipoly_client.fullscreen.widgets.dialogs import Dialog, Pick, confirmation
from minipoly_client.fullscreen.widgets.lists import Entry
from minipoly_client.text import label_of, render, render_all, tr
from minipoly_shared.menu import Args, Menu, Option


class GameDialogs:
    def __init__(self, app: App[Any], game: LiveGame) -> None:
        self._app, self._game = app, game

    def follow(self) -> None:
        for screen in reversed(self._app.screen_stack):
            if isinstance(screen, Form):
                screen.remind(self._game.table.outage or self._game.table.countdown)
            if isinstance(screen, Dialog):
                screen.follow()

    def entries(self, controls: Sequence[SeatControl]) -> list[Entry]:
        """Each one's value is a function to call."""
        return [
            Entry(literal(each.label), partial(self.use, each), True, render(each.control.group)) for each in controls
        ]

    def open_list(self, own: list[Entry]) -> None:
        """Lists the client's `own` entries, and after them every control."""
        dialog: Pick[Callable[[], None]] = Pick(tr("More"), "", own + self.entries(self._game.table.controls))
        dialog.follow = lambda: dialog.choices.refresh_offer(own + self.entries(self._game.table.controls))
        self._app.push_screen(dialog, lambda action: action and action())

    def choose(self, menu: Menu, option: Option) -> None:
        send = partial(self._game.choose, menu, option.id)
        if option.fields:
            details = "\n".join(render_all(menu.details, menu.details_i18n))
            title, label = render(menu.prompt, menu.prompt_i18n), label_of(option)
            form = Form(title, label, option.fields, send, details)
            self._open(form, lambda: (standing := self._game.table.own_menu) is not None and standing.id == menu.id)
        else:
            send()

    def use(self, control: SeatControl) -> None:
        if control.control.fields:
            form = Form(control.label, control.label, control.control.fields, partial(self._confirm, control))
            self._open(form, lambda: control in self._game.table.controls)
        else:
            self._confirm(control)

    def close_form(self) -> None:
        """For when a control has taken effect, since it may well be on offer again."""
        if isinstance(form := self._app.screen, Form):
            form.action_close()

    def _confirm(self, control: SeatControl, args: Args | None = None) -> None:
        def send(sure: bool | None) -> None:
            if sure:
                self._game.use(control, args)

        if control.confirm:
            dialog = confirmation(control.label, control.confirm, tr("Back"), control.label)
            self._open(dialog, lambda: control in self._game.table.controls, send)
        else:
            send(True)

    def _open(self, dialog: Dialog[Any], stands: Callable[[], bool], then: Callable[[Any], None] | None = None) -> None:
        """Shows a dialog for as long as what it is about still `stands`."""
        dialog.follow = lambda: None if stands() else dialog.action_close()
        if stands():
            self._app.push_screen(dialog, then)
