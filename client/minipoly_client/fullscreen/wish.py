"""How a screen asks for something that takes a server."""

from dataclasses import dataclass

from textual.message import Message


@dataclass
class Wish(Message):
    """Bubbles up to the app, where the flow that opened the screen is waiting for it."""

    what: object
