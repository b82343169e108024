"""Gets a finished game's review, and puts it into the rows and sentences that both terminals show."""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain
from typing import NamedTuple, TypeAlias

from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api, is_refusal
from minipoly_client.net.links import Link
from minipoly_client.net.reading import read
from minipoly_client.saved.records import Record
from minipoly_client.text import amount, msg, plural, render, tr, use_board
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import Text
from minipoly_shared.review import Remark, Review, Reviewing
from minipoly_shared.state import State

POLL_SECONDS = 0.4
MOST_BYTES = 2**28

Report: TypeAlias = Callable[[float], None]
"""Is told how far the work has got, from 0 to 1."""


class Highlight(NamedTuple):
    """Something that the replay can be opened at. `effect` is what it did to a chance, and may be empty."""

    seq: int
    seat: int
    title: str
    text: str
    effect: str


async def fetch_review(record: Record, report: Report) -> Review:
    """From the record's server. For a file, or a server of the first release, this computer works it out."""
    if not (record.updates and record.updates[-1].state.result):
        raise ClientError(tr("There is a review once the game is over."))
    use_board(record.board)
    if record.link:
        try:
            return await _from_server(record.link, report)
        except Refusal as refusal:
            if not is_refusal(refusal, ErrorCode.NOT_FOUND):
                raise
    return await _worked_out_here(record, report)


def progress_text(progress: float) -> str:
    return tr("Working out how the game was won: {percent}%", percent=round(100 * progress))


def chances_by_seat(review: Review) -> dict[int, list[int]]:
    """In per cent, turn by turn."""
    seats = review.chances[0].by_seat if review.chances else ()
    return {seat: [round(100 * each.by_seat[seat]) for each in review.chances] for seat in seats}


def figures(review: Review) -> tuple[list[str], dict[int, list[str]]]:
    """The headings of a table, and each seat's row."""
    headings = [tr("Dice"), tr("Choices")] if review.chances else []
    rows = {}
    for each in review.players:
        swings = [_signed(swing) for swing in (each.luck, each.choices) if swing is not None]
        rows[each.seat] = [*swings, amount(each.rent_earned), amount(each.rent_paid)]
    return [*headings, tr("Rent in"), tr("Rent out")], rows


def legend(review: Review) -> str:
    """What the table's figures mean, or else why there are no chances."""
    if review.notice:
        return render(review.notice, review.notice_i18n)
    return tr("Dice and Choices: the points of winning chance that each gave or took.")


def highlights(review: Review, state: State) -> list[Highlight]:
    """The turning points in order, then each person's decisions, then the best property and trade."""
    titled: list[tuple[str, Remark | None]] = [(tr("Turning point"), moment) for moment in review.moments]
    for each in review.players:
        titled += [(tr("Best decision"), each.best), (tr("Worst decision"), each.worst)]
    titled += [(tr("Best property"), review.best_property), (tr("Best trade"), review.best_trade)]
    return [
        Highlight(
            each.seq,
            each.seat,
            tr("{title}, round {round}:", title=title, round=each.round),
            render(each.text, each.text_i18n),
            render("", effect.i18n) if (effect := _effect(each, state)) else "",
        )
        for title, each in titled
        if each
    ]


def _effect(remark: Remark, state: State) -> Text | None:
    if remark.before is not None and remark.after is not None:
        before, after, player = round(100 * remark.before), round(100 * remark.after), state.player(remark.seat)
        return msg("{player}: from {before}% to {after}%.", player=player, before=before, after=after)
    if remark.worth is None:
        return None
    count = round(100 * abs(remark.worth))
    if remark.worth > 0:
        return plural("It gained {count} point.", "It gained {count} points.", count=count)
    return plural("It cost {count} point.", "It cost {count} points.", count=count)


def _signed(swing: float) -> str:
    points = round(100 * swing)
    return f"{points:+}" if points else "0"


async def _from_server(link: Link, report: Report) -> Review:
    while isinstance(reply := await Api(link.server).review(link.code), Reviewing):
        report(reply.progress)
        await asyncio.sleep(POLL_SECONDS)
    return reply


async def _worked_out_here(record: Record, report: Report) -> Review:
    """By the server's own code, as a child process."""
    command = sys.executable, "-P", "-m", "minipoly_server.review.saved"
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=MOST_BYTES)
    assert process.stdin
    assert process.stdout
    sending = asyncio.create_task(_send(record, process.stdin))
    try:
        async for line in process.stdout:
            if "progress" not in (reply := json.loads(line)):
                return read(Review, reply)
            report(reply["progress"])
    finally:
        sending.cancel()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    raise ClientError(tr("No review can be worked out from this record."))


async def _send(record: Record, child: asyncio.StreamWriter) -> None:
    """No faster than the child reads, so that neither holds the whole game."""
    head = json.dumps(record.head | {"count": len(record.updates)})
    with suppress(ConnectionError), closing(child):  # A child that gives up is reported by its silence.
        for line in chain([head], record.updates.as_sent()):
            child.write(f"{line}\n".encode())
            await child.drain()
