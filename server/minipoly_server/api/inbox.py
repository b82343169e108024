"""What one connection has received, and its application has yet to read."""

import asyncio
from collections import deque

from starlette.types import Message


class Inbox:
    """A queue with one reader. It passes a message on in far fewer calls than `asyncio.Queue`."""

    __slots__ = ("_loop", "reader", "unread")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self.reader: asyncio.Future[Message] | None = None  # While the application waits for a message.
        self.unread: deque[Message] = deque()

    def put_nowait(self, message: Message) -> None:
        reader, self.reader = self.reader, None
        if reader is None or reader.cancelled():
            self.unread.append(message)
        else:
            reader.set_result(message)

    def get(self) -> asyncio.Future[Message]:
        message = self._loop.create_future()
        if self.unread:
            message.set_result(self.unread.popleft())
        else:
            self.reader = message
        return message
