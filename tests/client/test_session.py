import asyncio
import http.server
import socket
import threading
from contextlib import closing

import psutil
import pytest

from minipoly_client.core.live import Changed, Left
from minipoly_client.core.own_servers import OwnServers
from minipoly_client.core.session import Session
from minipoly_client.core.table import SeatControl
from minipoly_client.errors import ClientError, NeedsAddress
from minipoly_client.launch import Hosting, Launch
from minipoly_client.net.api import Api
from minipoly_client.net.connection import Offline
from minipoly_client.saved import seats
from minipoly_shared.actions import Chat, Resign
from minipoly_shared.controls import Controls
from minipoly_shared.errors import Refusal
from minipoly_shared.games import NewGame
from tests.support.relay import Relay
from tests.support.servers import Server


@pytest.fixture
async def session():
    session = Session(Launch())
    with closing(session.own):
        yield session


async def next_of(game, kind):
    while not isinstance(news := await game.next(), kind):
        pass
    return news


async def test_a_seat_is_saved_before_its_join_is_sent_so_a_lost_reply_costs_nothing(server, session):
    code = server.create()["code"]
    with Relay(server.port) as relay:
        found = await session.find(f"{relay.url}/g/{code}")
        relay.to_client = False
        joining = asyncio.create_task(session.join(found, "Ada"))
        await asyncio.to_thread(relay.swallowed.wait)
        joining.cancel()  # As if the client had been killed.
        relay.cut()
        [saved] = session.unfinished()
        assert (await session.resume(saved)).table.seats == [0]
    assert [player["name"] for player in server.snapshot(code)["state"]["players"]] == ["Ada"]


async def test_a_refused_join_leaves_no_saved_seat(server, session):
    found = await session.find(server.create()["code"], server.url)
    server.join(found.link.code, "Ada")
    with pytest.raises(Refusal, match="already called"):
        await session.join(found, "ada")
    assert session.unfinished() == []


async def test_a_bare_code_is_looked_up_at_the_last_server_used(server, session):
    code = server.create()["code"]
    with pytest.raises(NeedsAddress):
        await session.find(code)
    await session.find(f"{server.url}/g/{server.create()['code']}")
    assert (await session.find(code.lower())).link.server == server.url


async def test_looking_at_a_new_address_does_not_send_it_the_token(server, session):
    game = await session.join(await session.find(server.create()["code"], server.url), "Ada")
    with Relay(server.port) as relay:
        found = await session.find(game.link.code, relay.url)
        assert session.has_moved(found.saved_as("ada"), found)
        assert game.saved.seats[0].token.encode() not in relay.sent
        await session.resume(found.saved_as("ada"), found)
        assert [saved.server for saved in session.unfinished()] == [relay.url]


async def test_what_happened_during_a_drop_is_told_once(server, session):
    with Relay(server.port) as relay:
        code, tokens = server.started()
        async with session.watch(await session.find(code, relay.url)) as game:
            await next_of(game, Changed)
            relay.accepting = False
            relay.cut()
            await next_of(game, Offline)
            server.act(code, tokens[0], type="chat", text="Missed me?")
            relay.accepting = True
            assert [event["text"] for event in (await next_of(game, Changed)).events] == ["Missed me?"]


async def test_resigning_before_the_start_forgets_the_seat(server, session):
    async with await session.join(await session.find(server.create()["code"], server.url), "Ada") as game:
        game.send(Resign())
        with pytest.raises(Left):
            await next_of(game, Offline)
    assert seats.load().games == []


async def test_a_seat_that_was_given_up_elsewhere_is_forgotten_on_resuming(server, session):
    game = await session.join(await session.find(server.create()["code"], server.url), "Ada")
    server.act(game.link.code, game.saved.seats[0].token, type="resign")
    with pytest.raises(ClientError, match="no longer yours"):
        await session.resume(game.saved)
    assert session.unfinished() == []


async def test_a_game_is_played_under_a_path_prefix(tmp_path, session):
    with Server(tmp_path / "games.db", "--public-url", "https://example.org/play") as server:
        code, _ = server.started()
        async with session.watch(await session.find(f"{server.url}/play/g/{code}")) as game:
            assert (await next_of(game, Changed)).connected
            assert game.invitation.link == f"https://example.org/play/g/{code}"


