"""JSON for what every move writes. msgspec makes the same bytes as pydantic, which reads them, in half the time."""

import msgspec

from minipoly_shared.events import Event
from minipoly_shared.games import DiceProof
from minipoly_shared.menu import Menu, Option
from minipoly_shared.state import State

encode = msgspec.json.Encoder().encode


def encode_update(seq: int, events: list[Event], state: State, dice: DiceProof | None) -> bytes:
    """An `Update`. It is spelled out down to the options, since `encode` would keep the fields that are omitted."""
    shown = {
        "status": state.status,
        "round": state.round,
        "turn": state.turn,
        "players": state.players,
        "deeds": state.deeds,
        "panel": state.panel,
        "menu": state.menu and _menu(state.menu),
        "result": state.result,
        "next_game": state.next_game,
    }
    update = {"type": "update", "seq": seq, "events": events, "state": shown}
    return encode(update | {"dice": dice} if dice else update)


def _menu(menu: Menu) -> dict[str, object]:
    return {
        "id": menu.id,
        "seat": menu.seat,
        "prompt": menu.prompt,
        "details": menu.details,
        "default": menu.default,
        "deadline": menu.deadline,
        "options": [*map(_option, menu.options)],
    }


def _option(option: Option) -> dict[str, object]:
    shown: dict[str, object] = {"id": option.id, "label": option.label}
    if option.group:
        shown["group"] = option.group
    if option.fields:
        shown["fields"] = option.fields
    return shown
