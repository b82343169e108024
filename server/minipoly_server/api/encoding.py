"""Compresses a large answer, off the event loop, in the best encoding that the request accepts."""

import gzip
import re
from collections.abc import Callable
from functools import partial

import zstandard
from fastapi import Request, Response

from minipoly_server.costs.account import current_account

# Browsers accept zstd only over HTTPS.
_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "zstd": partial(zstandard.compress, level=7),
    "gzip": partial(gzip.compress, compresslevel=6),
}
_UNLESS_REFUSED = r"(?!\s*;\s*q=0(\.0*)?\s*(,|$))"


async def compressed_json(request: Request, document: bytes) -> Response:
    headers, accepted = {"Vary": "Accept-Encoding"}, request.headers.get("accept-encoding", "").lower()
    for name, compress in _ENCODINGS.items():
        if re.search(rf"\b{name}\b{_UNLESS_REFUSED}", accepted):
            document, headers["Content-Encoding"] = await current_account().in_thread(compress, document), name
            break
    return Response(document, media_type="application/json", headers=headers)
