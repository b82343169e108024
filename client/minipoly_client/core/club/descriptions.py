"""A club's tables, standings, members and past games, as lines of text."""

from collections.abc import Sequence

from minipoly_client.text import date, isolated, joined, listed, msg, plural, say, tr
from minipoly_shared.clubs import Finisher, MemberPage, OpenTable, PastGame, Season, Standing, You
from minipoly_shared.i18n import Text

CHART_WIDTH, CHART_HEIGHT = 56, 7


def who_you_are(you: You) -> str:
    if you.name:
        return (
            tr("You are {name}, the organiser.", name=you.name)
            if you.organiser
            else tr("You are {name}.", name=you.name)
        )
    return tr("You are the organiser.") if you.organiser else tr("You are not a member on this computer.")


def table_line(table: OpenTable, title: str, *, sits: bool) -> str:
    offer = _table_offer(table, title, sits=sits)
    return offer if table.present or table.seated else f"{offer} · {tr('Nobody is connected')}"


def _table_offer(table: OpenTable, title: str, *, sits: bool) -> str:
    players = listed(table.players) if table.players else msg("nobody yet")
    if table.your_turn:
        return tr("Your turn: {game} with {players}", game=title, players=players)
    if table.seated:
        return tr("Return: {game} with {players}", game=title, players=players)
    if sits:
        seats = plural("{count} seat free", "{count} seats free", count=table.free_seats)
        return tr("Sit down: {game} with {players} ({seats})", game=title, players=players, seats=seats)
    return tr("Watch: {game} with {players}", game=title, players=players)


def standings_rows(standings: list[Standing], most: int | None = None, you: int | None = None) -> list[str]:
    """Those who have not played come last, with no rank. Past the first `most`, only `you` are listed."""
    if not standings:
        return [tr("The club has no members yet.")]
    rows = [
        (str(rank) if each.games else "", _rating(each), str(each.games), str(each.wins), isolated(each.name))
        for rank, each in enumerate(sorted(standings, key=lambda each: not each.games), start=1)
        if most is None or rank <= most or each.id == you
    ]
    return _columns([("#", tr("Rating"), tr("Games"), tr("Wins"), tr("Member")), *rows])


def season_line(season: Season) -> str:
    if season.ended:
        return tr(
            "Season {number}: {began} to {ended}",
            number=season.number,
            began=date(season.began),
            ended=date(season.ended),
        )
    return tr("Season {number}: since {began}", number=season.number, began=date(season.began))


def member_rows(member: MemberPage) -> list[str]:
    games = plural("{count} game", "{count} games", count=member.games)
    wins = plural("{count} win", "{count} wins", count=member.wins)
    figures = joined([msg("rating {rating}", rating=_rating(member).strip()), games, wins], "commas")
    rows = [tr("Season {season}: {figures}", season=member.season, figures=figures), ""]
    if len(member.ratings) < 2:
        return [*rows, tr("No rated games yet.")]
    count = len(member.ratings) - 1
    caption = plural("Rating over the last {count} rated game", "Rating over the last {count} rated games", count=count)
    rivals = [(str(each.ahead), str(each.behind), str(each.level), isolated(each.name)) for each in member.rivals]
    record = _columns([(tr("Ahead"), tr("Behind"), tr("Level"), tr("Against")), *rivals])
    return [*rows, say(caption), *_chart(member.ratings), "", *record]


def past_game_line(game: PastGame) -> str:
    players, day = joined(map(_finisher, game.players), "commas"), date(game.finished)
    if game.struck:
        return tr("{day}, struck: {players}", day=day, players=players)
    if not any(each.rated for each in game.players):
        return tr("{day}, not rated: {players}", day=day, players=players)
    return tr("{day}: {players}", day=day, players=players)


def _finisher(player: Finisher) -> Text:
    exits = {"resigned": msg("resigned"), "walked_away": msg("walked away"), "removed": msg("removed")}
    notes = [*[msg("guest")] * (player.kind == "guest"), *([exits[player.exit]] if player.exit else [])]
    if notes:
        return msg("{place}. {name} ({notes})", place=player.place, name=player.name, notes=joined(notes, "commas"))
    return msg("{place}. {name}", place=player.place, name=player.name)


def _rating(standing: Standing) -> str:
    return f"{standing.rating}{'?' if standing.uncertain else ' '}"


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """A name comes last, so that its width and its direction cannot disturb the figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _chart(ratings: list[int]) -> list[str]:
    """In ASCII, which every console has."""
    low, high, top = min(ratings), max(*ratings, min(ratings) + 1), CHART_HEIGHT - 1
    levels = []
    for column in range(CHART_WIDTH):
        game, part = divmod(column * (len(ratings) - 1), CHART_WIDTH - 1)
        rating = ratings[game] + (part and (ratings[game + 1] - ratings[game]) * part / (CHART_WIDTH - 1))
        levels.append(round((rating - low) * top / (high - low)))
    labels = {0: low, top: high}
    return [
        f"{labels.get(level, ''):>5} |" + "".join("*" if each == level else " " for each in levels).rstrip()
        for level in range(top, -1, -1)
    ]
