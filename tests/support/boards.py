"""Board files for tests: towns in other money, and some that are as costly as the documented limits allow."""

import json
import random
import re

from minipoly_server.rules.classic.board_file import USUAL_BOARD

MARKS = [chr(code) for code in range(0x300, 0x340)]


def town(times=1, **keys):
    """The usual board with each amount multiplied, to no less than 1, and with these keys at its top."""

    def multiplied(line):
        return re.sub(r"\d+", lambda figure: str(max(1, int(int(figure[0]) * times))), line[0])

    amounts = r"(?m)^(price|house_cost|rents|multipliers|amount|per_house|per_hotel|fresh_roll_multiplier) = .*"
    text = re.sub(r"(?m)^fine = .*", "", re.sub(amounts, multiplied, USUAL_BOARD))
    own = "".join(f"\n{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items())
    return text.replace("format = 1", f"format = 1{own}")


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
