"""A match that is stored and loaded again after every update."""

import json
from copy import copy, deepcopy
from dataclasses import replace

import pytest

from minipoly_server.matches import actions, joining, upkeep
from minipoly_server.matches.controls.feature import Viewer
from minipoly_server.matches.controls.registry import as_message, list_entries
from minipoly_server.matches.create import new_game
from minipoly_server.matches.match import Match
from minipoly_shared.actions import Choose, UseControl
from minipoly_shared.errors import Refusal
from minipoly_shared.games import Join, NewGame

HOST_TOKEN = "the-token-of-the-host-of-it"


def token_of(name):
    return f"the-token-of-{name.encode().hex():-<10}"


class Table:
    def __init__(self, ruleset="mini", names=("Ada", "Bo"), club_id=None, **request):
        self.now = 1000
        host_token = request.get("hosted") and HOST_TOKEN
        self.stored = new_game(NewGame(ruleset=ruleset, **request), self.now, host_token, club_id)
        self.match = Match(self.stored)
        for name in names:
            self.join(name)

    def join(self, name, token=None, member_ids=(), origin="", **more):
        """The reply is left in `reply`."""
        request = Join(
            name=name, entropy=name if name.isascii() and name.isalnum() else "", token=token or token_of(name), **more
        )

        def move(match):
            self.reply, events = joining.join(match, request, request.token, self.now, member_ids, origin)
            return events

        return self.play(move)

    def ask(self, name, seat, token=None, origin=""):
        """Asks for a seat, and returns the id of the control that grants it."""
        self.join(name, token, origin=origin, seat=seat)
        return f"admit:{self.reply.code}"

    def act(self, seat, action):
        return self.play(lambda match: actions.apply(match, seat, action, self.now).events)

    def play(self, move):
        """Returns the update, or None if the move made none."""
        events = upkeep.play(self.match, move, self.now)
        return self._store(events) if events else None

    def use(self, seat, control, **more):
        return self.act(seat, UseControl(id=control, **more))

    def refusal(self, seat, action):
        """The code with which an action is refused. Its words are left in `reason`."""
        before = deepcopy(self.match.progress)
        with pytest.raises(Refusal) as refused:
            actions.apply(self.match, seat, action, self.now)
        assert self.match.progress == before
        self.reason = refused.value.message
        return refused.value.code

    def refused_join(self, name, token=None, **more):
        """The words with which a join is refused."""
        before = deepcopy(self.match.progress)
        with pytest.raises(Refusal) as refused:
            self.join(name, token, **more)
        assert self.match.progress == before
        return refused.value.message

    def fetch_controls(self, *seats):
        for seat in seats:
            self.match.progress.occupants[seat].uses_controls = True

    def rematch(self, seat):
        """Asks for one, and returns its table."""
        self.use(seat, "rematch")
        table = copy(self)
        table.stored = self.change.rematch
        table.match = Match(table.stored)
        return table

    @property
    def names(self):
        return [seat.name for seat in self.match.describe("").seats]

    @property
    def state(self):
        return self.match.state()

    def take_default(self):
        return self.act(self.menu.seat, Choose(menu=self.menu.id, option=self.menu.default))

    def controls(self, seat):
        return [control.id for control in self.message(seat).controls]

    def notice(self, seat, absent=(), connected=()):
        return self.message(seat, absent, connected).notice or ""

    @property
    def menu(self):
        return self.match.state().menu

    def message(self, seat, absent=(), connected=()):
        return as_message(list_entries(self.match, Viewer(self.match, seat, self.now, absent, connected)), seat)

    def _store(self, events):
        self.change = change = self.match.make_change(events, self.now)
        self.stored = replace(self.stored, seq=change.seq, status=change.status, state=change.state)
        if change.rewrite:
            self.stored = replace(self.stored, config=change.rewrite.config, board=change.rewrite.board)
        self.match = Match(self.stored)
        return json.loads(change.update)


def hosted(ruleset="classic", guests=("Bo", "Cy"), start=False, **request):
    """A hosted game in which Ada, in seat 0, is the creator. Everyone has fetched their controls."""
    table = Table(ruleset, (), hosted=True, **{"seats": ["human"] * (1 + len(guests)), **request})
    table.join("Ada", HOST_TOKEN)
    for name in guests:
        table.join(name)
    table.fetch_controls(*table.match.people())
    if start:
        table.use(0, "start")
    return table


def texts(update):
    return [event["text"] for event in update["events"] if "text" in event]
