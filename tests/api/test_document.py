"""`/api/openapi.json` against the URL patterns, and the contracts that it is made from."""

import re

import pytest
import schemathesis
from django.test import RequestFactory
from msgspec import Struct

from games.urls import urlpatterns
from games.views.contracts import Created
from games.views.routes import json_response, json_route


@pytest.fixture
def document(client):
    return client.get("/api/openapi.json").json()


def operations(document):
    return [each for methods in document["paths"].values() for each in methods.values()]


def test_it_is_valid_openapi(document):
    schemathesis.openapi.from_dict(document).validate()


def test_it_has_every_json_route_and_no_other(document):
    paths = ["/" + re.sub(r"<\w+:(\w+)>", r"{\1}", str(url.pattern)) for url in urlpatterns]
    of_json = {path for path in paths if path.startswith("/api/") or path.endswith("games.json")}
    assert set(document["paths"]) == of_json | {"/healthz"}


def test_each_route_has_a_summary_and_a_name_of_its_own(document):
    assert [each["operationId"] for each in operations(document) if not each["summary"]] == []
    assert len({each["operationId"] for each in operations(document)}) == len(document["paths"])


def test_only_the_document_itself_has_an_answer_with_no_type(document):
    untyped = [
        each["operationId"]
        for each in operations(document)
        for response in each["responses"].values()
        if not response["content"]["application/json"]["schema"].keys() & {"$ref", "anyOf"}
    ]
    assert untyped == ["openapi_schema"]


def test_a_default_may_be_left_out_of_a_request_but_is_in_every_answer(document):
    schemas = document["components"]["schemas"]
    assert schemas["NewGame"]["required"] == ["mode"]
    state = schemas["State"]
    assert set(state["properties"]) - set(state["required"]) == {"hint", "reply_to"}
    assert schemas["Settings"]["required"] == []


def test_a_fields_comment_describes_it_under_the_name_that_is_sent(document):
    fields = document["components"]["schemas"]["OfflineGame"]["properties"]
    assert fields["from"]["description"].startswith("So many of the steps")
    assert "description" not in fields["seed"]


class Count(Struct):
    n: int = 0


def test_a_route_parses_by_its_annotations():
    @json_route("POST")
    def add(request, body: Count, query: Count) -> Created[Count]:
        return Created(Count(body.n + query.n))

    def ask(query, body):
        response = add(RequestFactory().post(f"/?n={query}", {"n": body}, "application/json"))
        return response.status_code, response.content

    assert ask(1, 2) == (201, b'{"n":3}')
    assert ask(1, 2.0) == ask(1, 2)
    assert [ask("x", 2)[0], ask(1, "2")[0], ask(1, 2.5)[0]] == [400, 400, 400]


def test_a_view_as_release_1_0_had_them_is_left_to_itself():
    @json_route("GET")
    def search(request, query: str):
        return json_response({"found": query}, 203)

    response = search(RequestFactory().get("/"), query="king")
    assert (response.status_code, response.content) == (203, b'{"found":"king"}')
