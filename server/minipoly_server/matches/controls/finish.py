"""Finishing now, with the richest as the winner, when all the people still in agree."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Blocked, Entry, Use, Viewer, control, rationed
from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import Vote
from minipoly_server.matches.vote_menu import AGREE, DISAGREE
from minipoly_server.rules.answers import checked_choice
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import listed, msg
from minipoly_shared.menu import Choice, Menu

_NO_VOTE = [Blocked(each, msg("Nobody has proposed to finish.")) for each in ("agree", "disagree")]
_TOO_OFTEN = msg("You have proposed that three times in this round. You can again in the next.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if vote := match.progress.vote:
        yield _PROPOSE.unless(msg("The table is already voting on that."))
        yield from _voting(match, viewer, vote)
    elif viewer.seat is None or viewer.not_playing:
        yield _PROPOSE.unless(viewer.not_playing)
    else:
        yield from rationed(_FINISH if match.people() == [viewer.seat] else _PROPOSE, match, viewer.seat, _TOO_OFTEN)
        yield from _NO_VOTE


def _voting(match: Match, viewer: Viewer, vote: Vote) -> Iterator[Entry]:
    undecided = _undecided(match, vote)
    if viewer.seat in undecided:
        yield control("agree", AGREE, _agree, urgent=True, shortcut="f", since=vote.since)
        yield control("disagree", DISAGREE, _disagree, urgent=True, shortcut="n", since=vote.since)
        yield msg("{player} proposes to finish now: the richest wins.", player=match.name(vote.agreed[0]))
    else:
        yield Blocked("agree", viewer.not_playing or msg("You have agreed already."))
        yield control("disagree", msg("Play on after all"), _disagree, since=vote.since).unless(viewer.not_playing)
        yield msg("Finishing now needs the agreement of {players}.", players=listed(map(match.name, undecided)))


def answer_menu(match: Match, menu: Menu, choice: Choice) -> list[Event]:
    checked_choice(menu, choice)
    chosen = match.note_choice(menu.seat, choice, by="player")
    return [chosen, *_cast(match, menu.seat, agrees=choice.option == "agree")]


def count_votes(match: Match) -> list[Event]:
    """Ends the game once all agree. A vote lapses after the round that follows it, as fortunes will have changed."""
    if not (vote := match.progress.vote):
        return []
    if match.game.status != "playing":
        _end_vote(match, vote)
        return []
    if match.game.table.round > vote.round + 1 or set(vote.agreed).isdisjoint(match.people()):
        _end_vote(match, vote)
        return [make_event("vote", msg("The proposal to finish has lapsed."), {})]
    if not (undecided := _undecided(match, vote)):
        _end_vote(match, vote)
        match.close_menu()
        return match.game.finish_now(match.dice, "agreed")
    occupants = match.progress.occupants
    needs_menu = (seat for seat in undecided if not (occupants[seat].uses_controls or match.computer_role(seat)))
    _ask(match, vote, next(needs_menu, None))
    return []


def _undecided(match: Match, vote: Vote) -> list[int]:
    """A creator who has gone, and whose seat the computer plays, counts as a guest who has been removed would."""
    hosting = match.progress.hosting
    gone = hosting.absent_creator if hosting and hosting.absent_creator in match.progress.autopilot else None
    return [seat for seat in match.people() if seat not in vote.agreed and seat != gone]


def _ask(match: Match, vote: Vote, seat: int | None) -> None:
    if vote.asking != seat:
        vote.asking = seat
        match.close_menu()


def _end_vote(match: Match, vote: Vote) -> None:
    _ask(match, vote, None)
    match.progress.vote = None


def _propose(match: Match, use: Use) -> list[Event]:
    match.progress.vote = Vote([use.seat], match.game.table.round, since=match.seq + 1)
    return [match.tell("vote", "{player} proposes to finish now: the richest wins.", use.seat)]


def _cast(match: Match, seat: int, *, agrees: bool) -> list[Event]:
    vote = match.progress.vote
    assert vote
    if agrees:
        vote.agreed.append(seat)
        return [match.tell("vote", "{player} agrees to finish.", seat)]
    _end_vote(match, vote)
    return [match.tell("vote", "{player} wants to play on.", seat)]


def _agree(match: Match, use: Use) -> list[Event]:
    return _cast(match, use.seat, agrees=True)


def _disagree(match: Match, use: Use) -> list[Event]:
    return _cast(match, use.seat, agrees=False)


_LABEL = msg("Finish now, richest wins")
_PROPOSE = control("finish", _LABEL, _propose, confirm=msg("The game ends if all the people still in agree."))
_FINISH = control("finish", _LABEL, _propose, confirm=msg("The game ends at once."))
