"""A position of the 40-square game in one line, with names for the squares and cards that the tests use."""

from copy import deepcopy

import pytest

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.controls import Hindrance, Move
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice
from tests.rules.position import Position

GO, CHEST, LAND_TAX, CHANCE, JAIL, FREE_PARKING, GO_TO_JAIL, STAMP_DUTY = 0, 17, 4, 7, 10, 20, 30, 38
COPPER, SKY, ROSE, AMBER, RUBY, INDIGO = [1, 3], [6, 8, 9], [11, 13, 14], [16, 18, 19], [21, 23, 24], [37, 39]
RAILROADS, UTILITIES = [5, 15, 25, 35], [12, 28]
HOTEL = 5

# What the dice must draw for a card, from a full deck. These are Chance's,
TO_GO, TO_UPLAND, TO_FIG, TO_NUTMEG, TO_ZENITH, NEXT_RAILROAD, NEXT_UTILITY = 1, 2, 3, 4, 5, 6, 8
BACK_THREE, TO_JAIL, JAIL_FREE, COLLECT_50, PAY_15, PAY_EACH_50, REPAIRS = 9, 10, 11, 12, 14, 15, 16
# and these are Chest's.
CHEST_COLLECT_200, COLLECT_10_EACH = 4, 15

CARD = ("chance", JAIL_FREE - 1)


class ClassicPosition(Position):
    def land(self, position, *draws):
        """Rolls 1 and 2 from three squares before. The draws are what the square then asks of the dice."""
        self.game.player.position = (position - 3) % len(self.game.places)
        return self.choose("roll", dice=[1, 2, *draws])

    def play(self, *options):
        for option in options:
            self.choose(option)
        return self

    def use(self, seat, control, **args):
        return self._play(lambda script: self.game.use(seat, Choice(control, args), script), ())

    def refusal(self, seat, control, **args):
        """The words with which a control is refused."""
        before = deepcopy(self.game.table)
        with pytest.raises(Refusal) as refused:
            self.use(seat, control, **args)
        assert self.game.table == before
        return refused.value.message

    def controls(self, seat):
        return {each.control.id: each.control for each in self._entries(seat) if isinstance(each, Move)}

    def hindrances(self, seat):
        return {each.id: each.reason.english for each in self._entries(seat) if isinstance(each, Hindrance)}

    def _entries(self, seat):
        return self.game.controls(self.game.table.players[seat])

    def offered(self, action):
        """The positions for which the menu offers an action."""
        return [int(each.partition(":")[2]) for each in self.options if each.startswith(f"{action}:")]

    def field(self, option, name):
        return next(field for field in self.menu.option(option).fields if field.name == name)

    @property
    def owners(self):
        return {deed.position: deed.owner for deed in self.state.deeds}

    @property
    def levels(self):
        return {deed.position: deed.level for deed in self.state.deeds if deed.level}

    @property
    def mortgaged(self):
        return [deed.position for deed in self.state.deeds if deed.mortgaged]

    @property
    def jailed(self):
        return [player.jailed for player in self.state.players]

    @property
    def notes(self):
        return [player.notes for player in self.state.players]


def classic(*owns, levels=None, mortgaged=(), **table):
    """`owns` lists each seat's properties."""
    titles = {
        position: Title(seat, (levels or {}).get(position, 0), position in mortgaged)
        for seat, positions in enumerate(owns)
        for position in positions
    }
    return ClassicPosition(Classic, **({"titles": titles} if titles else {}), **table)


def live(*owns, by_menu=(), settings=None, **table):
    """A live game, in which all seats have controls except those `by_menu`."""
    position = classic(*owns, settings={"live": True, **(settings or {})}, **table)
    position.game.uses_controls = lambda seat: seat not in by_menu
    return position


def built(level, *groups):
    return {position: level for group in groups for position in group}
