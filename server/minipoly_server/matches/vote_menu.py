"""A vote as a standing menu, for a client that knows nothing of controls."""

from minipoly_server.rules.menus import make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import msg
from minipoly_shared.menu import Menu

KIND = "vote"
AGREE, DISAGREE = msg("Agree to finish now"), msg("Play on")


def vote_menu(voter: Player, proposer: Player) -> Menu:
    return make_menu(
        KIND,
        voter,
        msg("{player} proposes to finish now: the richest wins.", player=proposer),
        [make_option("disagree", DISAGREE), make_option("agree", AGREE)],
        default="disagree",
        waiting=msg("{player} is deciding whether to finish now.", player=voter),
        facts={"proposer": proposer.seat},
    )
