"""Errors that no view answers: JSON under /api/, and a page elsewhere."""

import re
import sys
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render

from games.refusal import DATABASE_ERRORS, Refusal
from games.views.routes import refusal_response

_NO_COOKIES: Final = "Allow cookies for this site, then reload: it needs them to keep your games."
_OTHER_ORIGIN: Final = "That was sent from another address than the site’s own, so it was refused."
_EXPIRED: Final = "The page has expired. Reload it and try again."
_NO_DATABASE: Final = Refusal("unavailable", "The site cannot reach its games just now.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = Refusal("malformed", "The request could not be read.")
    return _refuse(request, refusal, "400.html", exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, Refusal("not_found", "There is no such route."), "404.html", exception)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's reason is for developers, and goes to the log."""
    why = _OTHER_ORIGIN if reason.startswith(("Origin", "Referer")) else _EXPIRED
    refusal = Refusal("csrf", _NO_COOKIES if reason == REASON_NO_CSRF_COOKIE else why)
    if _wants_json(request.path):
        return refusal_response(refusal)
    return refusal_page(request, refusal, "403_csrf.html")


def server_error(request: HttpRequest) -> HttpResponse:
    """These pages are rendered without the request, whose session is in the database."""
    if isinstance(sys.exception(), DATABASE_ERRORS):
        return unavailable_response(request.path, _NO_DATABASE)
    if _wants_json(request.path):
        return refusal_response(Refusal("error", "Something failed on the server."))
    return render(None, "500.html", status=500)


def unavailable_response(path: str, refusal: Refusal) -> HttpResponse:
    if _wants_json(path):
        response = refusal_response(refusal)
    else:
        response = refusal_page(None, refusal, "503.html")
    response["Retry-After"] = 5
    return response


def refusal_page(request: HttpRequest | None, refusal: Refusal, template: str) -> HttpResponse:
    return render(request, template, {"exception": for_a_page(refusal)}, status=refusal.status)


def for_a_page(refusal: Refusal) -> str:
    """Its message, with quotation marks for the backticks that suit programmers."""
    return re.sub(r"`(.*?)`", r"“\1”", refusal.message)


def _refuse(
    request: HttpRequest, refusal: Refusal, template: str, error: Exception
) -> HttpResponse:
    if _wants_json(request.path):
        return refusal_response(refusal)
    # A view's refusal was written for people. Django's own messages are for developers.
    cause = error.__context__
    why = cause.message if isinstance(cause, Refusal) else ""
    return refusal_page(request, Refusal(refusal.reason, why), template)


def _wants_json(path: str) -> bool:
    return path.startswith("/api/")
