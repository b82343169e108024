"""The view model: one game at one moment, with all that either terminal says about it."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from minipoly_client.core.settings import settings_of, shown
from minipoly_client.text import isolated, label_of, labelled, plural, render, render_all, say, tr, use_board
from minipoly_shared.board import Board
from minipoly_shared.controls import Control, Controls
from minipoly_shared.events import Event
from minipoly_shared.games import Game, Ruleset
from minipoly_shared.i18n import Param
from minipoly_shared.menu import Menu, Option, UnknownField
from minipoly_shared.messages import Presence
from minipoly_shared.state import Player, State

Choosable = TypeVar("Choosable", Option, Control)

NEAR_ROUNDS = 200


def drawable(options: Sequence[Choosable]) -> list[Choosable]:
    """All but those with a field from a later version."""
    return [each for each in options if not any(isinstance(field, UnknownField) for field in each.fields)]


def duration(seconds: float) -> str:
    whole = math.ceil(seconds)
    if whole < 120:
        return tr("{seconds} s", seconds=whole)
    return tr("{minutes} min", minutes=whole // 60) if whole < 7200 else tr("{hours} h", hours=whole // 3600)


@dataclass(frozen=True, slots=True)
class SeatControl:
    """A control of one of the seats here. Where several share the keyboard, `label` says whose."""

    seat: int
    id: str
    control: Control = field(compare=False)
    label: str = field(compare=False)

    @property
    def opens_next_game(self) -> bool:
        return self.control.opens == "next_game"


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """`seats` are those played at this keyboard, and `outage` says why the connection is down, while it is.

    `offered` has the server's latest controls for each of those seats, or under None for a spectator.
    """

    game: Game
    board: Board
    state: State
    ruleset: Ruleset | None = None
    seats: Sequence[int] = ()
    offered: Mapping[int | None, Controls] = field(default_factory=dict)
    presence: Presence | None = None
    outage: str = ""
    clock_error: float = 0

    def __post_init__(self) -> None:
        use_board(self.board)

    @property
    def title(self) -> str:
        if self.board.title:
            return isolated(self.board.title)
        return render(self.ruleset.title) if self.ruleset else ""

    @property
    def rules(self) -> str:
        return render(self.ruleset.rules, self.ruleset.rules_i18n) if self.ruleset else ""

    @property
    def settings(self) -> list[str]:
        """Without a ruleset, as in a replay, the settings' names stand in for their titles."""
        titles = {setting.name: setting.title for setting in settings_of(self.ruleset)} if self.ruleset else {}
        values = self.game.settings.items()
        return [labelled(titles.get(name, name), shown(value)) for name, value in values]

    @property
    def panel(self) -> dict[str, str]:
        return {render(name): render(text, self.state.panel_i18n.get(name)) for name, text in self.state.panel.items()}

    @property
    def result(self) -> str:
        return render(self.state.result.text, self.state.result.text_i18n) if self.state.result else ""

    # The people.

    @property
    def mine(self) -> list[Player]:
        return [player for player in self.state.players if player.seat in self.seats]

    @property
    def on_autopilot(self) -> list[Player]:
        return [me for me in self.mine if me.autopilot and not me.out and self.state.status == "playing"]

    @property
    def can_resume(self) -> bool:
        return bool(self.seats) and self.state.status != "finished"

    @property
    def standings(self) -> list[Player]:
        """By place once the game is over, and until then by seat. The first release stored no places."""
        players, result = self.state.players, self.state.result
        if not result:
            return players
        places = {seat: place for place, seats in enumerate(result.places or [result.winners]) for seat in seats}
        return sorted(players, key=lambda each: (places.get(each.seat, len(players)), each.out, -each.worth))

    @property
    def guests(self) -> list[Param]:
        """Who is connected to the game from elsewhere."""
        if not self.presence:
            return []
        elsewhere = set(self.presence.connected) - set(self.seats)
        guests: list[Param] = [player for player in self.state.players if player.seat in elsewhere]
        if (watching := self.presence.spectators - (not self.seats)) > 0:
            guests.append(plural("{count} spectator", "{count} spectators", count=watching))
        return guests

    def name(self, seat: int | None) -> str:
        """Of someone who spoke or owns a square, and may have left since."""
        player = next((player for player in self.state.players if player.seat == seat), None)
        return say(player.mention) if player else tr("Someone")

    def speaker(self, chat: Event) -> str:
        return isolated(chat["name"]) if "name" in chat else self.name(chat.get("seat"))

    @property
    def can_chat(self) -> bool:
        return bool(self.seats) or self.state.spectator_chat

    def is_away(self, player: Player) -> bool:
        return self.presence is not None and player.is_person and player.seat not in self.presence.connected

    def conditions(self, player: Player) -> dict[str, str]:
        """What holds for a player in words, each with a short form of about four letters."""
        holds = [
            (self.is_away(player), tr("away"), tr("away")),
            (player.autopilot, tr("on autopilot") if player.is_person else tr("played by the computer"), tr("auto")),
            (player.seat == self.state.host and not self.state.round, tr("host"), tr("host")),
            (player.jailed, tr("in jail"), tr("jail")),
        ]
        return {words: short for true, words, short in holds if true}

    def remarks(self, player: Player) -> list[str]:
        """The player's conditions, and the ruleset's notes."""
        return [*self.conditions(player), *render_all(player.notes, player.notes_i18n)]

    # The standing menu.

    @property
    def decider(self) -> Player | None:
        return self.state.player(self.state.menu.seat) if self.state.menu else None

    @property
    def own_menu(self) -> Menu | None:
        """The standing menu, if it is for someone here. It stays until the server has taken the answer."""
        decider = self.decider
        return self.state.menu if decider and decider.seat in self.seats and not decider.autopilot else None

    @property
    def waiting_message(self) -> str:
        """What the game is waiting for, as told to everyone but the decider."""
        if not (menu := self.state.menu):
            return ""
        return render(menu.waiting, menu.waiting_i18n) or tr("Waiting for {player}.", player=self.name(menu.seat))

    @property
    def calls(self) -> dict[str, str]:
        """What someone here is asked to answer, most pressing first. Each keeps its key for as long as it stands."""
        menu, calls = self.state.menu, {}
        seats = {me.seat for me in self.mine if not me.autopilot}
        bids_at_once = menu and self.game.settings.get("live") and seats.intersection(menu.facts.get("bidders", ()))
        if menu and (bids_at_once or self.own_menu):
            calls["auction" if bids_at_once else "menu"] = render(menu.prompt, menu.prompt_i18n)
        for offer in (each for each in self.state.offers if each.partner in seats):
            calls[f"offer {offer.id}"] = tr("{player} offers you a trade", player=self.state.player(offer.proposer))
        return calls

    @property
    def seconds_left(self) -> float | None:
        """Until the standing menu's deadline, by the server's clock: 0 once it is past, None if it has none."""
        menu = self.state.menu
        if not menu or menu.deadline is None:
            return None
        # The clocks are compared through a frame that took time to arrive, which adds that time to every deadline.
        return max(0, min(menu.deadline - time.time() - self.clock_error, self.game.turn_seconds))

    @property
    def countdown(self) -> str:
        if closing := self.auction_countdown:
            return closing
        if (left := self.seconds_left) is None:
            return ""
        return tr("{time} left", time=duration(left)) if left else tr("time is up")

    @property
    def auction_countdown(self) -> str:
        countdown = self.state.countdown
        if not countdown or countdown.kind != "auction":
            return ""
        left = min(countdown.ends - time.time() - self.clock_error, countdown.seconds)
        return tr("closes in {time}", time=duration(max(left, 0)))

    @property
    def on_sale(self) -> int | None:
        """The position of the square that the standing menu is about, which nobody need be standing on."""
        return self.state.menu.facts.get("position") if self.state.menu else None

    @property
    def focus(self) -> int | None:
        """The square to look at first."""
        return self.decider.position if self.decider and self.on_sale is None else self.on_sale

    @property
    def round_limit(self) -> int | None:
        """None while it is far off, as is the one that only keeps a game from going on for ever."""
        limit = self.game.settings.get("round_limit")
        return limit if limit and limit - self.state.round < NEAR_ROUNDS else None

    @property
    def time_limit(self) -> str:
        """How near the end of a game with a limit in minutes is."""
        if self.state.last_round and not self.state.result:
            return tr("last round")
        if self.state.ends_at is None:
            return ""
        left = self.state.ends_at - time.time() - self.clock_error
        return tr("last round in {time}", time=duration(left)) if left > 0 else tr("last round")

    # Controls.

    @property
    def speakers(self) -> list[Player]:
        """The people here, with the one who most likely holds the keyboard first."""
        return sorted(self.mine, key=lambda me: (me is not self.decider, me.out))

    @property
    def controls(self) -> list[SeatControl]:
        """In the order of `speakers`. One that opens the next game does so for all here, so it is listed once."""
        controls: list[SeatControl] = []
        for me in self.speakers:
            for each in drawable(self.offered.get(me.seat, Controls()).controls):
                if each.automatic or (each.opens and any(each.id == other.id for other in controls)):
                    continue
                label = label_of(each) if each.opens else self.addressed(me, label_of(each))
                controls.append(SeatControl(me.seat, each.id, each, label))
        return controls

    @property
    def urgent(self) -> list[SeatControl]:
        """The controls to show beside the menu: each for the first person here who has it."""
        firsts: dict[str, SeatControl] = {}
        for each in self.controls:
            if each.control.urgent:
                firsts.setdefault(each.id, each)
        return list(firsts.values())

    def why_not(self, is_about: Callable[[str], bool]) -> list[str]:
        """The server's reasons for leaving out the controls whose ids pass the test."""
        missing = (each for me in self.speakers[:1] for each in self.offered.get(me.seat, Controls()).unavailable)
        return [*dict.fromkeys(render(each.reason, each.reason_i18n) for each in missing if is_about(each.id))]

    @property
    def notices(self) -> list[str]:
        """What the server tells those here. A notice that is not the same for all of them says whose it is."""
        notices = {seat: render(each.notice, each.notice_i18n) for seat, each in self.offered.items()}
        if len(set(notices.values())) == 1:
            return [*filter(None, set(notices.values()))]
        return [self.addressed(me, notices[me.seat]) for me in self.mine if notices.get(me.seat)]

    def addressed(self, player: Player, text: str) -> str:
        return tr("{player}: {text}", player=player, text=text) if text and len(self.seats) > 1 else text
