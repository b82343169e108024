"""The browser client: one page, its static files, and the QR picture of a game's link.

Every address in the page is relative, so it works under a proxy's sub-path. No route here looks up a game or a club.
"""

import gettext
import hashlib
import io
from functools import cache
from importlib.resources import files
from pathlib import PurePath

import segno
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from pydantic_core import to_json

from minipoly_server.api.links import game_url
from minipoly_server.costs.account import current_account
from minipoly_shared import languages
from minipoly_shared.codes import is_code, normal_code
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # With no policy allowed, no string can ever become markup.
    "trusted-types 'none'",
)
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "Cache-Control": "no-cache",  # Kept, but checked on each use, so an upgrade never mixes old and new modules.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

LONGEST_QR_LINK = 300  # The time to draw one grows with its length.

_router = APIRouter(include_in_schema=False)


def add_pages(app: FastAPI) -> None:
    app.router.routes += _router.routes


@_router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return _page(request, root="./")


@_router.api_route("/c/{code}", methods=["GET", "HEAD"])
@_router.api_route("/g/{code}", methods=["GET", "HEAD"])
async def game_or_club(request: Request) -> Response:
    return _page(request, root="../")


@_router.api_route("/c/{code}/", methods=["GET", "HEAD"])
@_router.api_route("/g/{code}/", methods=["GET", "HEAD"])
async def with_slash(request: Request) -> Response:
    return _page(request, root="../../")


@_router.api_route("/c", methods=["GET", "HEAD"])
@_router.api_route("/c/", methods=["GET", "HEAD"])
@_router.api_route("/g", methods=["GET", "HEAD"])
@_router.api_route("/g/", methods=["GET", "HEAD"])
async def without_code(request: Request) -> Response:
    """For a link that was cut short."""
    return RedirectResponse("../" if request.url.path.endswith("/") else "./")


@_router.api_route("/editor", methods=["GET", "HEAD"])
async def board_editor(request: Request) -> Response:
    return _page(request, root="./")


@_router.get("/locale/{code}.json")
async def translation(request: Request, code: str) -> Response:
    code = code.replace("-", "_")
    if code not in languages.codes()[1:]:
        raise Refusal(ErrorCode.NOT_FOUND, msg("There is no such file."))
    return _reply(request, await current_account().in_thread(_translation, code), ".json")


@_router.get("/static/{name:path}")
async def static_file(request: Request, name: str) -> Response:
    if name not in _static_files():
        raise Refusal(ErrorCode.NOT_FOUND, msg("There is no such file."))
    return _reply(request, _static_files()[name], PurePath(name).suffix)


@_router.get("/g/{code}/qr.svg")
async def qr_picture(request: Request, code: str) -> Response:
    code = normal_code(code)
    if not is_code(code):
        raise Refusal(ErrorCode.NOT_FOUND, msg("That is not a game's code."))
    url = game_url(request, code)
    if len(url) > LONGEST_QR_LINK:
        raise Refusal(ErrorCode.TOO_LARGE, msg("The game's link is too long for a QR code."))
    return _reply(request, await current_account().in_thread(_qr_svg, url), ".svg")


@cache
def _translation(code: str) -> bytes:
    """`forms` says which plural form each count takes. From 200 on, they repeat by hundreds."""
    messages = languages.messages_of(code)
    group, decimal = languages.number_symbols(code)
    done = (each for each in messages if each.id and not each.fuzzy and each.string and all(each.string))
    texts = {each.id[0] if each.pluralizable else each.id: each.string for each in done}
    forms = [*map(gettext.c2py(messages.plural_expr), range(200))]
    return to_json({"messages": texts, "forms": forms, "group": group, "decimal": decimal})


def _qr_svg(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


def _page(request: Request, root: str) -> Response:
    return _reply(request, _page_template().replace("{root}", root).encode(), ".html")


def _reply(request: Request, content: bytes, suffix: str) -> Response:
    tag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    headers = {**HEADERS, "ETag": tag}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=MEDIA_TYPES[suffix], headers=headers)


@cache
def _page_template() -> str:
    page = files("minipoly_web").joinpath("index.html").read_text(encoding="utf-8")
    return page.replace("{languages}", " ".join(languages.codes()).replace("_", "-"))


@cache
def _static_files() -> dict[str, bytes]:
    """Every file by its `folder/name`. A request only picks from these, and so never names a path on disk."""
    return {
        f"{folder.name}/{file.name}": file.read_bytes()
        for folder in files("minipoly_web").joinpath("static").iterdir()
        if folder.is_dir()
        for file in folder.iterdir()
        if PurePath(file.name).suffix in MEDIA_TYPES
    }
