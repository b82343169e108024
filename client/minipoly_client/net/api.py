"""A server's REST interface, and what to tell the user when a request fails."""

import json
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from socksio import SOCKSError

from minipoly_client.errors import ClientError, Unreachable
from minipoly_client.net.proxy import proxy_for
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.text import say, tr
from minipoly_shared.actions import Action
from minipoly_shared.controls import Controls
from minipoly_shared.errors import ErrorCode, ErrorReply, Refusal
from minipoly_shared.games import Asked, Created, Game, GamePage, Join, Joined, NewGame, Ruleset, Rulesets
from minipoly_shared.keys import KEY_HEADER
from minipoly_shared.messages import LogPage, RecordPage, Snapshot
from minipoly_shared.review import Review, Reviewing
from minipoly_shared.wire import Form, Request

T = TypeVar("T")

TIMEOUT = httpx.Timeout(15, connect=5)
GATEWAY_ERRORS = (502, 503, 504, 530)  # What a proxy, or Cloudflare, answers while the server behind it is away.

USER_ERRORS = (ClientError, Refusal)
"""Any other exception is a bug."""


def explain(error: ClientError | Refusal) -> str:
    """The sentence for a player, without the field's path that a Refusal's `message` has for programs."""
    return say(error.text) if isinstance(error, Refusal) else str(error)


def is_refusal(error: Exception, *codes: ErrorCode) -> bool:
    return isinstance(error, Refusal) and error.code in codes


@cache
def tls_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class _BoardToCheck(Request):
    file: str


@dataclass(slots=True)
class _CheckedBoard:
    settings: dict[str, int]


