"""Sets up a position in one line, and plays it with scripted dice."""

from minipoly_server.rules.registry import set_up
from minipoly_server.rules.view import view_of
from minipoly_shared.menu import Choice

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class ScriptedDice:
    def __init__(self, values):
        self.left = list(values)

    def roll(self, sides):
        assert self.left, f"the rules drew from 1..{sides}, and the script has run out"
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


class Position:
    """A started game. `positions`, `cash` and `jailed` go by seat; other keywords set fields of the table."""

    def __init__(self, rules, *, players=2, preset=None, settings=None, board_toml=None, dice=(), **table):
        self.game = rules.seated(set_up(rules, preset, settings, board_toml), dict(enumerate(NAMES[:players])))
        self._play(self.game.start, dice)
        for keyword, field in (("positions", "position"), ("cash", "cash"), ("jailed", "jailed")):
            for seat, value in enumerate(table.pop(keyword, ())):
                setattr(self.game.table.players[seat], field, value)
        for field, value in table.items():
            setattr(self.game.table, field, value)

    def choose(self, option, dice=(), **args):
        return self._play(lambda script: self.game.choose(Choice(option, args), script), dice)

    def resign(self, seat, dice=()):
        return self._play(lambda script: self.game.resign(seat, script), dice)

    def _play(self, move, dice):
        script = ScriptedDice(dice)
        self.events = move(script)
        assert not script.left, f"the rules did not draw {script.left}"
        return self

    def happened(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    @property
    def state(self):
        return view_of(self.game, ["human"] * len(NAMES))

    @property
    def menu(self):
        return self.game.menu

    @property
    def options(self):
        return [option.id for option in self.menu.options]

    @property
    def asked(self):
        """Who must choose, and from what."""
        return self.menu.seat, self.options

    @property
    def cash(self):
        return [player.cash for player in self.state.players]

    @property
    def worth(self):
        return [player.worth for player in self.state.players]

    @property
    def positions(self):
        return [player.position for player in self.state.players]

    @property
    def outcome(self):
        result = self.state.result
        return result and (result.winners, result.reason)
