"""A feature of the table that no client has heard of. Run as a module, this is a real server that has it."""

from minipoly_server.cli import main
from minipoly_server.matches.controls import registry
from minipoly_server.matches.controls.feature import control
from minipoly_server.rules.menus import choices_field, integer_field, make_item
from minipoly_shared.i18n import listed, msg

toasters = {}  # By game code, the seat whose toast nobody has cheered yet.


def feature(match, viewer):
    if viewer.not_playing:
        return
    others = [make_item(str(each.seat), each.mention) for each in match.game.still_in() if each.seat != viewer.seat]
    fields = [
        integer_field("glasses", msg("Glasses"), default=1, least=1, most=5),
        choices_field("to", msg("To whom"), others),
    ]
    confirm = msg("Everyone will hear it.")
    yield control("toast", msg("Raise a toast"), toast, group="Table manners", fields=fields, confirm=confirm)
    toaster = toasters.get(match.config.code, viewer.seat)
    if toaster != viewer.seat:
        yield control("cheer", msg("Cheer"), cheer, urgent=True, shortcut="z")
        yield msg("{player} has raised a toast.", player=match.name(toaster))


def toast(match, use):
    toasters[match.config.code] = use.seat
    to = listed(match.name(int(seat)) for seat in use.args["to"]) if use.args["to"] else msg("the table")
    glasses = use.args["glasses"]
    return [match.tell("toast", "{player} raises {glasses} glasses to {to}.", use.seat, glasses=glasses, to=to)]


def cheer(match, use):
    del toasters[match.config.code]
    return [match.tell("cheer", "{player} cheers.", use.seat)]


if __name__ == "__main__":
    registry.FEATURES.append(feature)
    main()
