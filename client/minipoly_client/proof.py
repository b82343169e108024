"""Checks that a finished game's dice are the ones that its server committed to before anyone joined."""

from collections.abc import Iterable
from dataclasses import dataclass

from minipoly_client.records import Record
from minipoly_client.seats import SavedGame
from minipoly_shared import dice


@dataclass(frozen=True, slots=True)
class Verdict:
    """`text` is a sentence or two: what was checked, or the first thing that is wrong and where."""

    ok: bool
    text: str


class _Flaw(Exception):
    pass


def verify(record: Record, saved_games: Iterable[SavedGame] = ()) -> Verdict:
    """Checks the record in itself, and against whichever of the saved games are this one."""
    game = record.game
    own = [
        saved
        for saved in saved_games
        if (saved.code == game.code or saved.commitment == game.dice.commitment)
        and any(seat.seat is not None for seat in saved.seats)
    ]
    if game.status != "finished":
        return Verdict(False, "The dice cannot be checked yet: the game is not finished, so its secret is hidden.")
    try:
        _check_whole(record)
        draws = _check_draws(record, _secret(record))
        _check_announcements(record)
        for saved in own:
            _check_own(record, saved)
    except _Flaw as flaw:
        return Verdict(False, f"The dice do NOT check out. {flaw}")
    text = f"The dice check out: all {draws} draws follow from the secret that the server committed to."
    if own:
        both = any(seat.entropy for saved in own for seat in saved.seats)
        text += f" The {'commitment and entropy' if both else 'commitment'} saved with your seat matched."
    return Verdict(True, text)


def _check_whole(record: Record) -> None:
    for expected, update in enumerate(record.updates, start=1):
        if update.seq != expected:
            raise _Flaw(f"Update {expected} is missing.")
    if not record.updates or record.updates[-1].state.status != "finished":
        raise _Flaw(f"The record stops at update {len(record.updates)}, before the end of the game.")


def _secret(record: Record) -> bytes:
    proof = record.game.dice
    try:
        secret = bytes.fromhex(proof.secret or "")
    except ValueError:
        raise _Flaw("The secret does not fit the commitment.") from None
    if dice.commitment(secret) != proof.commitment:
        raise _Flaw("The secret does not fit the commitment.")
    return secret


def _check_draws(record: Record, secret: bytes) -> int:
    draws, entropy = dice.Draws(secret), record.game.dice.entropy or ""
    number = 0
    for update in record.updates:
        for event in update.events:
            sides = event.get("sides", 0)
            for shown in event.get("dice", ()):
                where = f"Draw {number}, in update {update.seq} (round {update.state.round})"
                if sides < 1:
                    raise _Flaw(f"{where}, has no number of sides.")
                if shown != (due := draws.draw(entropy, number, sides)):
                    raise _Flaw(f"{where}, shows {shown} where the secret and the entropy give {due}.")
                number += 1
    return number


def _check_announcements(record: Record) -> None:
    proof = record.game.dice
    for update in record.updates:
        for part in ("commitment", "entropy", "secret"):
            if getattr(update.dice, part, None) not in (None, getattr(proof, part)):
                raise _Flaw(f"Update {update.seq} announces another commitment, entropy or secret than the game's.")


def _check_own(record: Record, saved: SavedGame) -> None:
    proof = record.game.dice
    if saved.commitment != proof.commitment:
        raise _Flaw("The commitment is not the one that you saved when you joined.")
    people = sorted(player.seat for player in record.updates[-1].state.players if player.kind == "human")
    entropies = dict(zip(people, (proof.entropy or "").split(","), strict=False))
    for seat in saved.seats:
        if seat.seat is not None and seat.entropy is not None and entropies.get(seat.seat) != seat.entropy:
            raise _Flaw(f"The entropy of {seat.name}'s seat is not the one that you sent when you joined.")
