"""Creates games, in the form in which they are stored: from a request, or as the rematch of another."""

import secrets
from dataclasses import replace

from minipoly_server.matches import stored
from minipoly_server.matches.hosting import Hosting, KeptSeat, hashed
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_names, free_computer_name
from minipoly_server.matches.stored import GameConfig, Occupant, Progress
from minipoly_server.rules.registry import check_seat_count, find_rules, set_up
from minipoly_server.storage.store import StoredGame
from minipoly_shared.board import Board
from minipoly_shared.codes import new_code
from minipoly_shared.games import NewGame, Series

USUAL_TURN_SECONDS = 60
MOST_RESTING = 8  # Earlier winners who stay in the score of a series while they do not play.


def new_game(request: NewGame, now: float, host_token: str | None = None, club_id: str | None = None) -> StoredGame:
    """A waiting game with only its computers seated, hosted if it has a token. Raises a Refusal for a wrong request."""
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
        order=request.order,
        minutes=request.minutes,
        club=club_id,
    )
    hosting = Hosting(token_hash=hashed(host_token), host_seen=now) if host_token else None
    check_names(request.names, taken=[each.name for each in _computers(config.kinds).values()])
    return _waiting_game(config, rules.board(setup), _computers(config.kinds), hosting)


def rematch(match: Match, code: str, now: float) -> StoredGame:
    """A game like that finished one, for the seats that played, with a dice secret of its own."""
    config = replace(match.config, format=stored.FORMAT, code=code, created=now, secret=_new_secret())
    board = match.rules.board(match.setup)  # Not the stored board, which in format 1 has no facts.
    seats = sorted(match.progress.occupants)
    if not match.progress.hosting:
        kinds = [config.kinds[seat] for seat in seats]
        return _waiting_game(replace(config, kinds=kinds), board, _computers(kinds), None)
    kinds = [match.played_by(seat) if seat in seats else "human" for seat in range(seats[-1] + 1)]
    config = replace(config, kinds=kinds, series=series_after(match))
    return _waiting_game(config, board, _computers_after(match), _hosting_after(match, now))


def series_after(match: Match) -> Series:
    """The score with this finished game counted in: for those who played it, and for winners who sat it out."""
    earlier, table = match.config.series or Series("", 0, {}), match.game.table
    assert table.result
    wins = {
        each.name: earlier.wins.get(each.name, 0) + (seat in table.result.winners)
        for seat, each in table.players.items()
    }
    resting = [(name, count) for name, count in earlier.wins.items() if count and name not in wins]
    return Series(match.config.code, earlier.played + 1, wins | dict(resting[:MOST_RESTING]))


def _computers_after(match: Match) -> dict[int, Occupant]:
    """They keep their names, since the score goes by name. One that played for a removed person gets its own."""
    occupants, computers = match.progress.occupants, {}
    taken = [each.name for each in occupants.values()]
    for seat, each in sorted(occupants.items()):
        if (kind := match.played_by(seat)) != "human":
            name = each.name if each.name.startswith(kind.capitalize()) else free_computer_name(kind, taken)
            computers[seat] = Occupant(name)
            taken.append(name)
    return computers


def _hosting_after(match: Match, now: float) -> Hosting:
    before = match.hosting
    kept = {
        seat: KeptSeat(
            occupant.name,
            [*occupant.token_hashes, *([before.token_hash] if seat == before.creator else [])],
            was_creator=seat == before.creator,
            was_host=seat == before.host,
            muted=occupant.muted,
            member=occupant.member,
        )
        for seat, occupant in match.progress.occupants.items()
        if occupant.token_hash and seat not in before.declined
    }
    return Hosting(token_hash=before.token_hash, host_seen=now, spectator_chat=before.spectator_chat, kept=kept)


def _waiting_game(
    config: GameConfig, board: Board, computers: dict[int, Occupant], hosting: Hosting | None
) -> StoredGame:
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
        state=stored.write_progress(Progress(occupants=computers, hosting=hosting)),
        club=config.club,
    )


def _computers(kinds: list[str]) -> dict[int, Occupant]:
    return {seat: Occupant(_computer_name(kinds, seat)) for seat, kind in enumerate(kinds) if kind != "human"}


def _computer_name(kinds: list[str], seat: int) -> str:
    """A name, like a person's, is the same for everyone at the table, so it is not in the catalogue."""
    kind = kinds[seat]
    number = f" {kinds[: seat + 1].count(kind)}" if kinds.count(kind) > 1 else ""
    return kind.capitalize() + number


def _new_secret() -> str:
    return secrets.token_hex(32)
