"""A player's games as a file."""

from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Final

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils import timezone
from django.utils.text import compress_sequence

from games.limits import DOWNLOADS
from games.protocol import exports
from games.refusal import Refusal
from games.views.errors import refusal_page
from games.views.routes import json_route
from games.views.visitors import player_of

_FORMATS: Final = {
    "json": (exports.as_json, "application/json"),
    "csv": (exports.as_csv, "text/csv; charset=utf-8"),
}


@json_route("GET", refuses=["not_found"])
def download(request: HttpRequest, suffix: str) -> Annotated[HttpResponseBase, exports.Export]:
    """Download all that is stored of the asker. `/account/games.csv` has the games as a table."""
    try:
        return _file(request, suffix)
    except Refusal as refusal:
        if "text/html" not in request.headers.get("Accept", ""):
            raise
        # A browser shows this only if the link has no `download` attribute.
        return refusal_page(request, refusal, f"{refusal.status}.html")


def _file(request: HttpRequest, suffix: str) -> StreamingHttpResponse:
    player = player_of(request)
    if player is None:
        raise Refusal("not_found", "There is nothing to download until you play or sign in.")
    DOWNLOADS.spend(player.pk)
    export, content_type = _FORMATS[suffix]
    chunks = export(player, timezone.now())
    headers = {"Content-Disposition": f'attachment; filename="addiction-games.{suffix}"'}
    # Left to the middleware, each chunk would be a gzip file of its own, and some clients stop
    # reading after the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = compress_sequence(chunks), "gzip"
    return StreamingHttpResponse(_one_by_one(chunks), content_type, headers=headers)


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django gathers all of a plain iterator in memory before it sends any."""
    while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
        yield chunk
