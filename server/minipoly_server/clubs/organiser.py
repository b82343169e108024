"""What each of the organiser's actions does to a club."""

from minipoly_server.clubs import members, usual
from minipoly_server.clubs.club import Club, Season, with_device
from minipoly_server.clubs.directory import Loaded
from minipoly_server.matches.hosting import hashed
from minipoly_server.matches.stored import read_config
from minipoly_server.storage.store import StoredGame
from minipoly_shared import clubs as actions
from minipoly_shared.codes import new_club_code
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.i18n import msg


def apply(loaded: Loaded, action: actions.ClubAction, token: str, now: float, game: StoredGame | None) -> None:  # noqa: C901
    """`token` is the organiser's. `game` is the one that the action names by its code, if it does."""
    club = loaded.club
    match action:
        case actions.RenameClub():
            club.name = action.name
        case actions.RenameMember():
            members.check_name_is_free(club, action.name, apart_from=action.member)
            club.member(action.member).name = action.name
        case actions.AboutMember(type="remove"):
            _remove(club, action.member)
        case actions.AboutMember():
            _sign_out(club, action.member, hashed(token))
        case actions.MergeMembers():
            _merge(club, action.member, action.into)
        case actions.AnswerRequest():
            _answer(club, action, now)
        case actions.TakeNewcomers():
            club.takes_newcomers = action.allowed
        case actions.OpenDoor():
            club.door_open_until = round(now + 60 * action.minutes, 3) if action.minutes else 0
        case actions.ReplaceLink():
            loaded.stored.code, club.requests, club.door_open_until = new_club_code(), {}, 0
        case actions.CloseSeason():
            _close_season(club, action.season, loaded.stored.results, now)
        case actions.StrikeGame():
            _strike(club, action, loaded.stored.results)
        case actions.SetUsualGame():
            if not game or (config := read_config(game.config)).club != loaded.stored.id:
                raise invalid_field("code", msg("That is not a game of this club."))
            club.usual, club.usual_request = usual.like(config)


def add_device(loaded: Loaded, token: str) -> None:
    """For whoever runs the server, when the organiser has lost their token."""
    loaded.club.organiser_hashes = with_device(loaded.club.organiser_hashes, hashed(token))


def _sign_out(club: Club, member_id: int, in_use: str) -> None:
    """The organiser's own member loses the keys of other devices, which then cannot run the club either."""
    member = club.member(member_id)
    voided = set(member.token_hashes) - {in_use}
    member.token_hashes = [each for each in member.token_hashes if each not in voided]
    club.organiser_hashes = [each for each in club.organiser_hashes if each not in voided]


def _remove(club: Club, member: int) -> None:
    club.member(member)
    del club.members[member]
    club.requests = {code: each for code, each in club.requests.items() if each.seat != member}


def _merge(club: Club, former: int, into: int) -> None:
    member, survivor = club.member(former), club.member(into, "into")
    if former == into:
        raise invalid_field("into", msg("Choose two different members."))
    survivor.token_hashes = with_device(survivor.token_hashes, *member.token_hashes)
    club.merged |= dict.fromkeys(club.ids_of(former), into)
    _remove(club, former)
    club.revision += 1


def _answer(club: Club, action: actions.AnswerRequest, now: float) -> None:
    request = club.requests.get(action.code)
    if not (request and request.seat == action.member and request.stands(now)):
        raise Refusal(ErrorCode.NOT_NOW, msg("That request no longer stands."))
    if action.type == "admit":
        members.let_in(club, action.member, request.token_hash)
    else:
        request.turned_away = True


def _close_season(club: Club, season: int, results: int, now: float) -> None:
    if season != len(club.seasons):
        raise Refusal(ErrorCode.NOT_NOW, msg("That is not the season that is under way."))
    if results == club.seasons[-1].after:
        raise Refusal(ErrorCode.NOT_NOW, msg("No game has finished in this season yet."))
    club.seasons.append(Season(round(now, 3), results))
    club.revision += 1  # A game that has ended just now may have been counted in the old season.


def _strike(club: Club, action: actions.StrikeGame, results: int) -> None:
    if not 1 <= action.game <= results:
        raise invalid_field("game", msg("That is not a game of this club."))
    if action.struck != (action.game in club.struck):
        club.struck ^= {action.game}
        club.revision += 1
