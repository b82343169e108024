"""Games in a line or two: an invitation, a saved game, and one in the public list."""

import time
from typing import NamedTuple

from minipoly_client.net.links import is_loopback, is_private
from minipoly_client.saved.seats import LOCAL, SavedGame
from minipoly_client.text import joined, listed, msg, plural, render, tr
from minipoly_shared.games import Game

HOSTING = "docs/host/hosting.md"


class Invitation(NamedTuple):
    link: str
    advice: list[str]


def invitation(links: list[str], *, hosting: bool) -> Invitation:
    """`links` has the likeliest first."""
    link, *others = links
    advice = [tr("A friend needs only a browser. In a terminal, it is: minipoly join LINK")]
    if others:
        advice.append(tr("If that address does not work, try {links}", links=joined(others, "commas")))
    if hosting and not is_loopback(link):
        advice.append(tr("If nobody gets through, let Python accept connections in this computer's firewall."))
    if is_loopback(link):
        advice.append(tr("This link works only on this computer. To play with others, see {page}.", page=HOSTING))
    elif is_private(link):
        advice.append(tr("This link works only on your own network. For a friend elsewhere, see {page}.", page=HOSTING))
    return Invitation(link, advice)


def saved_line(saved: SavedGame) -> str:
    if saved.hosting:
        where = msg("hosted here")
    else:
        where = msg("on this computer") if saved.server == LOCAL else msg("at {server}", server=saved.server)
    return tr(
        "{game} as {players}, {where} ({code}, {when})",
        game=render(saved.title),
        players=listed(seat.name for seat in saved.seats),
        where=where,
        code=saved.code,
        when=time.strftime("%d %b %H:%M", time.localtime(saved.played)),
    )


def public_line(game: Game, title: str) -> str:
    names = [seat.name for seat in game.seats if seat.name]
    if game.status == "waiting":
        status = plural("{count} seat free", "{count} seats free", count=len(game.seats) - len(names))
    else:
        status = msg("playing") if game.status == "playing" else msg("finished")
    players, title = listed(names) if names else msg("nobody yet"), render(title)
    return tr("{game} with {players}: {status} ({code})", game=title, players=players, status=status, code=game.code)
