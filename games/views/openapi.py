"""`/api/openapi.json`: the URL patterns and their views' contracts, as an OpenAPI document."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from importlib import metadata
from typing import Any, Final, NamedTuple, get_args

from apispec import APISpec
from django.conf import settings
from django.http import HttpRequest
from django.urls import URLPattern, get_resolver

from games.protocol.complaints import either
from games.protocol.incoming import Message
from games.protocol.outgoing import Outgoing
from games.protocol.refusals import Refused
from games.protocol.schemas import Schema, components_of, schema_of
from games.refusal import Refusal
from games.views.bearer import TOKEN_ROUTES
from games.views.contracts import Contract
from games.views.routes import json_route

_ABOUT: Final = """Routes start and describe games and races. Moves go over sockets, which take a \
`Message` and send an `Outgoing`: both are among the schemas.

Unknown fields are ignored, and a later release may add fields to any answer. Durations are \
milliseconds, and days are those of UTC. A visitor with no session becomes a guest on their first \
POST."""

#: Any request may get these, from the route or from what stands before it.
_ALWAYS: Final = ("bad_token", "too_fast", "error", "unavailable")
_PREFER: Final = {
    "name": "Prefer",
    "in": "header",
    "description": "With `respond-async, wait=3`, a request that still waits for the solver after "
    "3 seconds gets 202. Send it again at once: it keeps its place.",
    "schema": {"type": "string"},
}


class Route(NamedTuple):
    pattern: URLPattern
    contract: Contract

    @property
    def path(self) -> str:
        return "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", str(self.pattern.pattern))

    @property
    def takes_tokens(self) -> bool:
        return self.path.startswith(TOKEN_ROUTES)


@json_route("GET")
def schema(request: HttpRequest) -> dict[str, Any]:
    """Get this document."""
    return document()


def json_routes() -> list[Route]:
    patterns = get_resolver("games.urls").url_patterns
    return [
        Route(each, contract)
        for each in patterns
        if isinstance(each, URLPattern)
        and (contract := getattr(each.callback, "contract", None))
        and not str(each.pattern).endswith(".csv")
    ]


@cache
def document() -> dict[str, Any]:
    spec = APISpec("Addiction Solitaire", _version(), "3.1.0", info={"description": _ABOUT})
    routes = json_routes()
    contracts = [route.contract for route in routes]
    taken = [Message, *(each.body for each in contracts if each.body)]
    taken += [each.query for each in contracts if each.query]
    given = [Refused, Outgoing, *(shape for each in contracts for _, shape in each.answers)]
    components = components_of(taken=taken, given=given)
    for route in routes:
        operation = _operation(route, components)
        spec.path(route.path, operations={route.contract.method.lower(): operation})
    queries = {each.query.__name__ for each in contracts if each.query}
    for name, component in components.items():
        if name not in queries:
            spec.components.schema(name, component)
    spec.components.schema("Outgoing", {"oneOf": list(map(schema_of, get_args(Outgoing)))})
    for name, scheme in _security_schemes().items():
        spec.components.security_scheme(name, scheme)
    return spec.to_dict()


def _version() -> str:
    try:
        return metadata.version("addiction-solitaire")
    except metadata.PackageNotFoundError:  # A checkout that is run with only its requirements.
        return "unreleased"


def _security_schemes() -> dict[str, Schema]:
    return {
        "token": {
            "type": "http",
            "scheme": "bearer",
            "description": "A personal token, made on the account page. It needs no cookie.",
        },
        "session": {"type": "apiKey", "in": "cookie", "name": settings.SESSION_COOKIE_NAME},
        "csrf": {
            "type": "apiKey",
            "in": "header",
            "name": "X-CSRFToken",
            "description": f"The value of the `{settings.CSRF_COOKIE_NAME}` cookie, which `GET /` "
            "sets. Send the cookie too and, over HTTPS, the site's own `Origin`.",
        },
    }


def _operation(route: Route, components: dict[str, Schema]) -> Schema:
    contract, view = route.contract, route.contract.view
    feature = view.__module__.rpartition(".")[2]
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    operation = {
        "operationId": f"{feature}_{view.__name__}",
        "tags": [feature],
        "summary": summary,
        "parameters": list(_parameters(route, components)),
        "responses": _responses(route),
        "security": _security(route),
    }
    if description:
        operation["description"] = description
    if contract.body:
        is_required = bool(components[contract.body.__name__]["required"])
        operation["requestBody"] = {"required": is_required, **_content([contract.body])}
    return operation


def _security(route: Route) -> list[Schema]:
    """A token, a session, or neither: a stranger may ask too."""
    stranger: Schema = {} if route.contract.method == "GET" else {"csrf": []}
    cookies = [{"session": [], **stranger}, stranger]
    return [{"token": []}, *cookies] if route.takes_tokens else cookies


def _parameters(route: Route, components: dict[str, Schema]) -> Iterator[Schema]:
    contract = route.contract
    for name, converter in route.pattern.pattern.converters.items():
        schema = schema_of(contract.signature.parameters[name].annotation)
        schema |= (
            {"minimum": 0} if schema["type"] == "integer" else {"pattern": f"^{converter.regex}$"}
        )
        yield {"name": name, "in": "path", "schema": schema}
    if contract.query:
        query = components[contract.query.__name__]
        for name, schema in query["properties"].items():
            required = name in query["required"]
            yield {"name": name, "in": "query", "required": required, "schema": schema}
    if "waiting" in contract.refuses:
        yield dict(_PREFER)


def _responses(route: Route) -> dict[int, Schema]:
    shapes, reasons = defaultdict(list), defaultdict(list)
    for status, shape in route.contract.answers:
        shapes[status].append(shape)
    for reason in dict.fromkeys(_reasons(route)):
        reasons[Refusal(reason, "").status].append(f"`{reason}`")
    responses = {}
    for status in sorted(shapes.keys() | reasons.keys()):
        description = HTTPStatus(status).phrase
        if reasons[status]:
            description += f". The `reason` is {either(reasons[status])}."
            shapes[status].append(Refused)
        responses[status] = {"description": description, **_content(shapes[status])}
    return responses


def _reasons(route: Route) -> Iterator[str]:
    contract = route.contract
    yield from (*contract.refuses, *_ALWAYS)
    if contract.body or contract.query:
        yield "malformed"
    if route.pattern.pattern.converters:
        yield "not_found"
    if not route.takes_tokens:
        yield "not_yours"
    if contract.method != "GET":
        yield from ("csrf", "too_large")


def _content(shapes: list[type]) -> Schema:
    schemas = list(map(schema_of, shapes))
    return {
        "content": {
            "application/json": {"schema": {"anyOf": schemas} if schemas[1:] else schemas[0]}
        }
    }
