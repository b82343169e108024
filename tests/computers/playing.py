"""Lets a computer play `classic`: from a test's position, or a whole game."""

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up

expert, computer, autopilot = (strategy("classic", role) for role in ("expert", "computer", "autopilot"))


def plays(player, game):
    """Answers one menu, and returns the option that was picked."""
    chosen = player(game.game, game.menu)
    game.choose(chosen.option, **(chosen.args or {}))
    return chosen.option


def plays_to_the_end_of_its_turn(player, game):
    return list(iter(lambda: plays(player, game), "end"))


def seated(players, board_toml=None, **settings):
    return Classic.seated(set_up(Classic, None, settings, board_toml), {seat: f"P{seat}" for seat in range(players)})


def choices(game, players, seed):
    """Plays to the end, and yields each choice before it is made. The rules refuse one that is not legal."""
    dice = SeededDice(seed)
    game.start(dice)
    while menu := game.menu:
        chosen = players[menu.seat](game, menu)
        yield chosen
        game.choose(chosen, dice)


def result(game, players, seed):
    list(choices(game, players, seed))
    return game.table.result
