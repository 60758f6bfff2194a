"""`/healthz`: whether this process can serve."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.limits import counts_are_shared
from games.models.presence import Process
from games.views.routes import json_response


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Without Redis the site is slower to spread news, but up. Without the database it is not."""
    parts = {"database": _has_database()}
    if settings.REDIS_URL:
        parts["redis"] = counts_are_shared()
    status = "ok" if all(parts.values()) else "degraded" if parts["database"] else "down"
    report = {"status": status} | {name: "ok" if up else "down" for name, up in parts.items()}
    return json_response(report, 503 if status == "down" else 200)


def _has_database() -> bool:
    try:
        Process.objects.exists()
    except Error:
        return False
    return True
