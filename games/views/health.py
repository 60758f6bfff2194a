"""`/healthz`: whether this process can serve."""

from typing import Literal, TypeAlias

from django.conf import settings
from django.db import Error
from django.http import HttpRequest
from msgspec import UNSET, Struct, UnsetType

from games.limits import counts_are_shared
from games.live.disk import disk
from games.models.presence import Process
from games.views.contracts import Unavailable
from games.views.routes import json_route

_Database: TypeAlias = Literal["ok", "down", "unwritable"]


class Health(Struct):
    status: Literal["ok", "degraded", "down"]
    database: _Database
    #: Only on a site that has one.
    redis: Literal["ok", "down"] | UnsetType = UNSET


@json_route("GET", takes_head=True)
def health(request: HttpRequest) -> Health | Unavailable[Health]:
    """Check that this process can serve.

    Without Redis the site is slower to spread news, but up. If it stores no move, it is not.
    """
    found = Health("ok", _database())
    if settings.REDIS_URL:
        found.redis = "ok" if counts_are_shared() else "down"
    if found.database != "ok":
        found.status = "down"
        return Unavailable(found)
    if found.redis == "down":
        found.status = "degraded"
    return found


def _database() -> _Database:
    try:
        Process.objects.exists()
    except Error:
        return "down"
    return "ok" if disk.takes_writes else "unwritable"