async def test_loopback_traffic_ignores_the_environments_proxy(server, session, monkeypatch):
    code, _ = server.started()
    with Relay(server.port) as proxy:
        for name in ("http_proxy", "https_proxy", "ws_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        async with session.watch(await session.find(code, server.url)) as game:
            assert isinstance(await game.next(), Changed)
        assert proxy.sent == b""


@pytest.mark.parametrize("status", [200, 404])
async def test_a_server_that_is_not_ours_is_called_that(session, status):
    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

    with http.server.HTTPServer(("127.0.0.1", 0), Page) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        with pytest.raises(ClientError, match="is not a minipoly server"):
            await session.find("ABC234", f"127.0.0.1:{other.server_port}")


async def test_an_invitation_names_no_address_twice():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    session = Session(Launch(hosting={"host": "127.0.0.1", "port": port, "public_url": url}))
    with closing(session.own):
        game = await session.create(await session.home(hosted=True), NewGame(ruleset="ten"), ["Ada"])
        invitation = game.invitation
        assert "".join([invitation.link, *invitation.advice]).count(f"{url}/g/{game.link.code}") == 1


@pytest.mark.parametrize(
    ("flags", "hosting"),
    [
        ({"host": "::1"}, Hosting("::1", 8123, "http://localhost")),
        ({"port": 9000}, Hosting("127.0.0.1", 9000, "http://localhost")),
        ({"public_url": ""}, Hosting("127.0.0.1", 8123)),
    ],
)
def test_a_flag_changes_only_its_own_part_of_a_continued_games_address(flags, hosting):
    assert Launch(hosting=flags).hosting_over(Hosting("127.0.0.1", 8123, "http://localhost")) == hosting


@pytest.mark.usefixtures("no_forks")
async def test_a_local_game_survives_the_death_of_its_server(session):
    before = psutil.Process().children()
    new = NewGame(ruleset="mini", seats=["human", "computer"])
    async with await session.create(await session.home(), new, ["Ada"]) as game:
        await next_of(game, Changed)
        [child] = set(psutil.Process().children()) - set(before)
        child.kill()
        await next_of(game, Offline)
        game.choose(game.my_menu, "roll")
        while not any(event["kind"] == "roll" for event in game.log):
            await game.next()
    assert [saved.server for saved in session.unfinished()] == ["local"]


@pytest.mark.usefixtures("no_forks", "home")
def test_a_server_started_before_the_event_loop_is_the_one_that_serves():
    def new_children():
        return set(psutil.Process().children()) - before

    async def serve():
        with closing(own):
            assert await Api(await own.serve_privately()).rulesets()
            assert new_children() == {child}

    before, own = set(psutil.Process().children()), OwnServers()
    own.start_early()
    [child] = new_children()
    asyncio.run(serve())
    assert not new_children()


async def test_a_rematch_that_expired_can_still_be_taken_up(server, session):
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign").raise_for_status()
    server.act(code, tokens[0], type="rematch").raise_for_status()
    rematch = server.snapshot(code)["state"]["next_game"]
    server.expire(rematch)
    async with await session.join_with_key(await session.find(code, server.url), tokens[1]) as finished:
        await next_of(finished, Controls)
        finished.use(next(each for each in finished.table.controls if each.opens_next_game))
        await next_of(finished, SeatControl)
    game = await session.next_game(finished)
    assert (game.link.code, [me.name for me in game.table.mine]) == (rematch, ["Bo"])


async def two_at_one_keyboard(server, session):
    """Ada and Bo wait here for a friend."""
    return await session.create(server.url, NewGame(ruleset="classic", seats=["human"] * 3), ["Ada", "Bo"])


@pytest.mark.parametrize(("leaver", "stayer"), [(0, "Bo"), (1, "Ada")])
async def test_when_one_of_two_at_a_keyboard_gives_up_the_seat_the_other_keeps_theirs(server, session, leaver, stayer):
    async with await two_at_one_keyboard(server, session) as game:
        game.send(Resign(), leaver)
        while len(game.table.seats) == 2:
            await game.next()
        server.join(game.link.code, "Cy")
        while "Cy" not in [player.name for player in game.table.state.players]:
            await game.next()
        assert [me.name for me in game.table.mine] == [stayer]
    assert [[seat.name for seat in saved.seats] for saved in seats.load().games] == [[stayer]]


async def test_resuming_forgets_only_the_seat_that_was_given_up_elsewhere(server, session):
    saved = (await two_at_one_keyboard(server, session)).saved
    server.act(saved.code, saved.seats[0].token, type="resign")
    assert (await session.resume(saved)).table.seats == [1]
    assert [[seat.name for seat in each.seats] for each in seats.load().games] == [["Bo"]]


async def test_two_at_a_keyboard_hear_everything_once_although_a_seat_is_given_up_during_a_drop(server, session):
    with Relay(server.port) as relay:
        async with await two_at_one_keyboard(relay, session) as game:
            while len(game.table.offered) < 2:
                await game.next()
            game.chat("Before")
            await next_of(game, Changed)
            relay.accepting = False
            relay.cut()
            await next_of(game, Offline)
            server.act(game.link.code, game.saved.seats[0].token, type="resign").raise_for_status()
            relay.accepting = True
            game.send(Chat(text="After", key="after"), 1)
            while game.table.seats != [1] or game.log[-1]["text"] != "After":
                await game.next()
            assert not game.table.outage
    assert list(game.log) == [event for update in server.record(game.link.code) for event in update["events"]]
