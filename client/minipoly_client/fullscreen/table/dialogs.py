"""The dialogs for options and controls: lists of controls, forms and confirmations. Each follows the game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import App

from minipoly_client.core.confirming import question_for
from minipoly_client.core.estate import PLAN, Estate
from minipoly_client.core.live import LiveGame
from minipoly_client.core.table import SeatControl
from minipoly_client.core.trade import Trade, is_about_trade
from minipoly_client.fullscreen.art.styles import literal
from minipoly_client.fullscreen.table.forms.estate import EstateForm
from minipoly_client.fullscreen.table.forms.fields import FieldsForm
from minipoly_client.fullscreen.table.forms.form import Form
from minipoly_client.fullscreen.table.forms.trade import TradeForm
from minipoly_client.fullscreen.widgets.dialogs import Dialog, Pick, confirmation
from minipoly_client.fullscreen.widgets.lists import Entry
from minipoly_client.text import label_of, render, tr
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Menu, Option

LASTING_KINDS = ("draft", "auction")
"""Menus whose form stays open when other players' moves renew the menu."""


class GameDialogs:
    def __init__(self, app: App[Any], game: LiveGame, latest_chat: Sequence[Text]) -> None:
        self._app, self._game, self._latest_chat = app, game, latest_chat

    def follow(self) -> None:
        for screen in reversed(self._app.screen_stack):
            if isinstance(screen, Dialog):
                screen.follow()

    def entries(self, controls: Sequence[SeatControl], *, grouped: bool = True) -> list[Entry]:
        """Each one's value is a function to call."""
        return [
            Entry(literal(each.label), partial(self.use, each), True, render(each.control.group) if grouped else "")
            for each in controls
        ]

    @property
    def plan(self) -> SeatControl | None:
        return next((each for each in self._game.table.controls if each.id == PLAN), None)

    @property
    def trades(self) -> list[SeatControl]:
        return [each for each in self._game.table.controls if is_about_trade(each.control)]

    @property
    def why_no_offer(self) -> list[str]:
        return self._game.table.why_not(lambda control_id: control_id.startswith(("offer:", "accept:", "counter:")))

    def open_list(self, own: list[Entry]) -> None:
        """Lists the client's `own` entries, and after them every control."""
        self._pick(tr("More"), lambda: "", lambda: own + self.entries(self._game.table.controls))

    def open_trades(self) -> None:
        """Lists the offers to answer, to withdraw and to make. With one other player and no offer, goes to the form."""
        if len(trades := self.trades) == 1 and trades[0].control.fields:
            self.use(trades[0])
        else:
            self._pick(tr("Trade"), self._state_of_trade, lambda: self.entries(self.trades, grouped=False))

    def open_estate(self, position: int | None = None) -> bool:
        """For the owner of that square, or else whoever holds the keyboard. Returns whether they can have it."""
        table = self._game.table
        for control in table.controls:
            if (estate := Estate.of(table, control.seat, control.control)) and position in (None, *estate.levels):
                form = EstateForm(estate, position)
                self._open_form(form, partial(self._offered, control), partial(self._game.use, control))
                return True
        return False

    def choose(self, menu: Menu, option: Option) -> None:
        def standing() -> Option | None:
            now = self._game.table.own_menu
            is_same = now and (now.id == menu.id or (now.kind in LASTING_KINDS and _topic(now) == _topic(menu)))
            return now.option(option.id) if now and is_same else None

        def send(args: Args | None) -> None:
            if (now := self._game.table.own_menu) and standing():
                self._game.choose(now, option.id, args)

        if twin := self._twin(menu, option):
            self.use(twin)
        else:
            self._fill(menu.seat, render(menu.prompt, menu.prompt_i18n), standing, send)

    def use(self, control: SeatControl) -> None:
        if control.id == PLAN:
            self.open_estate()
        else:
            send = partial(self._game.use, control)
            self._fill(control.seat, control.label, partial(self._offered, control), send, control.label)

    def close_form(self) -> None:
        """For when a control has taken effect, since it may well be on offer again."""
        if isinstance(form := self._app.screen, Form):
            form.action_close()

    def _state_of_trade(self) -> str:
        return "\n".join([*self._game.table.notices, *self.why_no_offer])

    def _offered(self, control: SeatControl) -> Control | None:
        """The control as it now is, unless it has come to be about another square."""
        now = next((each.control for each in self._game.table.controls if each == control), None)
        return now if now and now.position == control.control.position else None

    def _twin(self, menu: Menu, option: Option) -> SeatControl | None:
        """A control that asks the same as an option. Its form is the better one: it outlasts the menu's moving on."""
        asked = menu.seat, option.position, option.fields
        controls = self._game.table.controls if option.fields and option.position is not None else ()
        return next(
            (each for each in controls if (each.seat, each.control.position, each.control.fields) == asked), None
        )

    def _fill(
        self,
        seat: int,
        title: str,
        standing: Callable[[], Option | Control | None],
        send: Callable[[Args | None], None],
        label: str = "",
    ) -> None:
        """Asks for any fields, then for any confirmation, and sends."""

        def confirm(args: Args | None) -> None:
            if not (now := standing()):
                return
            if question := question_for(self._game.table, seat, now, args or {}):
                dialog = confirmation(label or label_of(now), question, tr("Back"), label or label_of(now))
                dialog.follow = lambda: None if standing() else dialog.action_close()
                self._app.push_screen(dialog, lambda sure: send(args) if sure else None)
            else:
                send(args)

        if not (subject := standing()):
            return
        if trade := Trade.of(self._game.table, seat, subject):
            self._open_form(TradeForm(trade, self._game.draft(seat, subject.id)), standing, confirm)
        elif subject.fields:
            self._open_form(FieldsForm(self._game.table, title, subject), standing, confirm)
        else:
            confirm(None)

    def _open_form(
        self, form: Form, standing: Callable[[], Option | Control | None], send: Callable[[Args], None]
    ) -> None:
        def follow() -> None:
            if subject := standing():
                form.show(self._game.table, subject, self._latest_chat)
            else:
                form.action_close()

        form.send, form.follow = send, follow
        self._app.push_screen(form)
        form.call_later(follow)

    def _pick(self, title: str, text: Callable[[], str], entries: Callable[[], list[Entry]]) -> None:
        def follow() -> None:
            if text() != dialog.text:  # The same labels may now be about something else.
                dialog.say(text())
                dialog.choices.offer(entries())
            dialog.choices.refresh_offer(entries())

        dialog: Pick[Callable[[], None]] = Pick(title, text(), entries())
        dialog.follow = follow
        self._app.push_screen(dialog, lambda action: action and action())


def _topic(menu: Menu) -> object:
    return menu.seat, menu.kind, menu.facts.get("position")
