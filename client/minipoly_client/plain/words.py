"""The words, such as /say, that a player can type during a game."""

from collections.abc import Callable
from dataclasses import dataclass

from minipoly_client import wording
from minipoly_client.plain import scene
from minipoly_client.plain.console import SYNONYMS, Console
from minipoly_client.plain.narrator import Narrator
from minipoly_client.settings import described
from minipoly_client.trouble import Trouble
from minipoly_client.view import View
from minipoly_shared.actions import Autopilot, Chat, Resign, Start
from minipoly_shared.text import checked_chat, in_prose

LOG_LINES = 15
_LEGEND = (
    "On the board a bare token is a player, and one in [brackets] is the owner, followed by the rent. "
    "On a big board $60/$2 is a price and its rent, +2 is how far a square is built up, and the squares with "
    "one letter are of one colour."
)


class Leave(Exception):
    """The player leaves the game, and keeps the seat."""


@dataclass(frozen=True, slots=True)
class Word:
    """`sends` is true if the server will answer it."""

    usage: str
    meaning: str
    obey: Callable[[str], None]
    sends: bool = False


class Words:
    def __init__(self, console: Console, view: View, narrator: Narrator) -> None:
        self._console = console
        self._view = view
        self.asked_for_autopilot = False
        words = [
            Word("/board", "draw the whole board", lambda _: scene.show_board(console, view.board, view.state)),
            Word("/look SQUARE", "a square's rents, by its name or number", self._look),
            Word("/players", "cash, properties, and who is connected", self._players),
            Word("/log", "what happened lately", self._log),
            Word("/rules", "the rules, and this game's settings", self._rules),
            Word("/say TEXT", "chat", self._say, sends=True),
            Word("/invite", "show the game's link", lambda _: narrator.invite()),
            Word("/start", "begin without the empty seats", lambda _: view.act(Start()), sends=True),
            Word("/hurry", "let the computer play for someone who is out of time", lambda _: view.hurry(), sends=True),
            Word("/autopilot", "let the computer play your seat, or stop it", self._autopilot, sends=True),
            Word("/key", "show your seat key, to play on from another device", self._key),
            Word("/resign", "give up the game, at once and for good", lambda _: view.act(Resign()), sends=True),
            Word("/leave", "leave, and keep your seat", self._leave),
            Word("/help", "this list", self._help),
        ]
        self._words = {word.usage.split()[0]: word for word in words}

    def obey(self, line: str) -> Word:
        typed, _, rest = line.partition(" ")
        name = {**SYNONYMS, "?": "/rules"}.get(typed.lower(), typed.lower())
        if name not in self._words:
            raise Trouble(f"There is no {typed}: /help lists what you can type.")
        self._words[name].obey(rest.strip())
        return self._words[name]

    def _help(self, _: str) -> None:
        self._console.say("Answer a menu with its number, or type:")
        self._console.say(*(f"  {word.usage:<13} {word.meaning}" for word in self._words.values()))
        self._console.explain(_LEGEND)

    def _look(self, typed: str) -> None:
        state = self._view.state
        if not typed and state.turn is None:
            raise Trouble("Give a square's name or number after /look.")
        here = "" if state.turn is None else str(state.player(state.turn).position)
        for square in scene.squares_named(self._view.board, typed or here):
            scene.show_square(self._console, square, state)

    def _players(self, _: str) -> None:
        view = self._view
        scene.show_players(self._console, view.board, view.state)
        scene.show_holdings(self._console, view.board, view.state)
        self._console.explain(f"Connected from elsewhere: {in_prose(wording.guests(view)) or 'nobody'}.")

    def _log(self, _: str) -> None:
        told = [event for event in self._view.log if event.get("text")]
        scene.show_events(self._console, told[-LOG_LINES:], self._view.state)

    def _rules(self, _: str) -> None:
        view = self._view
        settings = "; ".join(described(view.game.settings, view.ruleset))
        self._console.explain("", *view.ruleset.rules.splitlines(), "", f"In this game: {settings}.")

    def _say(self, text: str) -> None:
        try:
            message = checked_chat(text)
        except ValueError as error:
            raise Trouble(str(error)) from None
        self._view.act(Chat(text=message))

    def _autopilot(self, typed: str) -> None:
        on = {"on": True, "off": False}.get(typed.lower(), not self._view.on_autopilot)
        self.asked_for_autopilot = on
        if self._view.on_autopilot and not on:
            self._view.take_back()
        else:
            self._view.act(Autopilot(on=on))

    def _key(self, _: str) -> None:
        if not (keys := self._view.keys):
            raise Trouble("You are watching, so you have no seat key.")
        self._console.say(*(f"The seat key of {name}: {key}" for name, key in keys.items()))
        self._console.explain(
            "Whoever has it can play your seat. Type it into the game's page, or use: minipoly join LINK --key KEY"
        )

    def _leave(self, _: str) -> None:
        raise Leave
