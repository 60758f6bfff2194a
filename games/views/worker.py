"""The service worker, with the list of what it is to keep."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import get_template
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import condition, require_safe
from msgspec import json

from games.course import LESSONS

_APP: Final = Path(__file__).parent.parent
_WORKER: Final = "js/offline/worker.js"
#: The worker finds every other file by following the pages. Scripts make these names up.
_UNNAMED_FILES: Final = "art/**/*.*"


@cache
def _release() -> str:
    """Changes with whatever makes a page, and so has browsers install the worker afresh."""
    templates = Path(get_template("base.html").origin.name).parent  # type: ignore[attr-defined]
    sources = [*_APP.rglob("*.py"), *_APP.glob("*.toml"), *templates.rglob("*.html")]
    shown = settings.SITE_NAME, settings.CONTACT, settings.SIGN_UP_BY_INVITATION
    digest = sha256(json.encode([settings.STATIC_VERSION, *shown]))
    for source in [*sorted(sources), Path(str(finders.find(_WORKER)))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:10]


@require_safe
@cache_control(no_cache=True)
@condition(etag_func=lambda request: _release())
def script(request: HttpRequest) -> HttpResponse:
    """At the root, because a worker serves only the addresses below its own."""
    source = Path(str(finders.find(_WORKER)))
    files = source.parents[2]
    pages = [reverse(name) for name in ("home", "offline", "rules", "learn")]
    site = {
        "release": _release(),
        "folder": static(""),
        "pages": pages + [reverse("lesson", args=[name]) for name in LESSONS],
        "files": sorted(file.relative_to(files).as_posix() for file in files.glob(_UNNAMED_FILES)),
    }
    code = b"const SITE = %b;\n%b" % (json.encode(site), source.read_bytes())
    return HttpResponse(code, "text/javascript; charset=utf-8")
