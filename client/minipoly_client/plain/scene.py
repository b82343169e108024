"""Says how a game stands: the board, the players, one square, and what has happened."""

from rich.cells import cell_len

from minipoly_client.plain.console import MENU_LINES, Console
from minipoly_client.plain.ring import Ring, fitted
from minipoly_client.trouble import Trouble
from minipoly_client.wording import event_line, name_of
from minipoly_shared.board import Board, Square
from minipoly_shared.events import Event
from minipoly_shared.state import Player, State


def show_events(console: Console, events: list[Event], state: State) -> None:
    lines = (event_line(event, state) for event in events if event["kind"] != "result")
    console.explain(*(f"  {line}" for line in lines if line))


def show_board(console: Console, board: Board, state: State, *, above_menu: bool = False) -> None:
    """Where the screen is too short for both, the players go above the board, so that it is they who scroll away."""
    room = console.height - MENU_LINES
    ring = Ring(board, state, console).lines(room if above_menu else None)
    crowded = state.status == "playing" and len(ring) + len(state.players) >= room
    console.say("")
    if crowded:
        _show_standings(console, board, state)
    console.pin()
    console.say(*ring)
    if not crowded:
        _show_standings(console, board, state)


def show_players(console: Console, board: Board, state: State) -> None:
    names = [console.showable(player.name) for player in state.players]
    cells = max(map(cell_len, names), default=0)
    for player, name in zip(state.players, names, strict=True):
        mark = ">" if player.seat == state.turn else " "
        money = f"{f'${player.cash}':>6}  worth {f'${player.worth}':<6}"
        console.say(f"{mark}{console.symbol(player.seat)} {fitted(name, cells)} {money} {_whereabouts(player, board)}")


def show_result(console: Console, state: State) -> None:
    if state.result:
        console.explain("", f"Game over. {state.result.text}")


def show_holdings(console: Console, board: Board, state: State) -> None:
    squares = {square.position: square.name for square in board.squares}
    for player in state.players:
        if held := [squares.get(deed.position, "?") for deed in state.deeds if deed.owner == player.seat]:
            console.explain(f"{console.symbol(player.seat)} {player.name} owns {', '.join(held)}.")


def show_square(console: Console, square: Square, state: State) -> None:
    console.say(f"{square.name} (square {square.position})" + (f", ${square.price}" if square.price else ""))
    console.explain(*(f"  {line}" for line in (square.text, *square.details) if line))
    for deed in state.deeds:
        if deed.position == square.position:
            terms = filter(None, [deed.level_label, "mortgaged" if deed.mortgaged else f"rent now {deed.rent}"])
            console.explain(f"  Owned by {name_of(state, deed.owner)}: {', '.join(terms)}.")


def squares_named(board: Board, typed: str) -> list[Square]:
    """The square with that number or name, or else all whose names hold the text."""
    wanted = typed.casefold()
    exact = [square for square in board.squares if wanted in (str(square.position), square.name.casefold())]
    if found := exact or [square for square in board.squares if wanted in square.name.casefold()]:
        return found
    raise Trouble(f"No square is called '{typed}'.")


def _show_standings(console: Console, board: Board, state: State) -> None:
    console.explain("   ".join([f"Round {state.round}", *(f"{name}: {text}" for name, text in state.panel.items())]))
    show_players(console, board, state)


def _whereabouts(player: Player, board: Board) -> str:
    if player.out:
        return "out"
    place = [f"on {square.name}" for square in board.squares if square.position == player.position]
    states = ["in jail"] * player.jailed + ["on autopilot"] * player.autopilot
    return ", ".join([*place, *states, *player.notes])
