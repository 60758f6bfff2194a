"""Signing up by a link from staff."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from games.views.signing_in import INVITATION_COOKIE, SignupView

REMEMBERED_FOR: Final = timedelta(days=30)
_HAS_AN_ACCOUNT: Final = "You already have an account, so you need no invitation."


def join(request: HttpRequest, code: str) -> HttpResponseBase:
    """The sign-up form. The browser keeps the invitation, for whoever would rather play first."""
    if request.user.is_authenticated:
        messages.info(request, _HAS_AN_ACCOUNT)
    response: HttpResponseBase = SignupView.as_view()(request, code=code)
    if response.status_code == 200 and settings.SIGN_UP_BY_INVITATION:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            INVITATION_COOKIE, code, REMEMBERED_FOR, secure=secure, httponly=True, samesite="Lax"
        )
    return response
