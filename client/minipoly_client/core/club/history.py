"""Looking things up in a club: the standings of any season, a member's page, and past games."""

import os
from pathlib import Path

from minipoly_client.core.club import descriptions
from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.club.membership import pick_member
from minipoly_client.core.frontend import Frontend, Question
from minipoly_client.net.links import Link
from minipoly_client.saved import records
from minipoly_client.saved.files import write_whole
from minipoly_client.text import isolated, render_all, tr
from minipoly_shared.clubs import Club, PastGame, StrikeGame


async def browse_standings(ui: Frontend, club: LiveClub) -> None:
    page = club.page
    while True:
        answers = [(tr("The whole table"), "table"), (tr("A member's page"), "member"), (tr("What is rated"), "rated")]
        answers += [(tr("Another season"), "season")] if len(page.seasons) > 1 else []
        season = descriptions.season_line(page.seasons[page.season - 1])
        match await ui.pick(tr("Standings"), [*answers, (tr("Back"), "back")], season):
            case "table":
                await ui.show_rows(season, descriptions.standings_rows(page.standings))
            case "member":
                member = await pick_member(ui, tr("Which member?"), page.standings)
                found = await club.api.member(club.code, member.id, page.season)
                await ui.show_rows(isolated(found.name), descriptions.member_rows(found))
            case "rated":
                await ui.show_paragraphs(tr("What is rated"), render_all(page.rating_rules, page.rating_rules_i18n))
            case "season":
                page = await _pick_season(ui, club)
                await ui.show_rows(
                    descriptions.season_line(page.seasons[page.season - 1]), descriptions.standings_rows(page.standings)
                )
            case _:
                return


async def _pick_season(ui: Frontend, club: LiveClub) -> Club:
    seasons = [(descriptions.season_line(each), each.number) for each in reversed(club.page.seasons)]
    return await club.api.club(club.code, season=await ui.pick(tr("Which season?"), seasons))


async def browse_games(ui: Frontend, club: LiveClub) -> None:
    cursor = None
    while True:
        page = await club.api.past_games(club.code, cursor)
        answers: list[tuple[str, PastGame | str]] = [(descriptions.past_game_line(it), it) for it in page.games]
        answers += [(tr("Older games"), "older")] if page.next else []
        answers += [(tr("Save all results as CSV"), "csv")] if page.games else []
        text = "" if page.games else tr("No game has finished yet.")
        match await ui.pick(tr("Past games"), [*answers, (tr("Back"), "back")], text):
            case PastGame() as game:
                await _open_game(ui, club, game)
            case "older":
                cursor = page.next
            case "csv":
                await _save_results(ui, club)
            case _:
                return


async def _open_game(ui: Frontend, club: LiveClub, game: PastGame) -> None:
    """It opens in the replay at once, unless there is something to choose or to explain."""
    answers = [(tr("Replay"), "replay")] if game.replay else []
    if club.page.you.organiser:
        answers.append((tr("Restore") if game.struck else tr("Strike it: it then counts for nobody"), "strike"))
    choice = "replay"
    if club.page.you.organiser or not game.replay:
        text = descriptions.past_game_line(game) if game.replay else tr("The replay is no longer kept")
        choice = await ui.pick(club.title_of(game.ruleset), [*answers, (tr("Back"), "back")], text, risky=["strike"])
    if choice == "replay":
        await ui.replay(await records.fetch(Link(club.api.server, game.code)))
    elif choice == "strike":
        await club.organise(StrikeGame(game=game.number, struck=not game.struck))


async def _save_results(ui: Frontend, club: LiveClub) -> None:
    text = (await club.api.results_csv(club.code)).replace(os.linesep, "\n")  # Writing it puts them back.

    async def save(typed: str) -> Path:
        path = _path_of(typed)
        if _exists(path):
            await ui.confirm(tr("Replace the file?"), tr("{path} exists already.", path=str(path)), tr("Replace it"))
        write_whole(path, text)
        return path

    path: Path = await ui.ask_until(Question(tr("File"), default="results.csv"), save)
    await ui.inform(tr("The results are in {path}.", path=str(path)))


def _path_of(typed: str) -> Path:
    return Path(os.path.expanduser(typed or "results.csv")).absolute()  # noqa: PTH111 (Path's raises for ~nobody)


def _exists(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path's raises for a name that is too long)
