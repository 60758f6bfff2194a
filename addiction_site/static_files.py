"""Static files at addresses that name their version, so that a browser asks for each only once.

The version is a folder, as in `/static/v-1a2b3c4d5e/js/rules.js`. Modules import each other by
relative paths, which carry a folder along, where hashed names would need them rewritten.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedStaticFilesStorage

from addiction_site.packs import packed, served_as

_VERSION_FOLDER: Final = re.compile(rf"(?<=^{settings.STATIC_URL})v-(\w+)/")
_OWN_CODE: Final = ("js", "css")
#: A comment that has its lines to itself. No parser is needed to tell it from code.
_COMMENT: Final = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)
#: Indentation, and a JSDoc type within a line.
_FOR_READERS: Final = re.compile(rb"^ +|/\*\* @type .*?\*/ ?", re.MULTILINE)


def without_comments(code: bytes) -> bytes:
    """Every line keeps its number, so that an error in a browser points into the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)


def lightened(code: bytes) -> bytes:
    return _FOR_READERS.sub(b"", without_comments(code))


class VersionedStorage(CompressedStaticFilesStorage):
    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        """The site's own code is lightened and packed before it is compressed."""
        sources = {
            Path(name).as_posix(): lightened(Path(storage.path(path)).read_bytes()).decode()
            for name, (storage, path) in paths.items()
            if Path(name).parts[0] in _OWN_CODE
        }
        files = {} if dry_run else packed(sources)
        for name, code in files.items():
            Path(self.path(name)).write_bytes(code.encode())
        yield from super().post_process(dict.fromkeys(files) | paths, dry_run, **options)

    def url(self, name: str | None) -> str:
        version = settings.STATIC_VERSION
        return str(super().url(f"v-{version}/{served_as(str(name))}" if version else name))


class VersionedFiles(WhiteNoiseMiddleware):
    """Serves today's file for any version: a tab that is open through an upgrade may ask late."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = _VERSION_FOLDER.search(request.path_info)
        request.path_info = _VERSION_FOLDER.sub("", request.path_info)
        response: HttpResponseBase = super().__call__(request)
        if asked and asked[1] == settings.STATIC_VERSION and response.status_code == 200:
            response["Cache-Control"] = "max-age=31536000, immutable"
            del response["ETag"], response["Last-Modified"]  # Nobody will ask again.
        return response