class Api:
    """Each method raises a Refusal if the server says no, and a ClientError if it is away or is not ours."""

    def __init__(self, server: str) -> None:
        self.server = server

    async def rulesets(self) -> list[Ruleset]:
        return self._read(Rulesets, await self._request("GET", "/rulesets"), paragraphs="rules").rulesets

    async def features(self) -> list[str]:
        return self._read(Rulesets, await self._request("GET", "/rulesets")).features

    async def board_toml(self, ruleset: str, name: str | None = None) -> str:
        """The usual board, or one that the server offers."""
        query = f"?name={quote(name, safe='')}" if name else ""
        text = (await self._request("GET", f"/rulesets/{quote(ruleset, safe='')}/board{query}")).text
        return read(dict[str, str], {"toml": text.expandtabs(4)}, paragraphs="toml")["toml"] + "\n"

    async def board_settings(self, ruleset: str, toml: str) -> dict[str, int]:
        """Those that a board brings with it, such as its starting cash."""
        body = _BoardToCheck(file=b64encode(toml.encode()).decode())
        response = await self._request("POST", f"/rulesets/{quote(ruleset, safe='')}/board", body=body)
        return self._read(_CheckedBoard, response).settings

    async def create(self, new: NewGame, key: str | None = None, token: str | None = None) -> Created:
        """`key` is the operator's, for a server that wants one. A club's game needs a member's `token`."""
        return self._read(Created, await self._request("POST", "/games", body=new, token=token, key=key))

    async def public_games(self) -> list[Game]:
        """The latest that are waiting or being played, with the tables that have someone there first."""
        games = []
        for status in ("waiting", "playing"):
            response = await self._request("GET", "/games", query={"status": status, "limit": 100})
            games += self._read(GamePage, response).games
        return sorted(games, key=lambda game: not game.present)

    async def snapshot(self, code: str, token: str | None = None) -> Snapshot:
        return self._read(Snapshot, await self._request("GET", f"/games/{code}", token=token))

    async def join(self, code: str, join: Join) -> Joined:
        return self._read(Joined, await self._request("POST", f"/games/{code}/players", body=join))

    async def ask_for_seat(self, code: str, join: Join) -> Asked | None:
        """None once the host has let the asker in."""
        response = await self._request("POST", f"/games/{code}/players", body=join)
        return self._read(Asked, response) if response.status_code == httpx.codes.ACCEPTED else None

    async def act(self, code: str, token: str, action: Action) -> None:
        await self._request("POST", f"/games/{code}/actions", body=action, token=token)

    async def log_page(self, code: str, before: str) -> LogPage:
        return self._read(LogPage, await self._request("GET", f"/games/{code}/log", query={"before": before}))

    async def controls(self, code: str, token: str) -> Controls:
        return self._read(Controls, await self._request("GET", f"/games/{code}/controls", token=token))

    async def record_page(self, code: str, after: int) -> tuple[RecordPage, dict[str, Any]]:
        """The updates after that one, both read and exactly as they came."""
        # A response refers to itself. Let go of at once, it is freed by the next collection and not by a full one.
        body = (await self._request("GET", f"/games/{code}/record", query={"after": after})).content
        with self._expecting_ours():
            as_sent = json.loads(body)
            return read(RecordPage, as_sent), as_sent

    async def review(self, code: str) -> Review | Reviewing:
        response = await self._request("GET", f"/games/{code}/review")
        if response.status_code == httpx.codes.ACCEPTED:
            return self._read(Reviewing, response)
        return self._read(Review, response)

    async def _request(
        self,
        method: str,
        path: str,
        *,
        body: Request | None = None,
        query: dict[str, Any] | None = None,
        token: str | None = None,
        key: str | None = None,
    ) -> httpx.Response:
        headers = {"Authorization": token and f"Bearer {token}", KEY_HEADER: key}
        try:
            async with self._client() as http:
                response = await http.request(
                    method,
                    f"{self.server}/api/v1{path}",
                    json=_as_json(body) if body else None,
                    params=query,
                    headers={name: value for name, value in headers.items() if value},
                )
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError) as error:
            raise Unreachable(_unreachable(self.server, error)) from None
        if not response.is_success:
            raise self._failure(response)
        return response

    def _client(self) -> httpx.AsyncClient:
        """Certificates are loaded only for HTTPS."""
        try:
            verify = tls_context() if self.server.startswith("https") else False
            return httpx.AsyncClient(timeout=TIMEOUT, verify=verify, proxy=proxy_for(self.server), trust_env=False)
        except (OSError, ValueError) as error:
            problem = tr("This computer's proxy or certificate settings cannot be used: {cause}", cause=str(error))
            raise ClientError(problem) from None

    def _failure(self, response: httpx.Response) -> Exception:
        server = self.server
        if response.has_redirect_location:
            other = response.headers["location"].partition("/api/v1")[0]
            return ClientError(tr("{server} redirects to {other}: try that address.", server=server, other=other))
        try:
            problem = self._read(ErrorReply, response).error
        except ClientError as not_ours:
            if response.status_code in GATEWAY_ERRORS:
                return Unreachable(tr("Cannot reach {server}: the server behind that address is down.", server=server))
            return not_ours
        if problem.code == ErrorCode.NAME_TAKEN:
            problem.field = "name"  # The first release names no field.
        return Refusal.received(problem)

    def _read(self, model: type[T], response: httpx.Response, paragraphs: str | None = None) -> T:
        with self._expecting_ours():
            return read(model, response.json(), paragraphs=paragraphs)

    @contextmanager
    def _expecting_ours(self) -> Iterator[None]:
        try:
            yield
        except UNREADABLE:
            raise ClientError(tr("What answers at {server} is not a minipoly server.", server=self.server)) from None


def _as_json(body: Request) -> dict[str, Any]:
    """A form leaves out what has its default, since the first release refuses a field that it does not know."""
    given = body.model_dump(exclude_none=True, exclude_defaults=isinstance(body, Form))
    return given | body.model_dump(include={"type"})


def _unreachable(server: str, error: Exception) -> str:
    if isinstance(error, httpx.RemoteProtocolError | httpx.DecodingError):
        return tr("What answers at {server} is not a working minipoly server.", server=server)
    if isinstance(error, httpx.TimeoutException):
        return tr("Cannot reach {server}: it did not answer in time, so a firewall may be in the way.", server=server)
    if "SSL" in str(error):
        return tr("Cannot reach {server}: its HTTPS is missing or not trusted.", server=server)
    if isinstance(error, httpx.ProxyError | SOCKSError):
        return tr("Cannot reach {server}: the proxy that this computer is set to use did not work.", server=server)
    return tr("Cannot reach {server}: the server is down, or the address is wrong.", server=server)
