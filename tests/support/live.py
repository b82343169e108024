"""Live games of `classic` on a server, at a point that a client's test can start from."""

from tests.support.single_streets import SINGLE_STREETS

NAMES = ["Ada", "Bo", "Cy"]


def live_game(server, **body):
    """Ada is to roll. She, Bo and Cy have three streets each, and each street is a whole group."""
    settings = {"live": True, "dealt_properties": 3} | body.pop("settings", {})
    body = {"seats": ["human"] * 3, "settings": settings, "board_toml": SINGLE_STREETS, "turn_seconds": 0, **body}
    code, tokens = server.started("classic", NAMES, **body)
    for token in tokens:
        server.controls(code, token)
    return code, tokens


def live_auction(server, **body):
    """Ada has put a street up for auction, and has the menu."""
    code, tokens = live_game(server, settings={"dealt_properties": 0}, **body)
    while (menu := server.snapshot(code)["state"]["menu"])["kind"] != "auction":
        server.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=menu["default"])
    return code, tokens


def use(server, code, token, control, **args):
    server.act(code, token, type="control", id=control, args=args).raise_for_status()


def deeds_of(server, code, seat):
    """By position, each a level or "mortgaged"."""
    deeds = (deed for deed in server.snapshot(code)["state"]["deeds"] if deed["owner"] == seat)
    return dict(sorted((deed["position"], "mortgaged" if deed["mortgaged"] else deed["level"]) for deed in deeds))
