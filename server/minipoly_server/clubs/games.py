"""Who may make a club's game, and which member a join is from."""

from minipoly_server.clubs import directory
from minipoly_server.clubs.club import read_club
from minipoly_server.storage.clubs import ClubStore
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.i18n import msg


async def club_for_new_game(store: ClubStore, code: str, token: str | None) -> str:
    """The club's id, which is all that a game knows of it."""
    loaded = await directory.find(store, code)
    if not (loaded.club.member_with(token) or loaded.club.is_organiser(token)):
        raise Refusal(ErrorCode.BAD_TOKEN, msg("Only a member of the club can make a game in it."))
    return loaded.stored.id


async def member_ids(store: ClubStore, club_id: str | None, token: str) -> list[int]:
    if not club_id:
        raise invalid_field("member_token", msg("This game does not belong to a club."))
    stored = await store.with_id(club_id)
    club = stored and read_club(stored.document)
    if not (club and (member := club.member_with(token))):
        raise Refusal(ErrorCode.BAD_TOKEN, msg("You are not a member of this game's club."), "member_token")
    return club.ids_of(member)
