"""What a phone needs in order to put the site on its home screen."""

from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.views.routes import json_response

_SHORT_NAMES: Final = {"Addiction Solitaire": "Addiction"}
_ICONS: Final = [
    {"src": "icons/icon-192.png", "sizes": "192x192", "type": "image/png"},
    {"src": "icons/icon-512.png", "sizes": "512x512", "type": "image/png"},
    {"src": "icons/icon-512.png", "sizes": "512x512", "type": "image/png", "purpose": "maskable"},
]


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    return json_response(
        {
            "name": settings.SITE_NAME,
            "short_name": _SHORT_NAMES.get(settings.SITE_NAME, settings.SITE_NAME),
            "description": "Four rows, four gaps, three reshuffles.",
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "background_color": "#f6f2e9",
            "theme_color": "#17624f",
            "icons": _ICONS,
        }
    )
