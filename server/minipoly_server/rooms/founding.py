"""Makes new games: from a request, or as the rematch of another."""

import secrets
from dataclasses import replace

from minipoly_server.rooms.stored import BOARD, TERMS, Occupant, Progress, Terms, progress_adapter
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
    terms = Terms(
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
    return _waiting(terms, rules.board(setup))


def sequel(terms: Terms, board: Board, seats: list[int], code: str, now: float) -> StoredGame:
    """A game like that one for the seats that played, with dice of its own."""
    kinds = [terms.kinds[seat] for seat in seats]
    return _waiting(replace(terms, code=code, created=now, kinds=kinds, secret=_new_secret()), board)


def _waiting(terms: Terms, board: Board) -> StoredGame:
    occupants = {
        seat: Occupant(_computer_name(terms.kinds, seat)) for seat, kind in enumerate(terms.kinds) if kind != "human"
    }
    return StoredGame(
        code=terms.code,
        created=terms.created,
        public=terms.public,
        config=TERMS.dump_json(terms),
        board=BOARD.dump_json(board),
        seq=0,
        status="waiting",
        vacant=True,
        updated=terms.created,
        state=progress_adapter().dump_json(Progress(occupants=occupants)),
    )


def _computer_name(kinds: list[str], seat: int) -> str:
    kind = kinds[seat]
    number = f" {kinds[: seat + 1].count(kind)}" if kinds.count(kind) > 1 else ""
    return kind.capitalize() + number


def _new_secret() -> str:
    return secrets.token_hex(32)
