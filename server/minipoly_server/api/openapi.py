"""The OpenAPI document, with the WebSocket's messages and the errors' reply, which FastAPI would leave out."""

from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.routing import Route

from minipoly_server.api.errors import ERRORS
from minipoly_server.api.websocket import SOCKET_PATH
from minipoly_server.costs.account import current_account
from minipoly_shared.actions import ClientFrame
from minipoly_shared.errors import ErrorReply
from minipoly_shared.messages import ServerFrame

_SCHEMAS = "#/components/schemas/"

_DESCRIPTION = f"""\
Create and join games over REST, then play over REST or the WebSocket. Everything is JSON in UTF-8, and times are
Unix seconds. Ignore fields, messages and event kinds that you do not know, and treat ids and codes as opaque.

## WebSocket: `{SOCKET_PATH}`

The messages are the schemas `ClientFrame` and `ServerFrame` below.

| from the client | |
|---|---|
| `Hello` | The first frame, within 10 s. With a token, that seat; without, a spectator |
| `Choose`, `Chat`, `UseControl`, `Start`, `Resign`, `Autopilot`, `Hurry`, `Rematch` | The same actions as over REST |
| `Ping` | Answered by `Pong` |

| from the server | |
|---|---|
| `Snapshot` | The answer to `Hello` |
| `Update` | One for each change, the same for everyone |
| `Controls` | If `Hello` asked for them: after the snapshot, and when they change |
| `Presence` | After the snapshot, and when it changes |
| `Pong` | The server's time |
| `Done` | To the sender alone, once an action with a `key` has taken effect |
| `Error` | To the sender alone. The socket stays open, unless `Hello` failed or a limit was broken |

## Errors

| code | HTTP | |
|---|---|---|
""" + "\n".join(f"| `{code}` | {status} | {meaning} |" for code, (status, meaning) in ERRORS.items())


def add_openapi(app: FastAPI) -> None:
    """Serves the document in place of FastAPI's own route, which would build it on the event loop."""
    serialised = cache(lambda: to_json(_document(app)))

    async def openapi(_: Request) -> Response:
        return Response(await current_account().in_thread(serialised), media_type="application/json")

    app.router.routes.insert(0, Route("/openapi.json", openapi, include_in_schema=False))


def _document(app: FastAPI) -> dict[str, Any]:
    servers = [{"url": app.root_path}] if app.root_path else None
    schema = get_openapi(
        title=app.title, version=app.version, description=_DESCRIPTION, routes=app.routes, servers=servers
    )
    schemas = schema["components"]["schemas"]
    unseen: dict[str, Any] = {"ClientFrame": ClientFrame, "ServerFrame": ServerFrame, "ErrorReply": ErrorReply}
    for name, model in unseen.items():
        described = TypeAdapter(model).json_schema(ref_template=_SCHEMAS + "{model}")
        for part, definition in described.pop("$defs").items():
            schemas.setdefault(part, definition)
        schemas[name] = described
    return schema
