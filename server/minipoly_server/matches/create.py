"""Creates games, in the form in which they are stored: from a request, or as the rematch of another."""

import secrets
from dataclasses import replace

from minipoly_server.matches import stored
from minipoly_server.matches.stored import GameConfig, Occupant, Progress
from minipoly_server.rules.registry import check_seat_count, find_rules, set_up
from minipoly_server.storage.store import StoredGame
from minipoly_shared.board import Board
from minipoly_shared.codes import new_code
from minipoly_shared.games import NewGame

USUAL_TURN_SECONDS = 60


def new_game(request: NewGame, now: float) -> StoredGame:
    """A waiting game with only its computers seated. Raises a Refusal if the request is wrong."""
    rules = find_rules(request.ruleset)
    setup = set_up(rules, request.preset, request.settings, request.board_toml)
    check_seat_count(rules, len(request.seats))
    seconds = request.turn_seconds
    if seconds is None:
        seconds = USUAL_TURN_SECONDS if request.seats.count("human") > 1 else 0
    config = GameConfig(
        code=new_code(),
        created=now,
        public=request.public,
        ruleset=rules.id,
        settings=setup.settings.model_dump(mode="json"),
        board_toml=setup.board_toml,
        kinds=list(request.seats),
        turn_seconds=int(seconds) if seconds == int(seconds) else seconds,
        computer_delay=request.computer_delay,
        secret=_new_secret(),
    )
    return _waiting_game(config, rules.board(setup))


def rematch(config: GameConfig, board: Board, seats: list[int], code: str, now: float) -> StoredGame:
    """A game like that one, for the seats that played, with a dice secret of its own."""
    kinds = [config.kinds[seat] for seat in seats]
    config = replace(config, format=stored.FORMAT, code=code, created=now, kinds=kinds, secret=_new_secret())
    return _waiting_game(config, board)


def _waiting_game(config: GameConfig, board: Board) -> StoredGame:
    kinds = config.kinds
    occupants = {seat: Occupant(_computer_name(kinds, seat)) for seat, kind in enumerate(kinds) if kind != "human"}
    return StoredGame(
        code=config.code,
        created=config.created,
        public=config.public,
        config=stored.write_config(config),
        board=stored.write_board(board),
        seq=0,
        status="waiting",
        vacant=True,
        updated=config.created,
        state=stored.write_progress(Progress(occupants=occupants)),
    )


def _computer_name(kinds: list[str], seat: int) -> str:
    """A name, like a person's, is the same for everyone at the table, so it is not in the catalogue."""
    kind = kinds[seat]
    number = f" {kinds[: seat + 1].count(kind)}" if kinds.count(kind) > 1 else ""
    return kind.capitalize() + number


def _new_secret() -> str:
    return secrets.token_hex(32)
