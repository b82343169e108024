"""A server whose games of `classic` start from a known position, with controls that bring on what dice would."""

from minipoly_server.cli import main
from minipoly_server.rules.classic import Classic, auction, debts
from minipoly_server.rules.classic.table import Title
from minipoly_server.rules.controls import Move, make_control
from minipoly_shared.i18n import msg

# By seat. Ada has the Amber group, and she and Bo each lack a street that the other has.
ESTATES = [[16, 18, 19, 6, 8, 21, 5, 12, 37], [9, 23, 24, 15, 25, 1, 3], [11, 13], [26, 27], [29], [31], [32], [34]]
ON_SALE = 39
CARD = "You are elected to chair the harbour board, and celebrate. Pay each player $50."


def deal(game):
    for player in game.still_in():
        game.table.titles.update({position: Title(player.seat) for position in ESTATES[player.seat]})


def owe(beyond_cash):
    def play(game, player, args):
        debts.charge(game, player, game.table.players[1], player.cash + beyond_cash, "rent", msg("rent"))

    return play


SCENES = {
    "auction": lambda game, player, args: auction.begin(game, game.places[ON_SALE]),
    "card": lambda game, player, args: game.tell("card", f"Chance: {CARD}", player),
    "debt": owe(250),
    "ruin": owe(50_000),
}


def controls(game, player, usual=Classic.controls):
    yield from usual(game, player)
    for name, play in SCENES.items():
        yield Move(make_control(f"stage:{name}", msg(name)), play)


if __name__ == "__main__":
    Classic.deal, Classic.controls = deal, controls
    main()
