"""JSON for what every move writes. msgspec makes the same bytes as pydantic, which reads them, in half the time."""

import msgspec

from minipoly_shared.events import Event
from minipoly_shared.games import DiceProof
from minipoly_shared.menu import Menu, Option
from minipoly_shared.state import Deed, State

encode = msgspec.json.Encoder().encode


class UpdateEncoder:
    """Writes one game's updates. The deeds are the largest part and seldom change, so their JSON is kept."""

    __slots__ = ("_deeds", "_deeds_json")

    def __init__(self) -> None:
        self._deeds: list[Deed] = []
        self._deeds_json = msgspec.Raw(b"[]")

    def encode(self, seq: int, events: list[Event], state: State, dice: DiceProof | None) -> bytes:
        """An `Update`. It is spelled out down to the options, since msgspec would keep the fields that are omitted."""
        if state.deeds != self._deeds:
            self._deeds, self._deeds_json = state.deeds, msgspec.Raw(encode(state.deeds))
        shown = {
            "status": state.status,
            "round": state.round,
            "turn": state.turn,
            "players": state.players,
            "deeds": self._deeds_json,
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
