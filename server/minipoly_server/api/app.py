"""Puts the application together."""

from typing import Literal
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.types import ASGIApp

from minipoly_server.api import clubs, review, rulesets
from minipoly_server.api.errors import add_error_handlers, documented
from minipoly_server.api.gate import Gate
from minipoly_server.api.openapi import add_openapi
from minipoly_server.api.pages import add_pages
from minipoly_server.api.routes import operation_id, router
from minipoly_server.api.services import Services
from minipoly_server.api.websocket import with_sockets
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg


def create_app(services: Services) -> ASGIApp:
    app = FastAPI(
        title="minipoly",
        version="1",
        # A proxy that serves us under a sub-path may strip it or not.
        root_path=urlsplit(services.public_url or "").path,
        redoc_url=None,
        redirect_slashes=False,  # Behind a proxy, we cannot know where to send the client.
        generate_unique_id_function=operation_id,
        # Otherwise FastAPI exports requests to wherever the environment points OpenTelemetry.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    for each in (rulesets.router, router, review.router, clubs.router):
        app.router.routes += each.routes  # `include_router` would build each route, and its schemas, a second time.

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", tags=["hosting"], responses=documented(ErrorCode.UNAVAILABLE))
    async def health() -> dict[Literal["status"], Literal["ok"]]:
        """200 while games can be served."""
        await services.store.check()
        return {"status": "ok"}

    @app.get("/metrics", tags=["hosting"], response_class=PlainTextResponse)
    async def metrics(request: Request) -> Response:
        """Figures for Prometheus. They are not served through a proxy or a tunnel, which would publish them."""
        if "x-forwarded-for" in request.headers or "forwarded" in request.headers:
            raise Refusal(ErrorCode.NOT_FOUND, msg("Metrics are not served through a proxy."))
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    add_pages(app)
    add_error_handlers(app)
    add_openapi(app)
    return Gate(with_sockets(app, services), services.ledger)
