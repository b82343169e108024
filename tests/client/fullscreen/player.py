"""Someone at a terminal: they read the screen and press keys, through Textual's pilot."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.events import Key
from textual.widgets import Input

from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_client.launch import Launch
from tests.support.waiting import until


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def screen(self):
        return next((screen for screen in self.app.screen_stack if isinstance(screen, TableScreen)), None)

    @property
    def table(self):
        return self.screen and self.screen.table

    @property
    def state(self):
        return self.table.state

    async def until(self, condition, what="the condition"):
        def checked():
            value = condition()
            assert value or self.app._exception is None
            return value

        try:
            return await until(checked, what)
        except AssertionError as error:
            error.add_note(f"At this screen:\n{self.text}")
            raise

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts), repr(texts))

    async def press(self, *keys):
        """Unlike the pilot's own, it waits for each key to be handled, and not for the process to be idle."""
        for key in keys:
            self.rattles(key)
            await self.pilot.pause(0)
            await self.until(lambda: not self.app.typeahead or self.app.return_code is not None, "the key to be taken")
            await self.pilot.pause(0)

    async def types(self, text):
        await self.press(*text)

    def rattles(self, *keys):
        """Sends keys all at once, as a fast typist or a slow line does."""
        for key in keys:
            self.app.post_message(
                Key("space", " ") if key in ("space", " ") else Key(key, key if len(key) == 1 else None)
            )

    async def enters(self, text):
        """Pastes into the focused line, over what it held, and presses Enter."""
        await self.until(lambda: isinstance(self.app.focused, Input), "a line to type on")
        self.app.focused.value = text
        await self.press("enter")

    async def picks(self, label):
        """Presses the number of the entry whose label holds that text, and returns it."""

        def number():
            entries = getattr(self.app.focused, "entries", ())
            return next((str(at + 1) for at, entry in enumerate(entries) if label in entry.label.plain), None)

        key = await self.until(number, f"the entry {label!r}")
        await self.press(key)
        return key

    def row_of(self, text):
        return next(y for y, line in enumerate(self.text.splitlines()) if text in line)

    async def finds(self, text):
        """The column and the row at which it begins."""
        await self.sees(text)
        line = self.text.splitlines()[y := self.row_of(text)]
        return cell_len(line[: line.index(text)]), y

    async def clicks(self, text):
        await self.pilot.click(offset=await self.finds(text))


@asynccontextmanager
async def playing(command="menu", target=None, size=(80, 24), **launch):
    async with Minipoly(Launch(command, target, **launch)).run_test(size=size, notifications=True) as pilot:
        yield Player(pilot)


@asynccontextmanager
async def seated(server, code, token, **options):
    """At the table and connected, in a seat that was taken over REST."""
    async with playing("join", f"{server.url}/g/{code}", key=token, **options) as player:
        await player.until(lambda: player.table and player.table.presence and player.table.offered, "the table")
        await player.until(lambda: is_told_who_is_away(player.screen.game), "the notice of who is away")
        await player.pilot.pause()
        yield player


def is_told_who_is_away(game):
    """That notice follows the first controls by a moment, and makes an open list refuse the next key."""
    table = game.table
    is_missed = any(table.is_away(player) and not player.out for player in table.state.players)
    return table.notices or not (game.has_controls and is_missed and table.state.menu)


def menu_of(server, code):
    return server.snapshot(code)["state"]["menu"]


def game_at(server, option, ruleset="ten", **body):
    """A game between Ada and Bo, played on until Ada's menu has an option that starts so."""
    while True:
        code, tokens = server.started(ruleset, turn_seconds=0, **body)
        while menu := menu_of(server, code):
            if menu["seat"] == 0 and any(each["id"].startswith(option) for each in menu["options"]):
                return code, tokens
            server.move(code, tokens, menu).raise_for_status()


def mortgages_in(menu):
    return [each for each in menu["options"] if each.get("group") == "Mortgage"]


def game_with_many_deeds(server):
    """Ada is to roll, and can mortgage 12 to 18 deeds. She has bought all that she could, and Bo nothing."""
    code, tokens = server.started("classic", turn_seconds=0, settings={"starting_cash": 50_000, "auctions": False})
    while True:
        menu = menu_of(server, code)
        if menu["seat"] == 0 and menu["default"] == "roll" and 12 <= len(mortgages_in(menu)) < 19:
            return code, tokens
        option = "buy" if menu["seat"] == 0 and menu["options"][0]["id"] == "buy" else menu["default"]
        server.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=option).raise_for_status()


def choices_made(server, code, seat=0):
    events = (event for update in server.record(code) for event in update["events"])
    return [event for event in events if event["kind"] == "choice" and event["seat"] == seat]


async def all_sent(player, server, code):
    """Says something and waits for it. A socket keeps its order, so any earlier choice has landed by then."""
    word = f"mark{len(server.record(code))}"
    player.screen.game.chat(word)
    await player.until(lambda: any(update["events"][0].get("text") == word for update in server.record(code)))
