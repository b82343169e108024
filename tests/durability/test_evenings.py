"""Whole evenings in which everyone uses the table's controls at random, on real servers that are killed meanwhile.

No game is stranded, no void token acts, and no guest does what only the host may.
"""

import asyncio
import random
import secrets
from itertools import count

import pytest

from minipoly_client.core.proof import verify
from minipoly_client.net.links import Link
from minipoly_client.saved import records
from minipoly_client.saved.seats import SavedGame, SavedSeat
from tests.support import effort
from tests.support.servers import Server, error_of

HOST_ONLY = ("remove:", "mute:", "unmute:", "admit:", "turn_away:", "add:", "fill:", "drop_seat", "house_rules")
HOST_ONLY += ("clocks", "spectator_chat:", "stand_in")
SELDOM = {"resign", "leave", "finish", "start", "rematch"}  # They end a phase.


class Evening:
    def __init__(self, server, ruleset, seed):
        self.server, self.chance, self.numbers = server, random.Random(seed), count()
        seats = ["human"] * 2 if ruleset != "classic" else ["human", "human", "computer", "human"]
        game = server.create(
            ruleset, seats=seats, hosted=True, order="random", computer_delay=0.02, turn_seconds=1, minutes=0.2
        )
        self.code, self.host_token = game["code"], game["host_token"]
        self.tokens = {self.host_token: None}  # Those in force, each with its seat.
        self.void, self.asking, self.entropies = set(), {}, {}
        self.used = set()

    def get(self, token, path=""):
        return self.server.http.get(f"/games/{self.code}{path}", headers={"Authorization": f"Bearer {token}"})

    def controls(self, token):
        return self.server.controls(self.code, token)["controls"]

    def use(self, token, control_id, **more):
        return self.server.act(self.code, token, type="control", id=control_id, **more)

    @property
    def state(self):
        return self.server.snapshot(self.code)["state"]

    def step(self):
        actions = [self.join, self.ask_for_seat, self.move, self.move, self.trespass] + [self.use_control] * 5
        self.chance.choice(actions)()

    def join(self, token=None, **more):
        if token is None:
            is_seated = self.tokens[self.host_token] is not None
            token = secrets.token_urlsafe(24) if is_seated or self.chance.random() < 0.5 else self.host_token
        body = {"name": f"Guest {next(self.numbers)}", "token": token, "entropy": secrets.token_hex(4), **more}
        reply = self.server.http.post(f"/games/{self.code}/players", json=body)
        assert reply.status_code in (201, 202, 409, 422), reply.text
        if reply.status_code == 201:
            self.tokens[token] = reply.json()["seat"]
            self.entropies[token] = body["entropy"]
        elif reply.status_code == 202:
            self.asking[reply.json()["code"]] = token, body["seat"]

    def ask_for_seat(self):
        self.join(secrets.token_urlsafe(24), seat=self.chance.randrange(4))

    def move(self):
        if (menu := self.state["menu"]) and (token := self.token_of(menu["seat"])):
            reply = self.server.act(self.code, token, type="choose", menu=menu["id"], option=menu["default"])
            assert reply.is_success or error_of(reply) == (409, "stale_menu")

    def token_of(self, seat):
        return next((token for token, each in self.tokens.items() if each == seat), None)

    def use_control(self):
        token = self.chance.choice([self.host_token, *self.tokens])
        if not (controls := self.controls(token)):
            return
        control = self.chance.choice(controls)
        if control["id"] in SELDOM and self.chance.random() < 0.8:
            return
        reply = self.use(token, control["id"])
        assert reply.status_code in (200, 409, 422), reply.text  # A computer may have moved meanwhile.
        if reply.is_success:
            self.note(token, control["id"])

    def note(self, token, control_id):
        """Keeps the account of who has which seat."""
        name, _, subject = control_id.partition(":")
        self.used.add(name)
        if name == "leave" and token == self.host_token:
            self.tokens[token] = None
        elif name == "leave":
            self.unseat(token)
        elif name == "remove":
            self.unseat(self.token_of(int(subject)))
        elif name == "admit":
            asker, seat = self.asking.pop(subject)
            self.unseat(self.token_of(seat))
            self.tokens[asker] = seat

    def unseat(self, token):
        assert token != self.host_token
        if token:
            del self.tokens[token]
            self.void.add(token)

    def trespass(self):
        for token in [*self.void, *(asker for asker, _ in self.asking.values())][-4:]:
            assert error_of(self.server.act(self.code, token, type="chat", text="hi")) == (401, "bad_token")
        host = self.state.get("host")
        host_only = [each["id"] for each in self.controls(self.host_token) if each["id"].startswith(HOST_ONLY)]
        for token, seat in self.tokens.items():
            assert self.get(token).json()["seat"] == seat
            if token != self.host_token and seat != host:
                assert not [each for each in self.controls(token) if each["id"].startswith(HOST_ONLY)]
                assert error_of(self.use(token, self.chance.choice(host_only))) == (409, "not_now")

    def play_out(self):
        """Ends the game by ordinary means, from wherever chance has left it."""
        while (state := self.state)["status"] == "waiting":
            offered = [each["id"] for each in self.controls(self.host_token)]
            self.use(
                self.host_token,
                next(each for each in ("start", "fill:computer", "remove:0", "remove:1") if each in offered),
            )
        for _ in range(2000):
            if self.state["result"]:
                return
            for token in self.tokens:
                for control in self.controls(token):
                    if control["id"] in ("resume", "finish", "agree"):
                        self.use(token, control["id"])
            self.move()
        pytest.fail(f"stranded: {state}")

    def check_dice(self):
        record = asyncio.run(records.fetch(Link(self.server.url, self.code)))
        seats = [SavedSeat("", token, self.entropies.get(token), seat) for token, seat in self.tokens.items()]
        saved = SavedGame(server="", code=self.code, title="", commitment=record.game.dice.commitment, seats=seats)
        assert (verdict := verify(record, [saved])).ok, verdict.text

    def follow_to_rematch(self):
        self.use(self.host_token, "rematch").raise_for_status()
        before, self.code = self.tokens, self.state["next_game"]
        self.tokens, self.asking, self.entropies = {self.host_token: None}, {}, {}
        for token, seat in before.items():
            if seat is not None:
                self.join(token)
                assert self.tokens[token] == seat or "decline_rematch" in self.used


def test_evenings_at_random(database):
    rulesets = effort.some_of(["classic", "ten", "mini"])
    with Server(database, "--no-rate-limits") as server:
        evenings = [Evening(server, ruleset, seed) for seed, ruleset in enumerate(rulesets)]
        for _game in range(2):
            for _restart in range(2):
                for _ in range(40):
                    for evening in evenings:
                        evening.step()
                server.kill()
                server.start()
            for evening in evenings:
                evening.play_out()
                evening.trespass()
                evening.check_dice()
                evening.follow_to_rematch()
        assert "fault" not in server.log
    assert len({name for evening in evenings for name in evening.used}) >= 4 * len(evenings)
