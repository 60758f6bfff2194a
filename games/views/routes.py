"""What every JSON route and page does alike: methods, encoding and refusals."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeAlias, TypeVar

import msgspec
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import RawPostDataException
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.protocol.incoming import parse_body, parse_query
from games.protocol.refusals import Refused
from games.refusal import DATABASE_ERRORS, Refusal, unavailable
from games.views.contracts import Answer, Contract

T = TypeVar("T")
View: TypeAlias = Callable[..., HttpResponseBase]

_PAGE_ERRORS = {403: PermissionDenied, 404: Http404}
#: The reasons that may be gone when the page is next asked for.
_PASSING = ("too_fast", "busy", "waiting", "error")


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json", status)


def refusal_response(refusal: Refusal) -> HttpResponse:
    return json_response(Refused(refusal.reason, refusal.message), refusal.status)


def body_of(request: HttpRequest, shape: type[T]) -> T:
    """An empty body stands for an empty object."""
    try:
        return parse_body(request.body or b"{}", shape)
    except RawPostDataException:  # The CSRF check has read it as a form.
        raise Refusal("malformed", "Send JSON, not a form.") from None


def query_of(request: HttpRequest, shape: type[T]) -> T:
    return parse_query(request.GET.dict(), shape)


def json_route(
    method: str, *, refuses: Sequence[str] = (), waits: bool = False, takes_head: bool = False
) -> Callable[[Callable[..., object]], View]:
    """The view returns what msgspec encodes, an `Answer` or a response, or raises a `Refusal`.

    Its parameters `body` and `query` are parsed as the Structs that annotate them. These, its
    return type, its docstring and `refuses` are what `/api/openapi.json` says of it.
    One that `waits` for the solver may also be refused as `waiting` or `busy`.
    """
    methods = [method, "HEAD"] if takes_head else [method]

    def decorate(view: Callable[..., object]) -> View:
        contract = Contract(view, method, [*refuses, "waiting", "busy"] if waits else refuses)

        @never_cache
        @wraps(view)
        def route(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method not in methods:
                response = refusal_response(Refusal("wrong_method", f"This route takes {method}."))
                response["Allow"] = ", ".join(methods)
                return response
            try:
                if contract.query:
                    kwargs["query"] = query_of(request, contract.query)
                if contract.body:
                    kwargs["body"] = body_of(request, contract.body)
                return _response_to(view(request, **kwargs))
            except Refusal as refusal:
                return refusal_response(refusal)
            except DATABASE_ERRORS:
                return refusal_response(unavailable())

        vars(route).update(contract=contract, __signature__=contract.outer_signature)
        return route

    return decorate


def _response_to(answer: object) -> HttpResponseBase:
    if isinstance(answer, Answer):
        return json_response(answer.body, answer.status)
    return answer if isinstance(answer, HttpResponseBase) else json_response(answer)


def page(view: View) -> View:
    """A page that depends on who asks and when. A `Refusal` becomes the error page that fits."""

    @never_cache
    @require_safe
    @wraps(view)
    def route(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Refusal as refusal:
            if refusal.reason in _PASSING:
                return render(request, "too_fast.html", {"refusal": refusal}, status=refusal.status)
            raise _PAGE_ERRORS.get(refusal.status, BadRequest)(refusal.message) from None

    return route
