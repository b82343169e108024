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
from minipoly_shared.messages import Update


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
    if record.head.get("simulated"):
        return Verdict(None, tr("This game was simulated. Its dice came from a seed, so there is nothing to check."))
    if game.status != "finished":
        return Verdict(False, tr("The dice cannot be checked yet: the game is not finished, so its secret is hidden."))
    same = [saved for saved in saved_games if saved.code == game.code or saved.commitment == game.dice.commitment]
    own = [(saved.commitment, seat) for saved in same for seat in saved.seats if seat.seat is not None]
    audit = _Audit(record)
    if flaw := next(chain(audit.flaws(), _mismatches(record, own)), None):
        return Verdict(False, tr("The dice do NOT check out. {flaw}", flaw=flaw))
    text = tr_plural(
        "The dice check out: {count} draw follows from the secret that the server committed to.",
        "The dice check out: all {count} draws follow from the secret that the server committed to.",
        count=audit.draws,
    )
    if any(seat.entropy for _, seat in own):
        return Verdict(True, f"{text} {tr('The commitment and entropy saved with your seat matched.')}")
    return Verdict(True, f"{text} {tr('The commitment saved with your seat matched.')}" if own else text)


class _Audit:
    """Checks a record in itself, reading each update once. `draws` counts those that it has checked."""

    def __init__(self, record: records.Record) -> None:
        self.draws = 0
        self._updates, self._proof = record.updates, record.game.dice
        self._source: dice.Draws | None = None
        with suppress(ValueError):
            if dice.commitment(secret := bytes.fromhex(self._proof.secret or "")) == self._proof.commitment:
                self._source = dice.Draws(secret)

    def flaws(self) -> Iterator[str]:
        """A gap comes first, since every draw after it would seem wrong."""
        wrong_draw = wrong_proof = None
        for expected, update in enumerate(self._updates, start=1):
            if update.seq != expected:
                yield tr("Update {seq} is missing.", seq=expected)
            wrong_draw = wrong_draw or self._wrong_draw(update)
            wrong_proof = wrong_proof or self._wrong_proof(update)
        if not self._updates or self._updates[-1].state.status != "finished":
            yield tr("The record stops at update {seq}, before the end of the game.", seq=len(self._updates))
        if not self._source:
            yield tr("The secret does not fit the commitment.")
        yield from filter(None, (wrong_draw, wrong_proof))

    def _wrong_draw(self, update: Update) -> str | None:
        if not self._source:
            return None
        throws = [(event.get("sides", 0), die) for event in update.events for die in event.get("dice", ())]
        for sides, die in throws:
            number = self.draws
            draw = msg("Draw {n}, in update {seq} (round {round})", n=number, seq=update.seq, round=update.state.round)
            if sides < 1:
                return tr("{draw}, has no number of sides.", draw=draw)
            if die != (due := self._source.draw(self._proof.entropy or "", number, sides)):
                return tr(
                    "{draw}, shows {die} where the secret and the entropy give {due}.", draw=draw, die=die, due=due
                )
            self.draws += 1
        return None

    def _wrong_proof(self, update: Update) -> str | None:
        parts = ("commitment", "entropy", "secret")
        if all(getattr(update.dice, part, None) in (None, getattr(self._proof, part)) for part in parts):
            return None
        return tr("Update {seq} announces another commitment, entropy or secret than the game's.", seq=update.seq)


def _mismatches(record: records.Record, own: list[tuple[str, seats.SavedSeat]]) -> Iterator[str]:
    proof = record.game.dice
    people = sorted(player.seat for player in record.updates[-1].state.players if player.kind == "human")
    entropies: dict[int | None, str] = dict(zip(people, (proof.entropy or "").split(","), strict=False))
    for commitment, seat in own:
        if commitment != proof.commitment:
            yield tr("The commitment is not the one that you saved when you joined.")
        if seat.entropy not in (None, entropies.get(seat.seat)):
            yield tr("The entropy of {player}'s seat is not the one that you sent when you joined.", player=seat.name)
