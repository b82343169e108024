"""A person at a browser, and short ways to set up a game for them."""

import json
import re

from playwright.sync_api import expect

from tests.browser.layout import EIGHT
from tests.support.waiting import PATIENCE

# A browser trusts 127.0.0.1 as it does https. Under this name every test runs as on a home network.
HOST = "minipoly.test"
# Every new window would load two pages for the address bar's popups, which is about a third of its cost.
# Only the last `--disable-features` counts, so the rest repeat what Playwright itself turns off.
DISABLED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", f"--disable-features={DISABLED}"]
FIRST_OPTION = '.option[aria-disabled="false"][aria-keyshortcuts="1"]'
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Chromium itself logs these, and no page can stop it.
REFUSALS = r"Failed to load resource: the server responded with a status of 4\d\d"
OUTAGES = r"WebSocket connection to .* failed|Failed to load resource: net::ERR_"


class Visitor:
    def __init__(self, browser, server, prefix="", **options):
        self.server, self.prefix = server, prefix
        self.root = f"http://{HOST}:{server.port}{prefix}"
        context = browser.new_context(**{"reduced_motion": "reduce", "locale": "en-US", **options})
        context.set_default_timeout(PATIENCE * 1000)
        self.page = context.new_page()
        self.panel = self.page.locator(".action-panel")
        self.log = self.page.get_by_role("group", name="Game log")
        self.chat = self.page.get_by_label("Chat message")
        self.banner = self.page.locator(".banner")
        self.toast = self.page.locator("#toast")
        self.dialog = self.page.get_by_role("dialog")
        self._errors, self._expected = [], []
        context.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        context.on("weberror", lambda error: self._errors.append(f"Uncaught: {error.error}"))

    def expects(self, pattern):
        self._expected.append(pattern)

    def errors(self):
        return [error for error in self._errors if not any(re.match(each, error) for each in self._expected)]

    def open(self, path="/"):
        self.page.goto(self.root + path)
        return self

    def new_game(self, game="Text-Based Monopoly"):
        """Opens the whole form for a game, with Ada's name in it."""
        page = self.open().page
        page.get_by_label("Your name").fill("Ada")
        page.get_by_role("combobox", name="Game").select_option(label=game)
        self.click("Choose players, rules and clocks")
        return page

    def store(self, items):
        blank = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}
        self.page.route("**/blank", lambda route: route.fulfill(**blank), times=1)
        self.open("/blank")
        for key, value in items.items():
            self.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(value)])

    def sit(self, code, token, **saved):
        """Opens a game as someone who joined it earlier."""
        seat = {"format": 1, "code": code, "token": token, "seat": 0, "name": "Ada", "saved": 0, **saved}
        self.store({f"minipoly:{self.prefix}/:seat:{code}": seat})
        expect(self.open(f"/g/{code}").chat).to_be_visible()

    def join(self, code, name):
        self.open(f"/g/{code}").page.get_by_label("Your name").fill(name)
        self.click("Take a seat")
        expect(self.chat).to_be_visible()

    def code(self):
        """The code of the game on show, once there is one."""
        expect(self.panel).to_be_visible()
        return self.page.url.rsplit("/", 1)[1]

    def button(self, name):
        """While a dialog is open, only its own buttons can be pressed."""
        within = self.page.locator("body:not(:has(dialog[open])), dialog[open]")
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def option(self, option_id):
        return self.page.locator(f'[data-option="{option_id}"]')

    def square(self, position):
        return self.page.locator(".square").nth(position)

    def click(self, *names):
        for name in names:
            expect(self.button(name)).to_be_enabled()  # Or Playwright would scroll the page between its tries.
            self.button(name).click()

    def say(self, text):
        self.chat.fill(text)
        self.chat.press("Enter")
        expect(self.chat).to_have_value("")

    def call(self, function, argument=None):
        """Runs a JavaScript function in the page, which may import the client's modules from `/static`."""
        return self.open().page.evaluate(function, argument)

    def stop_time(self):
        """From now on the page's timers run only by `page.clock.run_for`. Call it before opening a page."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)


def serve_frames(visitor, *frames):
    """Stands in for the server's socket, and answers the hello with these frames."""

    def answer_hello(socket):
        socket.on_message(lambda _: [socket.send(json.dumps(frame)) for frame in frames])

    visitor.page.route_web_socket(re.compile("/ws$"), answer_hello)


class StagedGame:
    """A game on the staged server. Its people have all used controls, as our clients do."""

    def __init__(self, server, players=2, *, live=True, **body):
        self.server = server
        body = {"seats": ["human"] * players, "settings": {"live": live}, **body}
        self.code, self.tokens = server.started("classic", names=EIGHT[:players], **body)
        for token in self.tokens:
            server.controls(self.code, token)

    def seat(self, visitors, seat=0, *, stop_time=False, **options):
        visitor = visitors(self.server, **options)
        if stop_time:
            visitor.stop_time()
        visitor.sit(self.code, self.tokens[seat], seat=seat)
        return visitor

    def use(self, seat, control, **args):
        self.server.act(self.code, self.tokens[seat], type="control", id=control, args=args).raise_for_status()

    @property
    def state(self):
        return self.server.snapshot(self.code)["state"]

    def deeds(self, field):
        return {deed["position"]: deed[field] for deed in self.state["deeds"]}

    def events(self, kind):
        return [
            event for update in self.server.record(self.code) for event in update["events"] if event["kind"] == kind
        ]


def standing_menu(server, code):
    return server.snapshot(code)["state"]["menu"]


def answer(server, code, tokens, option=None, **args):
    """Answers the standing menu over REST, with its default unless told."""
    menu = standing_menu(server, code)
    choice = {"type": "choose", "menu": menu["id"], "option": option or menu["default"], "args": args}
    server.act(code, tokens[menu["seat"]], **choice).raise_for_status()


def play_until(server, code, tokens, option, seat=0):
    """Takes every default until that seat is offered that option, and returns the menu."""
    while True:
        menu = standing_menu(server, code)
        if menu["seat"] == seat and option in [each["id"] for each in menu["options"]]:
            return menu
        answer(server, code, tokens)


def choices(server, code):
    """Every choice in the record, by its menu's id."""
    events = [event for update in server.record(code) for event in update["events"]]
    return {event["menu"]: event for event in events if event["kind"] == "choice"}
