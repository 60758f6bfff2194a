"""The ASGI application: Django for pages and routes, Channels for sockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "addiction_site.settings")
django.setup(set_prefix=False)  # First: it loads the apps that the imports below need.

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

from addiction_site.admission import Admission
from addiction_site.origin import SameOriginOnly, with_public_port
from addiction_site.pages import Pages
from addiction_site.patience import Patience
from games.consumers.routing import routes
from games.consumers.upkeep import start_upkeep

pages = Pages()
router = ProtocolTypeRouter(
    {
        "http": Patience(Admission(pages)),
        "websocket": SameOriginOnly(CookieMiddleware(URLRouter(routes))),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_upkeep()  # Daphne has no lifespan events, so the first request stands in for one.
    await router(with_public_port(scope), receive, send)
