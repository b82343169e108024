"""A club that this client has open: its latest page, and the requests that are made in the user's name."""

from dataclasses import replace

from minipoly_client.core.descriptions import Invitation, invitation, tunnel_invitation
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError
from minipoly_client.net.clubs import ClubsApi
from minipoly_client.net.links import ClubLink, club_link_in
from minipoly_client.saved import clubs
from minipoly_client.saved.clubs import SavedClub
from minipoly_client.saved.seats import LOCAL, token_of
from minipoly_client.text import render, tr
from minipoly_shared.clubs import Club, ClubAction, You
from minipoly_shared.games import Ruleset


class LiveClub:
    """Every method may raise a ClientError or a Refusal. It shows and asks nothing."""

    def __init__(self, session: Session, link: ClubLink, page: Club, rulesets: list[Ruleset]) -> None:
        self.api, self.code, self.page = ClubsApi(link.server), link.code, page
        self.saved_name = LOCAL if link.server in session.own.urls else link.server
        self.saved = next((it for it in clubs.load() if (it.server, it.id) == (self.saved_name, page.id)), None)
        self._own, self._titles = session.own, {each.id: each.title for each in rulesets}

    @classmethod
    async def open(cls, session: Session, link: ClubLink) -> "LiveClub":
        api = ClubsApi(link.server)
        club = cls(session, link, await api.club(link.code), await api.rulesets())
        if club.token:
            await club.refresh()
        return club

    @property
    def token(self) -> str | None:
        return self.saved.token if self.saved else None

    @property
    def is_known(self) -> bool:
        return _is_somebody(self.page.you)

    @property
    def is_served_here(self) -> bool:
        return bool(self._own.guest_urls(self.api.server))

    @property
    def invitation(self) -> Invitation:
        nearby = [str(ClubLink(url, self.code)) for url in self._own.guest_urls(self.api.server)]
        if nearby and (tunnel := self._own.tunnel):
            return tunnel_invitation(str(ClubLink(tunnel.url, self.code)) if tunnel.url else None, nearby)
        return invitation(nearby or [self.page.url], hosting=bool(nearby))

    def title_of(self, ruleset: str) -> str:
        return render(self._titles.get(ruleset, ruleset))

    async def refresh(self) -> None:
        self._take(await self.api.club(self.code, self.token))

    async def organise(self, action: ClubAction) -> None:
        page = await self.api.organise(self.code, self.token, action)
        self.code = link.code if (link := club_link_in(page.url)) else self.code
        self._take(page)

    async def check(self, key: str) -> tuple[str, You]:
        """The token that a typed key, or a link with one, stands for, and whose it is. Nothing is saved."""
        token = token_of(link.key if (link := club_link_in(key)) and link.key else key)
        if not _is_somebody(you := (await self.api.club(self.code, token)).you):
            raise ClientError(tr("That key fits nobody in this club."))
        return token, you

    def use_token(self, token: str) -> None:
        """Call it before a new token is sent, so that no lost reply can leave a member whom nobody can be."""
        new = SavedClub(id=self.page.id, server=self.saved_name, code=self.code, name=self.page.name, token=token)
        self.save(replace(new, served_at=self.saved.served_at if self.saved else None))

    def save(self, saved: SavedClub) -> None:
        if saved != self.saved:
            clubs.keep(saved)
        self.saved = saved

    def _take(self, page: Club) -> None:
        self.page = page
        if self.saved:
            self.save(replace(self.saved, code=self.code, name=page.name, member=page.you.name))


def _is_somebody(you: You) -> bool:
    return you.member is not None or you.organiser
