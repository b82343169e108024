"""What a person is shown, and must agree to, before an option or a control is sent."""

from minipoly_client.core.estate import Estate
from minipoly_client.core.table import Table
from minipoly_client.core.trade import Trade
from minipoly_client.text import render
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Option


def question_for(table: Table, seat: int, subject: Option | Control, args: Args) -> str:
    """The summary of an offer or a plan, or else the server's warning. It is empty if there is nothing to ask."""
    if form := Trade.of(table, seat, subject) or Estate.of(table, seat, subject):
        return "\n".join(form.summary(args))
    return table.addressed(table.state.player(seat), render(subject.confirm, subject.confirm_i18n))
