"""The chances in any position. Whatever is being decided is played out first, up to the next roll."""

from collections import Counter

from minipoly_server.computers.registry import strategy
from minipoly_server.review.chances import chances
from minipoly_server.review.positions import Positions, kind_of
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.menu import Choice
from minipoly_shared.state import Player, State

PURCHASES = ("buy", "renovate")  # Kinds of menu, and the option of each that spends.

_UNUSED_DICE = SeededDice(0)  # Play stops before any roll.


class Appraiser:
    """A person starts a third of the way from `computer` to `expert`, and their purchases then move them."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self._like_the_expert: Counter[int] = Counter()  # By seat: purchases decided as only the expert would.
        self._unlike_the_expert: Counter[int] = Counter()

    def of_state(self, state: State) -> dict[int, float]:
        """For a state that is at rest, or the last."""
        if state.result:
            winners = state.result.winners
            return {each.seat: (each.seat in winners) / len(winners) for each in state.players}
        assert state.menu
        skill = self._skill(state.player(state.menu.seat))
        if kind_of(state.menu) not in PURCHASES or skill in (0, 1):
            return self.of_game(self.positions.game(state), state)
        best, eager = (self.of_game(self.positions.game(state), state, role) for role in ("expert", "computer"))
        return {seat: skill * best[seat] + (1 - skill) * eager[seat] for seat in best}

    def of_game(self, game: AnyGame, state: State, people: str = "expert") -> dict[int, float]:
        """Uses up a game that was set up from that state. People go on as the role `people` would."""
        while (menu := game.menu) and menu.kind != "roll":
            role = _role(state.player(menu.seat)) or people
            play(game, Choice("end") if menu.kind == "end" else strategy(game.id, role)(game, menu))
        return chances(game, {player.seat: self._skill(player) for player in state.players})

    def note_purchase(self, state: State, option: str) -> bool:
        """Learns from a person's answer to that state's menu. Returns whether it is the expert's."""
        game = self.positions.game(state)
        assert game.menu
        is_the_experts = option == experts_choice(game).option
        if not is_the_experts:
            self._unlike_the_expert[game.menu.seat] += 1
        elif option != strategy(game.id, "computer")(game, game.menu).option:
            self._like_the_expert[game.menu.seat] += 1
        return is_the_experts

    def _skill(self, player: Player) -> float:
        if role := _role(player):
            return float(role == "expert")
        like, unlike = self._like_the_expert[player.seat], self._unlike_the_expert[player.seat]
        return (like + 0.5) / (like + unlike + 1.5)


def experts_choice(game: AnyGame) -> Choice:
    assert game.menu
    return strategy(game.id, "expert")(game, game.menu)


def play(game: AnyGame, choice: Choice) -> None:
    game.choose(choice, _UNUSED_DICE)


def is_playing_in_person(player: Player) -> bool:
    return _role(player) is None


def _role(player: Player) -> str | None:
    if not player.is_person:
        return player.played_by or player.kind
    return "computer" if player.autopilot else None
