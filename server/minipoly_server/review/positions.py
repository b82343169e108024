"""Sets the table up again from a recorded state, so that it holds only what every player could see.

No old move is run through the rules, so a record of any release will do.
"""

from collections.abc import Sequence

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Auction, Title
from minipoly_server.rules.mini import Mini
from minipoly_server.rules.registry import AnyGame, Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.rules.table import Player
from minipoly_server.rules.ten import Ten, ownership
from minipoly_server.rules.ten.board import LUCK
from minipoly_shared.events import Event
from minipoly_shared.menu import Menu
from minipoly_shared.state import State

AT_REST = ("roll", "end", "buy", "renovate")
"""The kinds of menu at which no debt, auction or offer is half done."""

_KINDS_BY_OPTION = {"bid": "auction", "accept": "offer", "renovate": "renovate", "roll": "roll", "end": "end"}


def kind_of(menu: Menu) -> str:
    """The first release recorded no kinds, but its options' ids tell those that matter."""
    if menu.kind:
        return menu.kind
    known = (kind for option, kind in _KINDS_BY_OPTION.items() if menu.option(option))
    return next(known, "buy" if menu.default == "pass" else "")


class Positions:
    """Follows one game's events, for the little that its states leave out."""

    def __init__(self, rules: Rules, setup: Setup[Settings]) -> None:
        if getattr(setup.settings, "live", False):  # Then every decision can be put to a computer as a menu.
            setup = Setup(setup.settings.model_copy(update={"live": False}), setup.board_toml)
        self._rules, self._setup = rules, setup
        self._first = 0
        self._rolled_a_double = False
        self._awaits_luck = False

    def follow(self, events: Sequence[Event], before: State | None) -> None:
        """`before` is the state that they happened in."""
        throws = [event for event in events if event["kind"] == "roll"]
        if throws and before:
            dice, was_jailed = throws[0]["dice"], before.player(throws[0]["seat"]).jailed
            self._rolled_a_double = len(dice) == 2 and dice[0] == dice[1] and not was_jailed
            self._awaits_luck = self._rules is Ten and any(event.get("to") == LUCK for event in events)
        for event in events:
            if event["kind"] == "start":
                self._first = event.get("seat", 0)

    def is_at_rest(self, state: State) -> bool:
        return state.menu is not None and kind_of(state.menu) in AT_REST and not self._awaits_luck

    def game(self, state: State) -> AnyGame:
        """A new game in that state. Unless that is at rest or has an auction's facts, the turn is about to begin."""
        assert state.turn is not None, "only a running game has a position"
        players = {
            each.seat: Player(each.seat, each.name, each.cash, each.position, each.jailed, each.out)
            for each in state.players
        }
        table = self._rules.table_type(
            players=players, round=state.round, turn=state.turn, first=self._first, time_is_up=state.last_round
        )
        if state.menu and kind_of(state.menu) in AT_REST:
            table.phase = kind_of(state.menu)
        game = self._rules(self._setup, table)
        match game:
            case Classic():
                self._set_up_classic(game, state)
            case Mini():
                table.owners = {deed.position: deed.owner for deed in state.deeds}
            case Ten():
                _set_up_ten(game, state)
        return game

    def _set_up_classic(self, game: Classic, state: State) -> None:
        table, menu = game.table, state.menu
        table.titles = {deed.position: Title(deed.owner, deed.level, deed.mortgaged) for deed in state.deeds}
        table.this_turn.doubles = int(self._rolled_a_double)
        if menu and menu.kind == "auction":
            facts = menu.facts
            bidders = sorted(facts["bidders"], key=lambda seat: (seat == facts["leader"], seat < menu.seat, seat))
            table.interruption = Auction(facts["position"], bidders, facts["bid"], facts["leader"])
        if game.player.out:
            table.phase = "over"


def _set_up_ten(game: Ten, state: State) -> None:
    for deed in state.deeds:
        game.table.ownership = ownership.after_buying(game.table.ownership, deed.position, deed.owner)
        if deed.level:
            game.table.ownership = ownership.after_renovating(game.table.ownership, deed.position)
