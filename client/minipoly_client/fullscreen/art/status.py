"""The top line: whose turn it is, the countdown, and whether the connection is down."""

from rich.text import Text

from minipoly_client.core.shapes import token
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art import styles
from minipoly_client.fullscreen.art.styles import CHALK, GOLD, LOSS, MUTED, literal
from minipoly_client.text import msg, spans, tr


def status_line(table: Table, width: int) -> Text:
    if table.outage:
        offline = styles.first_that_fits(width, f" ! {table.outage}") or f" ! {tr('Offline.')} {table.outage}"
        line = literal(styles.clipped(offline, width))
        line.align("left", width)
        line.stylize(styles.solid(LOSS))
        return line
    news = _news(table)
    line = Text.assemble(" ", news, literal(f"   {table.countdown}", "bold"))
    place = _place(table, width - line.cell_len - 2)
    line.align("left", width - len(place) - 1)
    line += literal(f"{place} ", MUTED)
    if table.own_menu and not table.state.paused:
        line.stylize(styles.solid(GOLD))
    return line


def _news(table: Table) -> Text:
    decider = table.decider
    if decider is None:
        return literal(tr("Game over") if table.state.result else tr("Waiting for players"), f"bold {CHALK}")
    if table.state.paused:
        return literal(tr("PAUSED"), f"bold {CHALK}")
    on_turn = decider.seat == table.state.turn
    if table.own_menu and len(table.seats) == 1:
        return literal(f"{token(decider.seat)} {tr('YOUR TURN') if on_turn else tr('YOUR CHOICE')}")
    news = msg("{player}'s turn", player=decider) if on_turn else msg("{player} decides", player=decider)
    return Text().join(styles.badge(decider, 26) if part.kind == "seat" else literal(part.text) for part in spans(news))


def _place(table: Table, room: int) -> str:
    parts, number = [table.title, table.game.code], table.state.round
    if number and (limit := table.round_limit):
        parts.append(tr("round {round} of {limit}", round=number, limit=limit))
    elif number:
        parts.append(tr("round {round}", round=number))
    parts += filter(None, [table.time_limit])
    while parts and len(" · ".join(filter(None, parts))) > room:
        del parts[0]
    return " · ".join(filter(None, parts))
