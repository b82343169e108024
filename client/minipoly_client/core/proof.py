"""Checks that a finished game's dice are the ones that its server committed to before anyone joined."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from minipoly_client.errors import ClientError
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.net.links import Link
from minipoly_client.saved import records, seats
from minipoly_client.text import msg, tr, tr_plural
from minipoly_shared import dice


@dataclass(slots=True)
class Verdict:
    """`text` says what was checked, or the first thing that is wrong. `ok` is None if nothing could be checked.

    `worths` has each seat's worth round by round, for the chart that stands beside the verdict.
    """

    ok: bool | None
    text: str
    worths: dict[int, list[int]] = field(default_factory=dict)

    @property
    def brief(self) -> str:
        """What to show at first. Only good news needs no detail."""
        return tr("The dice check out.") if self.ok else self.text


async def fetch_verdict(link: Link) -> Verdict:
    try:
        return verdict_on(await records.fetch(link))
    except USER_ERRORS as error:
        return Verdict(None, tr("The dice could not be checked. {cause}", cause=explain(error)))


def verdict_on(record: records.Record) -> Verdict:
    saved = []
    with suppress(ClientError):  # The record can still be checked in itself.
        saved = seats.load().games
    verdict = verify(record, saved)
    verdict.worths = records.worth_history(record)
    return verdict


def verify(record: records.Record, saved_games: Iterable[seats.SavedGame] = ()) -> Verdict:
    """Checks the record in itself, and against whichever of the saved games are this one."""
    game = record.game
    if record.document.get("simulated"):
        return Verdict(None, tr("This game was simulated. Its dice came from a seed, so there is nothing to check."))
    if game.status != "finished":
        return Verdict(False, tr("The dice cannot be checked yet: the game is not finished, so its secret is hidden."))
    same = [saved for saved in saved_games if saved.code == game.code or saved.commitment == game.dice.commitment]
    own = [(saved.commitment, seat) for saved in same for seat in saved.seats if seat.seat is not None]
    if flaw := next(chain(_gaps(record), _wrong_draws(record), _mismatches(record, own)), None):
        return Verdict(False, tr("The dice do NOT check out. {flaw}", flaw=flaw))
    text = tr_plural(
        "The dice check out: {count} draw follows from the secret that the server committed to.",
        "The dice check out: all {count} draws follow from the secret that the server committed to.",
        count=sum(len(event.get("dice", ())) for update in record.updates for event in update.events),
    )
    if any(seat.entropy for _, seat in own):
        return Verdict(True, f"{text} {tr('The commitment and entropy saved with your seat matched.')}")
    return Verdict(True, f"{text} {tr('The commitment saved with your seat matched.')}" if own else text)


def _gaps(record: records.Record) -> Iterator[str]:
    for expected, update in enumerate(record.updates, start=1):
        if update.seq != expected:
            yield tr("Update {seq} is missing.", seq=expected)
    if not record.updates or record.updates[-1].state.status != "finished":
        yield tr("The record stops at update {seq}, before the end of the game.", seq=len(record.updates))


def _wrong_draws(record: records.Record) -> Iterator[str]:
    proof, secret = record.game.dice, None
    with suppress(ValueError):
        secret = bytes.fromhex(proof.secret or "")
    if secret is None or dice.commitment(secret) != proof.commitment:
        yield tr("The secret does not fit the commitment.")
        return
    draws = dice.Draws(secret)
    throws = [(each, event, die) for each in record.updates for event in each.events for die in event.get("dice", ())]
    for number, (update, event, die) in enumerate(throws):
        draw = msg("Draw {n}, in update {seq} (round {round})", n=number, seq=update.seq, round=update.state.round)
        if event.get("sides", 0) < 1:
            yield tr("{draw}, has no number of sides.", draw=draw)
        elif die != (due := draws.draw(proof.entropy or "", number, event["sides"])):
            yield tr("{draw}, shows {die} where the secret and the entropy give {due}.", draw=draw, die=die, due=due)


def _mismatches(record: records.Record, own: list[tuple[str, seats.SavedSeat]]) -> Iterator[str]:
    proof, parts = record.game.dice, ("commitment", "entropy", "secret")
    for update in record.updates:
        if any(getattr(update.dice, part, None) not in (None, getattr(proof, part)) for part in parts):
            yield tr("Update {seq} announces another commitment, entropy or secret than the game's.", seq=update.seq)
    people = sorted(player.seat for player in record.updates[-1].state.players if player.kind == "human")
    entropies: dict[int | None, str] = dict(zip(people, (proof.entropy or "").split(","), strict=False))
    for commitment, seat in own:
        if commitment != proof.commitment:
            yield tr("The commitment is not the one that you saved when you joined.")
        if seat.entropy not in (None, entropies.get(seat.seat)):
            yield tr("The entropy of {player}'s seat is not the one that you sent when you joined.", player=seat.name)
