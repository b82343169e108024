"""The game that the README's pictures show."""

from contextlib import suppress

from httpx import HTTPStatusError

from tests.browser.visitor import answer


def play_to_a_busy_board(server):
    """A game with houses on the board and Ada to roll, as its code and the people's tokens."""
    while True:
        seats = ["human", "human", "computer", "expert"]
        code, tokens = server.started(
            "classic", preset="quick", seats=seats, settings={"live": True}, computer_delay=0, turn_seconds=120
        )
        while menu := (state := server.snapshot(code)["state"])["menu"]:
            built_on = sum(deed["level"] > 0 for deed in state["deeds"])
            busy = built_on >= 5 and len(state["deeds"]) >= 25 and not any(each["out"] for each in state["players"])
            if busy and (menu["seat"], menu["default"]) == (0, "roll"):
                return code, tokens
            if menu["seat"] < len(tokens):
                keen = (each["id"] for each in menu["options"] if each["id"].startswith(("buy", "build", "accept")))
                with suppress(HTTPStatusError):  # A computer may have changed the menu meanwhile.
                    answer(server, code, tokens, next(keen, None))
