"""`minipoly host --internet`, with the stand-in of cloudflared.py as the only program on the PATH."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest

from minipoly_client.core import tunnel
from minipoly_client.errors import ClientError
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.widgets import guard
from minipoly_server.costs.limits import Limits
from tests.client.fullscreen.player import playing
from tests.support.servers import Client, free_port
from tests.support.terminals import ALWAYS_THE_FIRST, Process
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script, and takes signals")

LINK = r"https://([\w-]+\.trycloudflare\.com)/g/(\w+)"


class StandIn:
    def __init__(self, folder):
        self.folder, self.program = folder, folder / "cloudflared"
        self.program.write_text(f"#!{sys.executable}\n{Path(__file__).with_name('cloudflared.py').read_text()}")
        self.program.chmod(0o755)
        (folder / "runs").touch()
        (folder / "config.yml").write_text("ingress:\n  - service: http_status:404\n")  # The user's own.

    @property
    def runs(self):
        return [SimpleNamespace(**json.loads(line)) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def edge(self):
        """A client that comes through the latest tunnel."""
        return Client(self.runs[-1].port)

    def running(self):
        return [run.pid for run in self.runs if is_running(run.pid)]


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    settings = {"PATH": tmp_path, "STAND_IN": tmp_path, "MINIPOLY_HOME": tmp_path / "ada", "TUNNEL_LOGLEVEL": "error"}
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    stand_in = StandIn(tmp_path)
    yield stand_in
    eventually(lambda: not stand_in.running(), "the tunnel to end")


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def host(cloudflared, tmp_path, port):
    """Starts the host, in plain mode."""
    started = []

    def start(*flags):
        started.append(Process(tmp_path / "ada", "host", "--internet", "--host", "127.0.0.1", "--port", port, *flags))
        return started[-1]

    yield start
    for process in started:
        process.close()


def invited(host):
    """A host in the waiting room, the name in their link, and its code."""
    ada = host().type(1, 1, "Ada")
    return ada, *ada.expect(LINK).groups()


def test_a_friend_plays_a_whole_game_through_the_tunnel(host, cloudflared, tmp_path):
    ada, name, code = invited(host)
    assert name == cloudflared.runs[-1].host
    with Process(tmp_path / "bo", "join", f"{cloudflared.edge.url}/g/{code}", "--name", "Bo") as bo:
        ada.type(*ALWAYS_THE_FIRST)
        assert "Game over" in bo.type(*ALWAYS_THE_FIRST).ends_with(0)
    assert ada.ends_with(0).count("Cloudflare, which can see") == 1
    assert len(cloudflared.runs) == 1
    assert not cloudflared.running()


def test_every_page_gets_the_https_link_and_its_qr_code_also_after_the_server_is_revived(host, cloudflared, port):
    def link_at(client):
        with suppress(httpx.TransportError):
            return client.snapshot(code)["game"]["url"]

    ada, name, code = invited(host)
    nearby, link = Client(port), f"https://{name}/g/{code}"
    assert link_at(nearby) == link_at(cloudflared.edge) == link
    qr_codes = {
        each.http.get(f"{each.url}/g/{code}/qr.svg").raise_for_status().text for each in (nearby, cloudflared.edge)
    }
    assert len(qr_codes) == 1
    assert cloudflared.edge.http.get(f"{cloudflared.edge.url}/metrics").status_code == 404
    [server] = {each.pid for each in psutil.net_connections() if each.laddr == ("127.0.0.1", port) and not each.raddr}
    os.kill(server, signal.SIGKILL)
    ada.expect("Connected again")
    assert link_at(nearby) == link_at(cloudflared.edge) == link


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has more loopback addresses than one")
@pytest.mark.parametrize("way", ["tunnel", "local network"])
def test_limits_count_a_visitors_own_address_whatever_they_claim(host, cloudflared, port, way):
    def guesses(address, count):
        transport = httpx.HTTPTransport(local_address=address)
        with httpx.Client(transport=transport, timeout=PATIENCE, trust_env=False) as visitor:
            for number in range(count):
                claims = {"X-Forwarded-For": f"192.0.2.{number},127.0.0.1", "CF-Connecting-IP": f"192.0.2.{number}"}
                yield visitor.get(f"{url}/api/v1/games/ZZZZZZ", headers=claims).status_code

    invited(host)
    url = cloudflared.edge.url if way == "tunnel" else Client(port).url
    assert 429 in guesses("127.0.0.2", 4 * int(Limits().wrong_codes.burst))
    assert set(guesses("127.0.0.3", 20)) == {404}


@pytest.mark.parametrize("death", ["SIGKILL", "SIGUSR1"], ids=["killed", "forgotten by Cloudflare"])
def test_the_game_outlives_its_tunnel_and_gets_another(host, cloudflared, port, death):
    ada, old, code = invited(host)
    (cloudflared.folder / "offline").touch()
    os.kill(cloudflared.runs[0].pid, getattr(signal, death))
    ada.expect("has stopped working")
    eventually(lambda: len(cloudflared.runs) > 1, "a try that fails")
    assert old not in Client(port).snapshot(code)["game"]["url"]
    (cloudflared.folder / "offline").unlink()
    link = ada.expect(f"new link.*({LINK})")[1]
    assert link == f"https://{cloudflared.runs[-1].host}/g/{code}" == cloudflared.edge.snapshot(code)["game"]["url"]
    assert cloudflared.running() == [cloudflared.runs[-1].pid]
    assert ada.output.count("has stopped working") == ada.output.count("Cloudflare, which can see") == 1


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_tunnel_ends_however_the_host_does(host, cloudflared, name):
    ada, *_ = invited(host)
    assert cloudflared.running()
    ada.process.send_signal(getattr(signal, name))
    eventually(lambda: not cloudflared.running(), "the tunnel to end")


def test_the_tunnel_ends_with_the_host_although_its_tether_was_killed(host, cloudflared):
    ada, *_ = invited(host)
    psutil.Process(cloudflared.runs[0].pid).parent().kill()
    ada.process.terminate()
    eventually(lambda: not cloudflared.running(), "the tunnel to end")


def test_a_continued_game_has_a_tunnel_only_if_it_is_asked_for_again(host, cloudflared, tmp_path):
    ada, old, code = invited(host)
    cloudflared.edge.join(code, "Bo")
    assert "`minipoly host --internet` continues it, with a new link" in ada.end_input().ends_with(0)
    with Process(tmp_path / "ada", "host") as again:
        again.type(1).end_input().ends_with(0)
    assert len(cloudflared.runs) == 1
    new, same_code = host().type(1, "/invite").expect(LINK).groups()
    assert (new != old, same_code) == (True, code)


def test_without_the_program_it_says_how_to_get_it(host, cloudflared):
    cloudflared.program.unlink()
    assert "brew install cloudflared" in host().ends_with(1)


def test_a_tunnel_that_cannot_be_had_is_one_sentence_with_the_cause(host, cloudflared):
    (cloudflared.folder / "offline").touch()
    assert "could not open a tunnel: failed to request quick Tunnel" in host().type(1, 1, "Ada").ends_with(1)


async def test_a_program_that_never_connects_is_given_up_and_ended(cloudflared, monkeypatch):
    cloudflared.program.write_text(cloudflared.program.read_text().replace("Registered", "Unable to establish a"))
    monkeypatch.setattr(tunnel, "START_SECONDS", 1)
    with pytest.raises(ClientError, match="could not connect in time"):
        await tunnel.Tunnel(str(cloudflared.program), pytest.fail).open("http://127.0.0.1:1")
    assert not cloudflared.running()


@pytest.mark.parametrize("flag", ["--public-url", "--server"])
def test_it_cannot_be_given_another_address(host, flag):
    assert "leave out --public-url and --server" in host(flag, "http://127.0.0.1:1").ends_with(2)


async def test_full_screen_shows_the_link_and_its_qr_code_and_then_those_of_the_next_tunnel(
    cloudflared, port, monkeypatch
):
    monkeypatch.setattr(guard, "READING_SECONDS", 0)

    async def sees_invitation():
        link = f"https://{cloudflared.runs[-1].host}/g/{player.table.game.code}"
        await player.sees(link, "works from anywhere", *pixels.qr_code(link).plain.splitlines()[2:8])

    hosting = {"host": "127.0.0.1", "port": port}
    async with playing("host", size=(160, 50), hosting=hosting, internet=True) as player:
        await player.sees("Cloudflare")
        await player.picks("Get the link")
        await player.sees("Start the game")
        await player.enters("Ada")
        await player.until(lambda: player.table)
        await sees_invitation()
        os.kill(cloudflared.runs[0].pid, signal.SIGKILL)
        await player.sees("Send your friends this new link")
        await sees_invitation()


async def test_whoever_turns_back_at_the_warning_opens_no_tunnel(cloudflared):
    async with playing("host", internet=True) as player:
        await player.sees("Cloudflare")
        await player.press("escape")
        await player.until(lambda: len(player.app.screen_stack) == 1 and "Join a game" in player.text)
    assert cloudflared.runs == []


async def test_a_club_gets_each_evenings_link_and_hides_its_owners_routes(cloudflared, port, monkeypatch):
    monkeypatch.setattr(guard, "READING_SECONDS", 0)
    monkeypatch.setattr(guard, "REPEAT_SECONDS", 0)
    launch = {"hosting": {"host": "127.0.0.1", "port": port}, "internet": True}
    async with playing("club", **launch) as ada:
        await ada.picks("Start a club")
        await ada.enters("Thursday Club")
        await ada.sees("A link for the internet")
        await ada.picks("Get the link")
        await ada.sees("What shall the club call you?")
        await ada.enters("Ada")
        await ada.sees(f"https://{cloudflared.runs[0].host}/c/")
        guess = {"Authorization": "Bearer guess"}
        assert (await asyncio.to_thread(cloudflared.edge.http.get, "/own-clubs", headers=guess)).status_code == 404
    async with playing("host", **launch) as ada:
        for label in ("Get the link", "Open the club Thursday Club", "Let them in without asking"):
            await ada.picks(label)
        await ada.sees("You are Ada, the organiser.", f"https://{cloudflared.runs[1].host}/c/")
