"""Board files and games that are within every documented limit, and as costly as they can be made."""

import random

MARKS = [chr(code) for code in range(0x300, 0x340)]


def marked_name(marks):
    """A name of letters that each carry that many combining marks."""
    return "".join(random.choice("abcdefgh") + "".join(random.sample(MARKS, marks)) for _ in range(15))


def marked_board(marks=15):
    """A different board each time, with 58 streets."""
    lines = ["format = 1", '[groups]\nall = "#112233"']
    lines += [f'[[squares]]\nname = "{kind}"\nkind = "{kind}"' for kind in ("go", "jail")]
    street = 'kind = "street"\ngroup = "all"\nprice = 2\nhouse_cost = 2\nrents = [1, 1, 1, 1, 1, 1]'
    lines += [f'[[squares]]\nname = "{marked_name(marks)}"\n{street}' for _ in range(58)]
    return "\n".join(lines)


def dotted_board():
    """Not a board: 158 keys, each 190 dots deep."""
    return "\n".join(f"k{number}{'.a' * 190} = {random.randrange(1000)}" for number in range(158))


def game_at_a_large_trade_menu(server):
    """A game whose every update is very large, as its code and tokens. One player has many streets to offer."""
    names = [f"Player {letter}" for letter in "ABCDEFGH"]
    code, tokens = server.started("classic", names, seats=["human"] * 8, board_toml=marked_board(), turn_seconds=0)
    with server.socket(code, max_size=None) as watcher:
        state = watcher.first["state"]
        while (menu := state["menu"])["kind"] != "draft":
            wanted = (
                ["trade"] if len(state["deeds"]) > 15 and menu["seat"] == 0 else ["buy"] if menu["seat"] == 0 else []
            )
            wanted += ["bid"] if menu["kind"] == "auction" and menu["seat"] == 0 else []
            option = next((each["id"] for each in menu["options"] if each["id"] in wanted), menu["default"])
            server.act(code, tokens[menu["seat"]], type="choose", menu=menu["id"], option=option).raise_for_status()
            state = watcher.receive("update")["state"]
    return code, tokens
