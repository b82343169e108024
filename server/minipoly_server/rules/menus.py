"""Builds menus from the catalogue's messages, and has the two menus that every ruleset shares."""

from collections.abc import Sequence

from minipoly_server.rules.frozen import FrozenItem, FrozenMenu, FrozenOption
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import DOLLARS, Currency, Text, as_text, cached_msg, money, msg, split
from minipoly_shared.menu import ChoicesField, Field, IntegerField, Item, Menu, Option

YOUR_TURN = msg("Your turn")
LEAVE_WITH_BANK = msg("Leave it with the bank")


def make_menu(
    kind: str,
    player: Player,
    prompt: Text,
    options: list[Option],
    *,
    default: str,
    details: Sequence[Text] = (),
    waiting: Text | None = None,
    facts: dict[str, object] | None = None,
) -> Menu:
    """`prompt` and `details` speak to the player. `waiting` is what everyone else reads."""
    waiting = waiting or cached_msg("Waiting for {player}.", player=player.mention)
    lines, lines_i18n = split(details)
    return FrozenMenu(
        id="",
        deadline=None,
        kind=kind,
        facts=facts or {},
        seat=player.seat,
        prompt=prompt.english,
        prompt_i18n=prompt.i18n,
        details=lines,
        details_i18n=lines_i18n,
        waiting=waiting.english,
        waiting_i18n=waiting.i18n,
        default=default,
        options=options,
    )


def make_option(
    option_id: str,
    label: Text,
    *,
    group: str | None = None,
    fields: Sequence[Field] = (),
    position: int | None = None,
    cost: int | None = None,
    confirm: Text | None = None,
) -> Option:
    return FrozenOption(
        id=option_id,
        label=label.english,
        label_i18n=label.i18n,
        group=group,
        fields=tuple(fields),
        position=position,
        cost=cost,
        confirm=confirm.english if confirm else None,
        confirm_i18n=confirm.i18n if confirm else None,
    )


def integer_field(
    name: str, label: Text, *, default: int, least: int, most: int, position: int | None = None
) -> IntegerField:
    return IntegerField(
        name=name,
        label=label.english,
        label_i18n=as_text(label).i18n,
        default=default,
        min=least,
        max=most,
        position=position,
    )


def choices_field(name: str, label: Text, choices: list[Item], *, default: Sequence[str] = ()) -> ChoicesField:
    return ChoicesField(
        name=name, label=label.english, label_i18n=as_text(label).i18n, default=[*default], choices=choices
    )


def make_item(item_id: str, label: Text, position: int | None = None, cost: int | None = None) -> Item:
    return FrozenItem(id=item_id, label=label.english, label_i18n=as_text(label).i18n, position=position, cost=cost)


_ROLL_THE_DIE = make_option("roll", msg("Roll the die"))


def roll_menu(player: Player, prompt: Text = YOUR_TURN, option: Option = _ROLL_THE_DIE) -> Menu:
    return make_menu("roll", player, prompt, [option], default="roll")


def buy_option(position: int, square: Text, price: int, currency: Currency = DOLLARS) -> Option:
    label = msg("Buy {square} for {price}", square=square, price=money(price, currency))
    return make_option("buy", label, position=position, cost=price)


def buy_menu(player: Player, square: Text, price: int, options: list[Option], details: Sequence[Text]) -> Menu:
    """For the square that the player stands on."""
    return make_menu(
        "buy",
        player,
        msg("{square} is for sale", square=square),
        options,
        default="pass",
        details=details,
        waiting=msg("{player} is deciding whether to buy {square}.", player=player, square=square),
        facts={"position": player.position, "price": price},
    )


def buy_or_pass_menu(player: Player, square: Text, price: int, rent: Text) -> Menu:
    here = player.position
    options = [buy_option(here, square, price), make_option("pass", LEAVE_WITH_BANK, position=here)]
    details = [msg("Its rent is {rent}. You have {cash}.", rent=rent, cash=money(player.cash))]
    return buy_menu(player, square, price, options, details)
