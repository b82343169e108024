"""Tells the story of a live game: what happened, who is there, and what the server has to say to this person."""

from minipoly_client.core.live import Changed, LiveGame, News
from minipoly_client.net.api import explain
from minipoly_client.net.connection import Offline
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.plain.controls import command_for
from minipoly_client.text import amount, listed, render, render_all, tr, tr_plural
from minipoly_shared.controls import Controls
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Menu
from minipoly_shared.messages import Presence

RECAP_EVENTS = 8
WARNING_SECONDS = 10
FAILURES_BEFORE_ADVICE = 6


class Narrator:
    def __init__(self, console: Console, game: LiveGame) -> None:
        self._console, self._game = console, game
        self._arrived = False
        self._failures = 0
        self._hints: list[str] = []
        self._calls: set[str] = set()
        self._said: dict[str, object] = {"spectators": 0}

    def narrate(self, news: News) -> None:
        match news:
            case Changed():
                self._tell_change(news)
            case Controls():
                self._tell_controls()
            case Presence():
                self._tell_presence(news)
            case Offline():
                self._tell_offline()
            case Refusal():
                self._console.explain(explain(news))

    def introduce(self, menu: Menu) -> None:
        """Says what stands above a menu's options."""
        table = self._game.table
        player = table.state.player(menu.seat)
        figures = ", ".join(filter(None, [amount(player.cash), table.countdown, table.time_limit]))
        heading = f"{self._console.badge(player)} ({figures}): {render(menu.prompt, menu.prompt_i18n)}"
        self._console.explain(heading, *(f"  {line}" for line in render_all(menu.details, menu.details_i18n)))

    def next_alarm(self) -> float | None:
        """Seconds until `watch_clock` has something to say."""
        left = self._game.table.seconds_left
        return left - WARNING_SECONDS if left and left > WARNING_SECONDS else None

    def watch_clock(self) -> None:
        table, menu = self._game.table, self._game.my_menu
        soon = 0 < (table.seconds_left or 0) <= WARNING_SECONDS < table.game.turn_seconds / 2
        if menu and soon and not table.outage and self._is_new("soon", menu.id):
            self._console.say(table.countdown)

    def _is_new(self, topic: str, value: object) -> bool:
        """Whether this differs from the last thing said on the topic, so that nothing is said twice running."""
        previous, self._said[topic] = self._said.get(topic), value
        return value != previous

    def _tell_offline(self) -> None:
        table = self._game.table
        self._failures += 1
        if self._is_new("outage", table.outage):
            self._console.explain(table.outage)
        if self._failures == FAILURES_BEFORE_ADVICE and table.can_resume:
            self._console.explain(tr("Still trying. You can /leave, and resume later or join by the host's new link."))

    def _tell_change(self, change: Changed) -> None:
        table, events = self._game.table, change.events
        if not self._arrived:
            self._welcome()
            events = events[-RECAP_EVENTS:]
        if change.connected and self._said.pop("outage", None):
            self._failures = 0
            self._console.say(tr("Connected again."))
        scene.show_events(self._console, events, table)
        if table.state.status == "playing":
            self._tell_turn()
            self._ring()
        elif table.state.result and self._is_new("over", True):
            scene.show_board(self._console, table)
        if self._is_new("rematch", code := table.state.next_game) and code:
            self._console.explain(tr("The code of the rematch is {code}.", code=code))
        self._arrived = True

    def _welcome(self) -> None:
        table = self._game.table
        people = listed(map(self._console.badge, table.mine))
        sentences = [
            tr("{game}, game {code}.", game=table.title, code=table.game.code),
            tr("You play {players}.", players=people) if table.mine else tr("You are watching."),
            "" if table.state.result else tr("Type /help at any time."),
        ]
        self._console.explain("", " ".join(sentences).strip())
        if table.state.status == "waiting" and table.seats:
            scene.show_invitation(self._console, self._game)
            if table.state.host in table.seats:
                self._console.explain(tr("You are the host: /more changes the seats, the rules and the clocks."))

    def _tell_controls(self) -> None:
        """Says the notice, and how to use each urgent control, when they are new."""
        table = self._game.table
        hints = [
            tr("Press Enter to take your seat back.")
            if control.id == "take_back" and len(table.seats) == 1
            else tr("Type {command}: {control}", command=command_for(control), control=control.label)
            for control in table.urgent
            if not control.opens_next_game
        ]
        before, self._hints = self._hints, [*table.notices, *hints]
        self._console.explain(*(line for line in self._hints if line not in before))

    def _tell_turn(self) -> None:
        """The board is drawn as each of one's own turns begins, or once a round for those who only look on."""
        table, state, decider = self._game.table, self._game.table.state, self._game.table.decider
        playing = [me.seat for me in table.mine if not (me.out or me.autopilot)]
        due = state.turn in playing or not playing or "board" not in self._said
        if due and self._is_new("board", (state.round, state.turn if playing else None)):
            scene.show_board(self._console, table, above_menu=self._game.my_menu is not None)
        if table.auction_countdown and self._is_new("countdown", state.countdown) and not table.own_menu:
            self._console.explain(f"{table.waiting_message} ({table.auction_countdown})")
            self._said["decider"] = decider and decider.seat
        if not (decider and self._is_new("decider", decider.seat)):
            return
        if playing and decider.seat not in table.seats and decider.is_person and not decider.autopilot:
            self._console.explain(f"{table.waiting_message} ({table.countdown})".removesuffix(" ()"))

    def _ring(self) -> None:
        """When there is something new to answer. People who share a keyboard hand it to each other without a bell."""
        table = self._game.table
        before, self._calls = self._calls, set(table.calls)
        is_alone = sum(not (me.out or me.autopilot) for me in table.mine) == 1
        if self._arrived and is_alone and self._calls - before:
            self._console.ring()

    def _tell_presence(self, presence: Presence) -> None:
        table = self._game.table
        if table.state.status == "finished":
            return
        for player in table.state.players:
            away, topic = table.is_away(player), f"away {player.seat}"
            known = self._said.setdefault(topic, False)
            if player.seat in table.seats or player.out or away == known:
                continue
            self._said[topic] = away
            if not away:
                self._console.say(tr("{player} is connected.", player=player))
            elif not (table.seats and table.decider and self._game.has_controls):  # Or the server's notice says so.
                self._console.say(tr("{player} is not connected.", player=player))
        if table.seats and self._is_new("spectators", count := presence.spectators):
            watching = tr_plural("{count} spectator watching.", "{count} spectators watching.", count=count)
            self._console.say(watching if count else tr("Nobody is watching."))
