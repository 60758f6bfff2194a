"""Errors that Django raises before a view runs: JSON under /api/, and a page elsewhere."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.refusal import Refusal
from games.views.routes import refusal_response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, Refusal("malformed", "The request could not be read."), "400.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, Refusal("not_found", "There is no such route."), "404.html")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _refuse(request, Refusal("csrf", f"The CSRF check failed. {reason}"), "403_csrf.html")


def _refuse(request: HttpRequest, refusal: Refusal, template: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal_response(refusal)
    return render(request, template, status=refusal.status)
