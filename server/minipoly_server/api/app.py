"""Puts the application together."""

from typing import Literal
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import iter_route_contexts
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.types import ASGIApp

from minipoly_server.api import clubs, review, rulesets
from minipoly_server.api.errors import add_error_handlers, documented
from minipoly_server.api.gate import Gate
from minipoly_server.api.openapi import add_openapi
from minipoly_server.api.pages import add_pages
from minipoly_server.api.routes import router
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
        generate_unique_id_function=lambda route: route.name,
        # Otherwise FastAPI exports requests to wherever the environment points OpenTelemetry.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    app.include_router(rulesets.router)
    app.include_router(router)
    app.include_router(review.router)
    app.include_router(clubs.router)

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
    list(iter_route_contexts(app.routes))  # FastAPI would otherwise build the routes at the first visitor's expense.
    return Gate(with_sockets(app, services), services.ledger)
