"""Says how a game stands: the board, the players, one square, and what has happened."""

from rich.cells import cell_len

from minipoly_client.core.live import LiveGame
from minipoly_client.core.squares import name_of, ownership
from minipoly_client.core.table import Table
from minipoly_client.plain.console import MENU_LINES, Console
from minipoly_client.plain.ring import Ring, fitted
from minipoly_client.text import amount, isolated, labelled, listed, render, render_all, tr
from minipoly_shared.board import Square
from minipoly_shared.events import Event
from minipoly_shared.state import State


def show_events(console: Console, events: list[Event], table: Table) -> None:
    for event in events:
        if event["kind"] == "chat":
            console.explain(f"  <{table.speaker(event)}> {isolated(event.get('text', ''))}")
        elif event.get("text") and event["kind"] != "result":
            console.explain(f"  {render(event['text'], event.get('text_i18n'))}")


def show_invitation(console: Console, game: LiveGame) -> None:
    console.say("", tr("Invite a friend with this link (the code is {code}):", code=game.link.code), "")
    console.say(f"    {game.invitation.link}", "")
    console.explain(*game.invitation.advice)


def show_board(console: Console, table: Table, *, above_menu: bool = False) -> None:
    """Where the screen is too short for both, the players go above the board, so that it is they who scroll away."""
    room = console.height - MENU_LINES
    ring = Ring(table.board, table.state, console).lines(room if above_menu else None)
    crowded = table.state.status == "playing" and len(ring) + len(table.state.players) >= room
    console.say("")
    if crowded:
        _show_standings(console, table)
    console.pin()
    console.say(*ring)
    if not crowded:
        _show_standings(console, table)
    if table.result:
        console.explain("", f"{tr('Game over.')} {table.result}")


def show_players(console: Console, table: Table) -> None:
    names = [console.showable(isolated(player.name)) for player in table.standings]
    cells = max(map(cell_len, names), default=0)
    for player, name in zip(table.standings, names, strict=True):
        mark = ">" if player.seat == table.state.turn else " "
        money = f"{amount(player.cash):>6}  {tr('worth {amount}', amount=amount(player.worth)):<12}"
        place = tr("on {square}", square=name_of(table.board.squares[player.position]))
        remarks = tr("out") if player.out else ", ".join([place, *table.remarks(player)])
        console.say(f"{mark}{console.symbol(player.seat)} {fitted(name, cells)} {money} {remarks}")


def show_holdings(console: Console, table: Table) -> None:
    for player in table.state.players:
        if held := [
            name_of(table.board.squares[deed.position]) for deed in table.state.deeds if deed.owner == player.seat
        ]:
            console.explain(tr("{player} owns {squares}.", player=console.badge(player), squares=listed(held)))


def show_square(console: Console, square: Square, state: State) -> None:
    console.say(tr("{square} (square {position})", square=name_of(square), position=square.position))
    lines = [labelled(name, value) for name, value in ownership(square, state).items()]
    lines += [render(square.text, square.text_i18n), *render_all(square.details, square.details_i18n)]
    console.explain(*(f"  {line}" for line in lines if line))


def _show_standings(console: Console, table: Table) -> None:
    panel = (labelled(name, value) for name, value in table.panel.items())
    number, limit = table.state.round, table.round_limit
    reached = tr("Round {round} of {limit}", round=number, limit=limit) if limit else tr("Round {round}", round=number)
    console.explain("   ".join(filter(None, [reached, table.time_limit, *panel])))
    show_players(console, table)
