"""The `minipoly-server admin` commands."""

import asyncio
import ipaddress
import re
import secrets
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from enum import StrEnum
from functools import partial, wraps
from typing import Annotated, Any

import typer

from minipoly_server.admin import games
from minipoly_server.admin.upkeep import DAY, forget_old_addresses
from minipoly_server.clubs import directory, organiser
from minipoly_server.costs.ledger import address_group
from minipoly_server.costs.policy import Network, hash_key
from minipoly_server.storage.clubs import StoredClub
from minipoly_server.storage.compression import DAMAGE
from minipoly_server.storage.opening import open_store
from minipoly_server.storage.store import CannotOpen, Store, Unavailable
from minipoly_shared.codes import is_code, new_token, normal_code
from minipoly_shared.errors import Refusal
from minipoly_shared.keys import is_key
from minipoly_shared.text import printable

app = typer.Typer(
    help="Looks after a server, also while it runs. Give the server's --database before the word admin.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


def _code(typed: str) -> str:
    link = re.search(r"/g/(\w+)", typed)
    if not is_code(code := normal_code(link[1] if link else typed)):
        raise typer.BadParameter("give a game's link, or its code of 6 letters and digits")
    return code


def _one_address(typed: str | None) -> str | None:
    if typed and "/" in typed and not typed.endswith("/64"):
        raise typer.BadParameter("give one address, as the list shows it, and not a network")
    return typed and address_group(typed.strip())


Code = Annotated[str, typer.Argument(callback=_code, help="The game's code, or its link.")]
ClubId = Annotated[str, typer.Argument(metavar="ID", help="The club's id, from `admin clubs`.")]
Address = Annotated[str, typer.Argument(help="An IP address, or a network such as 203.0.113.0/24.")]


def _command(work: Callable[..., Coroutine[Any, Any, None]]) -> None:
    """Adds a coroutine as a command. A failure ends it with one sentence."""

    @app.command(work.__name__.removesuffix("_").replace("_", "-"))
    @wraps(work)
    def run(**arguments: object) -> None:
        try:
            asyncio.run(work(**arguments))
        except (CannotOpen, Refusal) as error:
            sys.exit(str(error))
        except Unavailable as error:
            sys.exit(f"The database is unavailable: {error}. Try again.")
        except DAMAGE as error:
            sys.exit(f"The game's record is damaged: {error}.")


@asynccontextmanager
async def _open(context: typer.Context) -> AsyncIterator[Store]:
    store = await open_store(context.find_root().params["database"], upgrade=False)
    try:
        await forget_old_addresses(store.administration)
        yield store
    finally:
        await store.close()


@_command
async def list_(
    context: typer.Context,
    status: Annotated[Status | None, typer.Option(help="Only games at this stage.")] = None,
    address: Annotated[str | None, typer.Option(callback=_one_address, help="Only games made from it.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="The most to list.")] = 50,
) -> None:
    """Lists games, private ones too, the newest first."""
    async with _open(context) as store:
        listed = await store.administration.games(limit, status, address)
        rows = [games.summary(game, each.creator) for each in listed if (game := await store.load(each.code))]
    _print_table([[*rows[0]], *([*row.values()] for row in rows)] if rows else [["No games."]])


@_command
async def show(
    context: typer.Context, code: Code, chat: Annotated[bool, typer.Option("--chat", help="Only the chat.")] = False
) -> None:
    """Shows a game: who made it, who plays, and its whole log and chat."""
    async with _open(context) as store:
        game = await store.load(code) or sys.exit(f"There is no game {code}.")
        summary = games.summary(game, await store.administration.creator(code))
        _print_table([*summary.items()])
        print()
        async for line in games.log_lines(store, game, only_chat=chat):
            print(line)


@_command
async def end(context: typer.Context, code: Code) -> None:
    """Ends a running game, and tells everyone in it. The richest player wins, and the record stays."""
    async with _open(context) as store:
        await games.end(store, code)
    print(f"Ended {code}.")


@_command
async def delete(context: typer.Context, code: Code) -> None:
    """Deletes a game with its record and chat, and tells everyone in it."""
    async with _open(context) as store:
        if not await store.administration.delete(code):
            sys.exit(f"There is no game {code}.")
    print(f"Deleted {code}.")


@_command
async def clubs(context: typer.Context) -> None:
    """Lists the clubs, without their links."""
    async with _open(context) as store:
        found = await directory.every_club(store.clubs)
    rows = [(it.stored.id, str(len(it.club.members)), str(it.stored.results), printable(it.club.name)) for it in found]
    _print_table([("id", "members", "games", "name"), *rows] if rows else [["No clubs."]])


@_command
async def recover_club(context: typer.Context, club: ClubId) -> None:
    """Prints a club's link with a new key, for an organiser who has lost theirs."""
    async with _open(context) as store:
        code, token = (await _club(store, club)).code, new_token()
        await directory.change(store.clubs, code, partial(organiser.add_device, token=token))
    print(f"Give the organiser this, after the server's address: /c/{code}#key={token}")


@_command
async def delete_club(context: typer.Context, club: ClubId) -> None:
    """Deletes a club with its members and results. Its games stay."""
    async with _open(context) as store:
        await store.clubs.delete((await _club(store, club)).id)
    print(f"Deleted the club {club}.")


@_command
async def block(
    context: typer.Context,
    address: Address,
    days: Annotated[int, typer.Option(min=1, max=365, help="How long the block lasts.")] = 30,
) -> None:
    """Refuses everything from an address, and closes its connections."""
    network, until = _network(address), time.time() + days * DAY
    async with _open(context) as store:
        await store.administration.block(network, until)
    print(f"Blocked {network} until {games.when(until)}.")


@_command
async def unblock(context: typer.Context, address: Address) -> None:
    """Ends a block."""
    network = _network(address)
    async with _open(context) as store:
        if network not in await store.administration.blocks():
            sys.exit(f"There is no block of {network}; `admin settings` lists them.")
        await store.administration.unblock(network)
    print(f"Unblocked {network}.")


@_command
async def chat(context: typer.Context, switch: Switch) -> None:
    """Turns chat on or off, in every game."""
    async with _open(context) as store:
        await store.administration.change_setting("chat", switch.value)
    print(f"Chat is {switch}.")


@_command
async def public_list(context: typer.Context, switch: Switch) -> None:
    """Turns the list of public games on or off. Links and codes work either way."""
    async with _open(context) as store:
        await store.administration.change_setting("public_list", switch.value)
    print(f"The public list is {switch}.")


@_command
async def key(
    context: typer.Context,
    switch: Switch,
    use: Annotated[str | None, typer.Option(help="A key of your own, in place of a random one.")] = None,
) -> None:
    """Requires a key to create games and clubs, or stops. Invited guests and rematches never need it."""
    chosen = secrets.token_hex(10) if use is None else use.strip()
    if not is_key(chosen):
        raise typer.BadParameter("a key has 8 to 200 ASCII letters, digits, punctuation marks and spaces")
    async with _open(context) as store:
        await store.administration.change_setting("key_hash", hash_key(chosen) if switch == Switch.ON else "")
    print(f"Creating a game now takes this key: {chosen}" if switch == Switch.ON else "Anyone can create a game.")


@_command
async def settings(context: typer.Context) -> None:
    """Shows what is turned off, whether a key is needed, and the blocks."""
    async with _open(context) as store:
        policy, blocks = await store.administration.policy(), await store.administration.blocks()
    switches = {"chat": policy.chat, "public-list": policy.public_list, "key": policy.key_hash is not None}
    rows = [(name, Switch.ON if is_on else Switch.OFF) for name, is_on in switches.items()]
    _print_table([*rows, *(("blocked", f"{network} until {games.when(end)}") for network, end in blocks.items())])


async def _club(store: Store, club_id: str) -> StoredClub:
    return await store.clubs.with_id(printable(club_id)) or sys.exit("There is no such club; `admin clubs` lists them.")


def _network(address: str) -> Network:
    try:
        return ipaddress.ip_network(address_group(address.strip()), strict=False)
    except ValueError:
        raise typer.BadParameter("give an IP address, or a network such as 203.0.113.0/24") from None


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
