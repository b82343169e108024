"""People who use the real client library, which reconnects and resends by itself."""

import asyncio
import time
from contextlib import aclosing

from minipoly_client.net.connection import Connection, Offline
from minipoly_client.net.links import Link
from minipoly_shared.actions import Choose
from minipoly_shared.messages import Snapshot, Update
from tests.support.waiting import PATIENCE, eventually


class Person:
    """With a token, picks the first option of each menu that comes before update `pause_at`."""

    def __init__(self, server, code, token=None):
        self.connection = Connection(Link(server.url, code), token)
        self.pause_at = float("inf")
        self.frames = []
        self.away_seconds = []  # How long each loss of the line lasted.
        self._seat = self._latest = self._lost_at = None

    @property
    def seq(self):
        return self._latest.seq if self._latest else 0

    async def follow(self):
        """Returns at the end of the game."""
        async with aclosing(self.connection.frames()) as frames:
            async for frame in frames:
                self.frames.append(frame)
                self._time_outages(frame)
                if isinstance(frame, Snapshot):
                    self._seat = frame.seat
                if isinstance(frame, Snapshot | Update):
                    self._latest = frame
                    if frame.state.result:
                        return
                    self.choose()

    def choose(self):
        menu = self._latest.state.menu
        if menu and menu.seat == self._seat and self.seq < self.pause_at:
            self.connection.send(Choose(menu=menu.id, option=menu.options[0].id))

    def assert_saw_only_what_is_in(self, record):
        updates = [frame for frame in self.frames if isinstance(frame, Update)]
        assert updates
        assert [update.events for update in updates] == [record[update.seq - 1]["events"] for update in updates]
        assert self.seq == len(record)

    def _time_outages(self, frame):
        if isinstance(frame, Offline):
            self._lost_at = self._lost_at or time.monotonic()
        elif self._lost_at:
            self.away_seconds.append(time.monotonic() - self._lost_at)
            self._lost_at = None


async def play_through(people, trouble, after_seq=10):
    """Plays a game to its end, calling `trouble` in the middle of it, while moves are under way.

    They hold back the last moves until `trouble` has returned, so that the game cannot end before it begins.
    """
    for person in people:
        person.pause_at = 4 * after_seq
    async with asyncio.timeout(3 * PATIENCE), asyncio.TaskGroup() as group:
        for person in people:
            group.create_task(person.follow())
        await asyncio.to_thread(eventually, lambda: all(person.seq >= after_seq for person in people))
        await asyncio.to_thread(trouble)
        for person in people:
            person.pause_at = float("inf")
            person.choose()
