"""The ways to a club's page: by a link, from the saved ones, by serving one from this computer, or by starting one."""

from contextlib import suppress
from dataclasses import replace

from minipoly_client.core.club import membership
from minipoly_client.core.club.live import LiveClub
from minipoly_client.core.club.organising import Organising, valid_club_name
from minipoly_client.core.club.page import ClubMenu, Play
from minipoly_client.core.frontend import Back, Frontend, Question
from minipoly_client.core.new_game import asking_for_key, home_server, own_clubs, use_tunnel
from minipoly_client.core.own_servers import own_database
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError
from minipoly_client.net.clubs import ClubsApi
from minipoly_client.net.links import ClubLink, club_link_in
from minipoly_client.saved import clubs
from minipoly_client.saved.clubs import SavedClub
from minipoly_client.saved.seats import LOCAL
from minipoly_client.text import tr
from minipoly_shared.clubs import OwnClub
from minipoly_shared.codes import new_token


class Clubs:
    """`play` shows a game until the user leaves it."""

    def __init__(self, ui: Frontend, session: Session, play: Play) -> None:
        self._ui, self._session, self._play = ui, session, play

    async def open(self, typed: str | None) -> None:
        match await self._pick() if typed is None else _parse(typed):
            case ClubLink() as link:
                await self._show(await self._reach(link))
            case OwnClub() as own:
                await self.host(own.code)
            case _:
                await self._start()

    async def host(self, code: str) -> None:
        """Serves a club of this computer's database. Its owner is its organiser, whatever keys have been lost."""
        server = await self._serve()
        club = await LiveClub.open(self._session, ClubLink(server, code))
        if not club.page.you.organiser:
            club.use_token(token := club.token or new_token())
            await club.api.add_organiser(code, self._session.own.owner_key(server) or "", token)
            await club.refresh()
        await self._show(club)

    async def _pick(self) -> ClubLink | OwnClub | None:
        """None for a new one."""
        session, ui = self._session, self._ui
        may_have_own = own_database().exists() and not session.server
        own = await own_clubs(session, await session.own.serve_privately()) if may_have_own else []
        while True:
            saved = [each for each in clubs.load() if each.server != LOCAL]
            elsewhere = [(tr("{name}, at {server}", name=each.name, server=each.server), each) for each in saved]
            answers: list[tuple[str, SavedClub | OwnClub | str]] = [*elsewhere]
            answers += [(tr("{name}, served from this computer", name=each.name), each) for each in own]
            answers += [(tr("Open a club's link"), "link"), (tr("Start a club"), "start")]
            answers += [(tr("Forget one of these..."), "forget")] if saved else []
            text = tr("One link for your group that lasts, with its games and a league table.")
            match await ui.pick(tr("Clubs"), [*answers, (tr("Back"), "back")], text):
                case SavedClub() as club:
                    return ClubLink(club.server, club.code)
                case OwnClub() as club_here:
                    return club_here
                case "link":
                    return await ui.ask_until(Question(tr("The club's link")), _parse)
                case "start":
                    return None
                case "forget":
                    title, choices = tr("Forget your key to which club?"), [*elsewhere, (tr("None of them"), None)]
                    if unwanted := await ui.pick(title, choices, risky=saved):
                        clubs.forget(unwanted)
                case _:
                    raise Back

    async def _reach(self, link: ClubLink) -> LiveClub:
        launch, club = self._session.launch, await LiveClub.open(self._session, link)
        if key := link.key or launch.key:
            await membership.use_key(self._ui, club, key)
        await membership.bring_key_from_old_address(self._ui, club)
        if launch.name and club.page.you.member is None:
            await membership.join_as(club, launch.name)
        return club

    async def _start(self) -> None:
        ui, session = self._ui, self._session
        where = tr("It will be on this computer, and open to friends while `minipoly host` runs.")
        if session.server:
            where = tr("It will be on the server {server}.", server=session.server)
        name = await ui.ask_until(Question(tr("The club's name"), where), valid_club_name)
        api = ClubsApi(session.server or await self._serve())
        made = await asking_for_key(
            ui, session, api.server, lambda: api.create_club(name, session.server_keys.get(api.server))
        )
        club = await LiveClub.open(session, ClubLink(api.server, made.code))
        club.use_token(made.token)
        await club.refresh()
        self._note_address(club)
        with suppress(Back):
            await membership.join(ui, club, session.usual_name())
        await self._show(club)

    async def _serve(self) -> str:
        if self._session.launch.internet and not self._session.own.tunnel:
            await use_tunnel(self._ui, self._session)
        return await home_server(self._ui, self._session, hosted=True)

    def _note_address(self, club: LiveClub) -> bool:
        """Returns whether this computer serves the club at another address than last time."""
        if not (club.is_served_here and club.saved):
            return False
        before, now = club.saved.served_at, club.invitation.link.rpartition("/c/")[0]
        club.save(replace(club.saved, served_at=now))
        return now != before

    async def _show(self, club: LiveClub) -> None:
        if self._note_address(club) and self._ui.interactive:
            reason = tr(
                "The club has a new address, so send everyone the link. Their browsers will not know who they are."
            )
            with suppress(Back):
                await Organising(self._ui, club).offer_door(reason)
        await ClubMenu(self._ui, self._session, club, self._play).run()
        if club.is_served_here:
            self._session.own.stop_hosting()


def _parse(typed: str) -> ClubLink:
    if not (link := club_link_in(typed)):
        raise ClientError(tr("That is not a club's link. One has a server's address, then /c/ and a long code."))
    return link
