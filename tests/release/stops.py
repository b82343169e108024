"""Plays games on a server until each kind of menu stands, and on from there. The same dice give the same choices."""

from collections.abc import Callable
from dataclasses import dataclass, field

NAMES = ("Ada", "Zoë 李", "Cy")
TOKENS = [f"the-token-of-the-seat-{seat}" for seat in range(len(NAMES))]
EAGER = ("buy", "renovate", "bid", "accept", "pay_fine")


def offers(prefix):
    """A test of whether a menu has an option whose id starts like this."""
    return lambda menu: any(option["id"].startswith(prefix) for option in menu["options"])


@dataclass(frozen=True)
class Stop:
    """How to reach a menu: pick the first of `prefer` that is on offer, or else the default, until `reached`."""

    ruleset: str
    reached: Callable[[dict], bool]
    prefer: tuple[str, ...] = EAGER
    settings: dict = field(default_factory=dict)
    rounds: int = 3
    people: int = 2


STOPS = {
    "roll in mini": Stop("mini", lambda menu: menu["seat"] == 1),
    "roll in ten": Stop("ten", lambda menu: menu["seat"] == 1),
    "roll in classic": Stop("classic", lambda menu: menu["seat"] == 1 and menu["default"] == "roll"),
    "buy in mini": Stop("mini", offers("buy")),
    "buy in ten": Stop("ten", offers("buy")),
    "buy in classic": Stop("classic", offers("buy")),
    "renovate": Stop("ten", offers("renovate"), rounds=8),
    "end of a turn": Stop("classic", offers("end"), settings={"dealt_properties": 3}),
    "auction": Stop("classic", lambda menu: offers("bid")(menu) and menu["seat"] == 2, prefer=("bid",), people=3),
    "drafting": Stop("classic", offers("offer:"), prefer=("trade",), settings={"dealt_properties": 3}),
    "offer": Stop("classic", offers("accept"), prefer=("offer:1", "trade"), settings={"dealt_properties": 3}),
    "debt in classic": Stop(
        "classic",
        lambda menu: menu["default"].startswith("mortgage:"),
        settings={"starting_cash": 0, "dealt_properties": 3},
        people=3,
    ),
    "debt in ten": Stop("ten", offers("sell:"), settings={"starting_cash": 100, "salary": 0}, rounds=8),
    "jail": Stop("classic", offers("pay_fine"), settings={"auctions": False}, rounds=5, people=3),
}


def seated(server, ruleset, people, seats, **body):
    """The code of a new game that this many people have joined."""
    code = server.create(ruleset, seats=seats, **body)["code"]
    for seat in range(people):
        server.join(code, NAMES[seat], token=TOKENS[seat], entropy=f"luck{seat}")
    return code


def reach(server, stop):
    """The code of a game that waits at this stop. A game that ends first is given up for another."""
    settings = {"round_limit": stop.rounds, **stop.settings}
    while True:
        code = seated(server, stop.ruleset, stop.people, ["human"] * stop.people, settings=settings)
        if play(server, code, stop.prefer, stop.reached):
            return code


def play(server, code, prefer=EAGER, reached=lambda _: False):
    """Returns the menu that was `reached`, or None at the end of the game."""
    with server.socket(code) as spectator:
        frame = spectator.first
        while (menu := frame["state"]["menu"]) and not reached(menu):
            server.act(code, TOKENS[menu["seat"]], **_choice(menu, frame["seq"], prefer)).raise_for_status()
            frame = spectator.receive("update")
    return menu


def _choice(menu, seq, prefer):
    options = {option["id"]: option for option in menu["options"]}
    if "bid" in options and seq % 3 == 0:  # Or an auction would go on until the cash ran out.
        del options["bid"]
    picked = next((each for each in prefer if each in options), menu["default"])
    fields = options[picked].get("fields", [])
    args = {each["name"]: [each["choices"][0]["id"]] if each["type"] == "choices" else 25 for each in fields}
    return {"type": "choose", "menu": menu["id"], "option": picked, **({"args": args} if args else {})}
