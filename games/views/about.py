"""Who runs the site, and what it keeps. Each period is the one that the code goes by."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from limits import parse

from games.limits import NEW_GUESTS
from games.services.inbox import NEWS_KEPT_FOR
from games.services.tidying import GUESTS_KEPT_FOR
from games.views import invitations
from games.views.routes import page


@page
def about_page(request: HttpRequest) -> HttpResponse:
    periods = {
        "guest_days": GUESTS_KEPT_FOR.days,
        "news_days": NEWS_KEPT_FOR.days,
        "invitation_days": invitations.REMEMBERED_FOR.days,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "address_minutes": parse(NEW_GUESTS.rate).get_expiry() // 60,  # No limit counts longer.
    }
    return render(request, "about.html", periods)
