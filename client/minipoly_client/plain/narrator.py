"""Tells the story of a live game: what happened, who is there, and whom everyone is waiting for."""

from minipoly_client import wording
from minipoly_client.connection import Offline
from minipoly_client.plain import scene
from minipoly_client.plain.console import Console
from minipoly_client.session import Session
from minipoly_client.view import Changed, News, View
from minipoly_client.wording import counted, duration, name_of
from minipoly_shared.menu import Menu
from minipoly_shared.messages import Error, Presence
from minipoly_shared.text import in_prose

RECAP_EVENTS = 8
WARNING_SECONDS = 10
FAILURES_BEFORE_ADVICE = 6


class Narrator:
    def __init__(self, console: Console, session: Session, view: View) -> None:
        self._console = console
        self._session = session
        self._view = view
        self._arrived = False
        self._failures = 0
        self._presence: Presence | None = None
        self._said: dict[str, object] = {}

    def tell(self, news: News) -> None:
        match news:
            case Changed():
                self._tell_change(news)
            case Presence():
                self._tell_presence(news)
            case Offline():
                self._tell_offline(news)
            case Error():
                self._console.explain(news.message)

    def introduce(self, menu: Menu) -> None:
        """Says what stands above a menu's options."""
        view = self._view
        player = view.state.player(menu.seat)
        clock = f", {duration(left)} left" if (left := view.seconds_left) else ""
        who = f"{self._console.symbol(player.seat)} {player.name} (${player.cash}{clock})"
        self._console.explain("", f"{who}: {menu.prompt}", *(f"  {line}" for line in menu.details))

    def invite(self) -> None:
        links = self._session.links(self._view)
        self._console.say("", f"Invite a friend with this link (the code is {self._view.link.code}):", "")
        self._console.say(f"    {links[0]}", "")
        self._console.explain(*wording.invitation_advice(links, hosting=self._session.is_hosting(self._view)))

    def next_alarm(self) -> float | None:
        """Seconds until `watch_clock` may have something to say."""
        menu, left = self._view.state.menu, self._view.seconds_left
        if not (menu and self._view.online) or left is None or self._said.get("overdue") == menu.id:
            return None
        return left - WARNING_SECONDS if left > WARNING_SECONDS else left

    def watch_clock(self) -> None:
        view = self._view
        menu, left = view.state.menu, view.seconds_left
        if not (menu and view.online) or left is None or left > WARNING_SECONDS:
            return
        if left:
            if view.my_menu and view.game.turn_seconds > 2 * WARNING_SECONDS and self._is_new("soon", menu.id):
                self._console.say(f"{duration(left)} left.")
        elif self._is_new("overdue", menu.id):
            if view.can_hurry:
                name = name_of(view.state, menu.seat)
                self._console.explain(f"{name} is out of time. Type /hurry to let the computer play for them, or wait.")
            elif view.my_menu:
                self._console.explain("Your time is up. You can still choose, unless the others hurry you first.")

    def _is_new(self, topic: str, value: object) -> bool:
        """Whether this differs from the last thing said on the topic, so that nothing is said twice running."""
        previous, self._said[topic] = self._said.get(topic), value
        return value != previous

    def _tell_offline(self, offline: Offline) -> None:
        self._failures += 1
        if self._is_new("line", offline.reason):
            self._console.explain(wording.offline_notice(offline, self._view))
        if self._failures == FAILURES_BEFORE_ADVICE and self._view.can_resume:
            self._console.explain("Still trying. You can /leave, and resume later or join by the host's new link.")

    def _tell_change(self, change: Changed) -> None:
        view, events = self._view, change.events
        if not self._arrived:
            self._welcome()
            events = events[-RECAP_EVENTS:]
        if change.connected and self._said.pop("line", None):
            self._failures = 0
            self._console.say("Connected again.")
        scene.show_events(self._console, events, view.state)
        if view.state.status == "waiting":
            self._tell_waiting_room()
        elif view.state.status == "playing":
            self._tell_turn()
        else:
            self._tell_end()
        self._arrived = True

    def _welcome(self) -> None:
        view = self._view
        people = in_prose([f"{self._console.symbol(me.seat)} {me.name}" for me in view.mine])
        role = f"You play {people}" if people else "You are watching"
        hint = " Type /help at any time." if view.state.status != "finished" else ""
        self._console.explain("", f"{view.ruleset.title}, game {view.link.code}. {role}.{hint}")
        if view.free_seats and view.seats:
            self.invite()

    def _tell_waiting_room(self) -> None:
        view = self._view
        if self._is_new("free seats", view.free_seats):
            start = " Type /start to begin without them." if view.can_start else ""
            self._console.explain(f"Waiting for {counted(view.free_seats, 'more player')}.{start}")

    def _tell_turn(self) -> None:
        """The board is drawn as each of one's own turns begins, or once a round for those who only look on."""
        view, state = self._view, self._view.state
        playing = [me.seat for me in view.mine if not (me.out or me.autopilot)]
        due = state.turn in playing or not playing or "board" not in self._said
        if due and self._is_new("board", (state.round, state.turn if playing else None)):
            scene.show_board(self._console, view.board, state, above_menu=view.my_menu is not None)
        if self._is_new("autopilot", bool(view.on_autopilot)) and view.on_autopilot:
            self._console.explain("The computer is playing your seat. Press Enter to take it back.")
        if not state.menu or not self._is_new("decider", state.menu.seat):
            return
        decider = state.player(state.menu.seat)
        if decider.seat in playing and len(playing) == 1 and self._arrived:
            self._console.ring()
        elif playing and decider.seat not in view.seats and decider.kind == "human" and not decider.autopilot:
            clock = f" ({duration(left)})" if (left := view.seconds_left) else ""
            self._console.say(f"Waiting for {decider.name}{clock}.")

    def _tell_end(self) -> None:
        view = self._view
        if self._is_new("over", True):
            scene.show_board(self._console, view.board, view.state)
            scene.show_result(self._console, view.state)
        if view.state.next_game and self._is_new("rematch", True):
            self._console.explain(f"A rematch is on offer: its code is {view.state.next_game}.")

    def _tell_presence(self, now: Presence) -> None:
        view, before = self._view, self._presence
        self._presence = now
        if view.state.status == "finished":
            return
        for player in view.state.players:
            if player.kind != "human" or player.seat in view.seats or player.out:
                continue
            if player.seat in now.connected:
                if self._said.pop(f"away {player.seat}", None):
                    self._console.say(f"{player.name} is connected.")
            elif (not before or player.seat in before.connected) and self._is_new(f"away {player.seat}", True):
                self._console.explain(f"{player.name} is not connected.{self._what_to_do()}")
        if view.seats and now.spectators != (before.spectators if before else 0):
            self._console.say(f"{counted(now.spectators, 'spectator') if now.spectators else 'Nobody is'} watching.")

    def _what_to_do(self) -> str:
        view = self._view
        if not view.seats or view.state.status != "playing":
            return ""
        if view.game.turn_seconds:
            return " If their time runs out you can /hurry them, or you can /leave and resume later."
        return " This game has no clock: you can wait, /leave and resume later, or /resign."
