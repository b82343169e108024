"""A game's state as everyone sees it."""

from collections.abc import Container, Sequence
from itertools import groupby
from typing import Any

from minipoly_server.rules.frozen import FrozenPlayer, FrozenState
from minipoly_server.rules.game import Game
from minipoly_server.rules.table import Ending, Player
from minipoly_shared import state as public
from minipoly_shared.i18n import split


def view_of(game: Game[Any, Any], kinds: Sequence[str], autopilot: Container[int] = ()) -> public.State:
    """Given each seat's kind, and the seats on autopilot."""
    table, menu, panel = game.table, game.menu, game.panel()
    return FrozenState(
        status=game.status,
        round=table.round,
        turn=table.turn if menu else None,
        players=[_player(game, each, kinds[seat], seat in autopilot) for seat, each in table.players.items()],
        deeds=game.deeds(),
        panel={title: value.english for title, value in panel.items()},
        panel_i18n={title: value.i18n for title, value in panel.items()},
        menu=menu,
        result=_result(game, table.result) if table.result else None,
        next_game=None,
        offers=game.offers() if menu else [],
        paused=False,
        last_round=table.time_is_up,
    )


def _player(game: Game[Any, Any], player: Player, kind: str, autopilot: bool) -> public.Player:
    notes, notes_i18n = split(game.notes(player))
    return FrozenPlayer(
        seat=player.seat,
        name=player.name,
        kind=kind,
        cash=player.cash,
        worth=game.worth(player),
        position=player.position,
        jailed=player.jailed,
        out=player.out,
        autopilot=autopilot,
        notes=notes,
        notes_i18n=notes_i18n,
    )


def _result(game: Game[Any, Any], ending: Ending) -> public.Result:
    """The places go to the winners, then to others still in by worth, then to the rest by how long they lasted."""
    lasted = {seat: order for order, seat in enumerate(game.table.went_out)}

    def standing(seat: int) -> tuple[bool, bool, int]:
        player = game.table.players[seat]
        return seat in ending.winners, not player.out, lasted.get(seat, -1) if player.out else game.worth(player)

    places = [[*tied] for _, tied in groupby(sorted(game.table.players, key=standing, reverse=True), standing)]
    return public.Result(ending.winners, ending.reason, ending.text, text_i18n=ending.text_i18n, places=places)
