"""A new game as the user has set it up, and the request that it comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from minipoly_client.errors import ClientError
from minipoly_client.saved.last_game import LastGame
from minipoly_client.text import say, tr
from minipoly_shared.games import NewGame, Ruleset, SeatKind
from minipoly_shared.text import InvalidValue, checked_name, look_alike

Occupant: TypeAlias = Literal["here", "friend", "computer", "expert"]
_KINDS: dict[Occupant, SeatKind] = {"here": "human", "friend": "human", "computer": "computer", "expert": "expert"}
_PREFERRED = {"live": True}  # Where a ruleset has these. The server's own defaults are those of the first release.


def preferring_live(ruleset: Ruleset) -> Ruleset:
    """The ruleset with the presets that a person is offered."""
    preferred = {name: value for name, value in _PREFERRED.items() if name in ruleset.settings.get("properties", ())}
    return with_settings(ruleset, preferred)


def with_settings(ruleset: Ruleset, settings: dict[str, Any]) -> Ruleset:
    return replace(ruleset, presets=[replace(each, settings=each.settings | settings) for each in ruleset.presets])


@dataclass(slots=True, kw_only=True)
class GameDraft:
    """`names` are those of the people `here`, and `settings` those that differ from the preset's."""

    ruleset: Ruleset
    preset: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    occupants: list[Occupant] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    turn_seconds: int | None = None
    minutes: int | None = None
    public: bool = False
    computer_delay: float = NewGame.model_fields["computer_delay"].default
    board_file: str = ""

    @property
    def has_guests(self) -> bool:
        return "friend" in self.occupants

    def remembered(self) -> LastGame:
        return LastGame(
            ruleset=self.ruleset.id,
            preset=self.preset,
            settings=self.settings,
            turn_seconds=self.turn_seconds,
            minutes=self.minutes,
        )

    def request(self, board_toml: str | None, *, can_host: bool) -> NewGame:
        """The clocks, the public list and a host apply only if somebody is elsewhere.

        Without `can_host`, the game is made as the first release made it.
        """
        hosted = can_host and self.has_guests
        preset = next((each.settings for each in self.ruleset.presets if each.id == self.preset), {})
        return NewGame(
            ruleset=self.ruleset.id,
            preset=self.preset,
            settings={name: value for name, value in _PREFERRED.items() if preset.get(name) == value} | self.settings,
            board_toml=board_toml,
            seats=[_KINDS[occupant] for occupant in self.occupants],
            public=self.public and self.has_guests,
            turn_seconds=self.turn_seconds if self.has_guests else 0,
            computer_delay=self.computer_delay,
            hosted=hosted,
            order="random" if hosted else "seats",
            minutes=self.minutes or None if self.has_guests else None,
            names=self.names if can_host else [],
        )


def valid_name(typed: str, taken: Iterable[str] = (), field: str = "name") -> str:
    """The name as the server would keep it. Raises a ClientError that says what is wrong with it."""
    try:
        name = checked_name(typed)
    except InvalidValue as error:
        raise ClientError(say(error.text), field) from None
    if any(look_alike(name, other) for other in taken):
        raise ClientError(tr("The name {name} is taken at this table.", name=name), field)
    return name
