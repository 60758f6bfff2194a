"""The yardstick for pages: a new Django project, whose one view queries and renders 50 rows."""

import os
from pathlib import Path
from typing import ClassVar

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

_TABLE = """<!doctype html><title>Games</title><table>{% for game in games %}
<tr><td>{{ forloop.counter }}</td><td><a href="/games/{{ game.id }}/">{{ game.mode }}</a></td>
<td>{{ game.score }}</td><td>{{ game.moves }}</td><td>{{ game.elapsed_ms }}</td></tr>
{% endfor %}</table>"""

settings.configure(
    SECRET_KEY="yardstick",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(os.environ["ADDICTION_DATA_DIR"], "addiction.sqlite3"),
        }
    },
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "loaders": [
                    (
                        "django.template.loaders.cached.Loader",
                        [("django.template.loaders.locmem.Loader", {"table.html": _TABLE})],
                    )
                ]
            },
        }
    ],
)
application = get_asgi_application()


class Row(models.Model):
    id = models.TextField(primary_key=True)
    mode = models.TextField()
    score = models.IntegerField()
    moves = models.IntegerField()
    elapsed_ms = models.IntegerField()

    objects: ClassVar[models.Manager["Row"]] = models.Manager()

    class Meta:
        app_label = "yardstick"
        db_table = "games_game"

    def __str__(self) -> str:
        return self.id


def table(request: HttpRequest) -> HttpResponse:
    return render(request, "table.html", {"games": Row.objects.all()[:50]})


urlpatterns = [path("", table)]
