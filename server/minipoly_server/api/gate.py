"""Every request and socket comes in here, in front of the routes, and is charged to its address."""

from contextlib import ExitStack, suppress

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from minipoly_server.api.bodies import read_body, with_json_body
from minipoly_server.api.connections import EXTENSION, MeteredConnection
from minipoly_server.api.errors import reply
from minipoly_server.costs.account import CURRENT, Account
from minipoly_server.costs.ledger import Ledger
from minipoly_shared.errors import Refusal
from minipoly_shared.i18n import msg

_READING_METHODS = ("GET", "HEAD")


class Gate:
    def __init__(self, app: ASGIApp, ledger: Ledger) -> None:
        self._app = app
        self._ledger = ledger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        account = self._ledger.account(scope["client"][0] if scope["client"] else "")
        CURRENT.set(account)
        connection: MeteredConnection = scope["extensions"][EXTENSION]["connection"]
        with ExitStack() as stack, suppress(ClientDisconnect):
            try:
                if connection.is_forwarded:
                    connection.charge_to(account)
                    stack.enter_context(self._ledger.forwarded(account, connection))
                if scope["type"] == "websocket":  # Its endpoint charges for each frame.
                    await self._app(scope, receive, send)
                else:
                    await self._serve(account, scope, receive, send)
            except Refusal as refusal:
                await account.metered(reply(refusal)(scope, receive, send))

    async def _serve(self, account: Account, scope: Scope, receive: Receive, send: Send) -> None:
        """The body is read before the address's turn, so that a slow sender never holds one."""
        account.check_welcome()
        body = b""
        if scope["method"] not in _READING_METHODS:
            account.posts.spend(msg("requests from your address"))
            body = await read_body(Request(scope, receive))
        await account.run(with_json_body, self._app, body, scope, receive, send)
