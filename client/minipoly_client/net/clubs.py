"""A server's REST interface for clubs."""

import httpx

from minipoly_client.errors import ClientError
from minipoly_client.net.api import Api
from minipoly_client.net.reading import UNREADABLE
from minipoly_client.text import tr
from minipoly_shared import clubs
from minipoly_shared.games import NewGame

GAMES_PER_PAGE = 5


class ClubsApi(Api):
    async def create_club(self, name: str, key: str | None) -> clubs.CreatedClub:
        response = await self._request("POST", "/clubs", body=clubs.NewClub(name=name), key=key)
        return self._read(clubs.CreatedClub, response)

    async def club(self, code: str, token: str | None = None, season: int | None = None) -> clubs.Club:
        response = await self._request("GET", f"/clubs/{code}", token=token, query={"season": season})
        return self._read(clubs.Club, response)

    async def join_club(self, code: str, name: str, token: str) -> None:
        await self._request("POST", f"/clubs/{code}/members", body=clubs.NewMember(name=name, token=token))

    async def ask_to_return(self, code: str, member: int, token: str) -> clubs.PendingReturn | None:
        """None once the token is that member's."""
        body = clubs.ReturnRequest(member=member, token=token)
        response = await self._request("POST", f"/clubs/{code}/requests", body=body)
        return self._read(clubs.PendingReturn, response) if response.status_code == httpx.codes.ACCEPTED else None

    async def organise(self, code: str, token: str | None, action: clubs.ClubAction) -> clubs.Club:
        return self._read(clubs.Club, await self._request("POST", f"/clubs/{code}/actions", body=action, token=token))

    async def member(self, code: str, member: int, season: int) -> clubs.MemberPage:
        response = await self._request("GET", f"/clubs/{code}/members/{member}", query={"season": season})
        return self._read(clubs.MemberPage, response)

    async def usual_game(self, code: str) -> NewGame:
        """It is sent back and never shown, so its board keeps its tabs and line breaks."""
        response = await self._request("GET", f"/clubs/{code}/usual-game")
        try:
            return NewGame.model_validate_json(response.content)
        except UNREADABLE:
            raise ClientError(tr("This club's usual game needs a newer minipoly: upgrade this one.")) from None

    async def past_games(self, code: str, cursor: str | None) -> clubs.PastGames:
        response = await self._request("GET", f"/clubs/{code}/games", query={"cursor": cursor, "limit": GAMES_PER_PAGE})
        return self._read(clubs.PastGames, response)

    async def results_csv(self, code: str) -> str:
        return (await self._request("GET", f"/clubs/{code}/results.csv")).content.decode(errors="replace")

    # For a server that this client started.

    async def own_clubs(self, owner_key: str) -> list[clubs.OwnClub]:
        return self._read(list[clubs.OwnClub], await self._request("GET", "/own-clubs", token=owner_key))

    async def add_organiser(self, code: str, owner_key: str, token: str) -> None:
        await self._request(
            "POST", f"/own-clubs/{code}/organiser", body=clubs.OwnersToken(token=token), token=owner_key
        )
