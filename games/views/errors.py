"""Errors that no view answers: JSON under /api/, and a page elsewhere."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.refusal import DATABASE_ERRORS, Refusal, unavailable
from games.views.routes import json_response, refusal_response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = Refusal("malformed", "The request could not be read.")
    return _refuse(request, refusal, "400.html", exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, Refusal("not_found", "There is no such route."), "404.html", exception)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _refuse(request, Refusal("csrf", f"The CSRF check failed. {reason}"), "403_csrf.html")


def server_error(request: HttpRequest) -> HttpResponse:
    """These pages are rendered without the request, whose session is in the database."""
    if isinstance(sys.exception(), DATABASE_ERRORS):
        return unavailable_response(request.path, unavailable())
    if _wants_json(request.path):
        return json_response({"reason": "error", "message": "Something failed on the server."}, 500)
    return render(None, "500.html", status=500)


def unavailable_response(path: str, refusal: Refusal) -> HttpResponse:
    if _wants_json(path):
        response = refusal_response(refusal)
    else:
        response = render(None, "503.html", status=refusal.status)
    response["Retry-After"] = 5
    return response


def _refuse(
    request: HttpRequest, refusal: Refusal, template: str, error: Exception | None = None
) -> HttpResponse:
    if _wants_json(request.path):
        return refusal_response(refusal)
    # A view's refusal was written for people. Django's own messages are for developers.
    cause = error.__context__ if error else None
    why = cause.message if isinstance(cause, Refusal) else None
    return render(request, template, {"exception": why}, status=refusal.status)


def _wants_json(path: str) -> bool:
    return path.startswith("/api/")
