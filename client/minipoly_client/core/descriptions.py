"""Games in a line or two: an invitation, a saved game, and one in the public list."""

from typing import NamedTuple

from minipoly_client.net.links import is_loopback, is_private
from minipoly_client.saved.seats import LOCAL, SavedGame
from minipoly_client.text import date, joined, listed, msg, plural, render, tr, tr_plural
from minipoly_shared.games import Game
from minipoly_shared.i18n import Text
from minipoly_shared.state import State

HOSTING = "docs/host/hosting.md"


class Invitation(NamedTuple):
    link: str
    advice: list[str]
    is_temporary: bool = False  # Whether the link will be another when the game is continued.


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
        advice += [tr("`minipoly host --internet` gives a link that works from anywhere.")] if hosting else []
    return Invitation(link, advice)


def tunnel_invitation(link: str | None, nearby: list[str]) -> Invitation:
    """`link` is None while the tunnel is down. The `nearby` links do not go through it."""
    if not link:
        waiting = tr("The link for the internet is being replaced. This one works only on your own network.")
        return Invitation(nearby[0], [waiting], is_temporary=True)
    advice = [*invitation([link], hosting=False).advice, tr("This link works from anywhere, until you stop serving.")]
    if not is_loopback(nearby[0]):
        advice.append(tr("On your own network, {link} works too.", link=nearby[0]))
    return Invitation(link, advice, is_temporary=True)


def tunnel_news(link: str | None) -> str:
    if not link:
        return tr("The link for the internet has stopped working. The game is safe, and a new link is on its way.")
    return tr(
        "Send your friends this new link. They get their seats back with a seat key, or when you let them in: {link}",
        link=link,
    )


def saved_line(saved: SavedGame, state: State | None = None) -> str:
    """With the game's state, it names the opponents and says how things stand."""
    own = [seat.seat for seat in saved.seats]
    if state and (others := [player for player in state.players if player.seat not in own]):
        return tr(
            "{game} as {players}, with {others}: {status} ({code})",
            game=render(saved.title),
            players=listed(seat.name for seat in saved.seats),
            others=listed(others),
            status=_standing(state, own),
            code=saved.code,
        )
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
        when=date(saved.played, with_time=True),
    )


def _standing(state: State, own: list[int | None]) -> Text:
    if state.result:
        return msg("won by {players}", players=listed(map(state.player, state.result.winners)))
    if not state.menu:
        return msg("not started")
    if state.paused:
        return msg("paused")
    return msg("your turn") if state.menu.seat in own else msg("{player}'s turn", player=state.player(state.menu.seat))


def seats_and_rules(game: Game) -> str:
    """Of a game that has not started."""
    free = _free_seats(game)
    seats = tr_plural("{count} seat is free.", "{count} seats are free.", count=free) if free else ""
    return " ".join(filter(None, [seats, render(game.summary, game.summary_i18n)]))


def _free_seats(game: Game) -> int:
    return sum(not (seat.name or seat.kept_for) for seat in game.seats)


def public_line(game: Game, title: str) -> str:
    names = [seat.name for seat in game.seats if seat.name]
    if game.status == "waiting":
        status = plural("{count} seat free", "{count} seats free", count=_free_seats(game))
    else:
        status = msg("playing") if game.status == "playing" else msg("finished")
    players, title = listed(names) if names else msg("nobody yet"), render(title)
    return tr("{game} with {players}: {status} ({code})", game=title, players=players, status=status, code=game.code)
