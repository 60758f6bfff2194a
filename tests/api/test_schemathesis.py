"""The running site against its own `/api/openapi.json`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import jsonschema_rs
import pytest
import schemathesis

from games.models.players import Player
from games.services import tokens
from tests.api.visit import visit_every_route
from tests.clients import Socket, Visitor
from tests.puzzles.helpers import stock_puzzles
from tests.stock import stock_deals

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def server_settings():
    return {"ADDICTION_RATE_LIMITS": "off"}


@pytest.fixture(scope="module")
def visited(module_server):
    """All that the visit was answered, and the values that it leaves for parameters."""
    stock_deals(20), stock_puzzles(50)
    responses, messages, receive = [], [], Socket.receive

    def record(socket):
        messages.append(receive(socket))
        return messages[-1]

    url = module_server.url
    with Visitor(url) as ann, Visitor(url) as bob, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Socket, "receive", record)
        for visitor in (ann, bob):
            visitor.http.event_hooks["response"].append(responses.append)
        values = visit_every_route(ann, bob)
        document = ann.get("/api/openapi.json").json()
    answers = [each for each in responses if not each.url.path.startswith("/accounts/")]
    return SimpleNamespace(document=document, answers=answers, messages=messages, values=values)


@pytest.fixture
def run_schemathesis(server, visited, tmp_path):
    token = tokens.make(player=Player.objects.get(name="Ann"), name=tmp_path.name[-20:])
    environment = os.environ | {"TOKEN": token, "SCHEMATHESIS_HOOKS": str(HERE / "checks.py")}
    for name, values in visited.values.items():
        (tmp_path / f"{name}.dict").write_text("\n".join(map(json.dumps, values)))
    shutil.copy(HERE / "schemathesis.toml", tmp_path)
    program = Path(sys.executable).with_name("st")

    def run(document, *options):
        (tmp_path / "openapi.json").write_text(json.dumps(document))
        command = [program, "run", "openapi.json", "--url", server.url, *options]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def test_each_success_of_each_route_is_given_and_fits(server, visited):
    schema, given = schemathesis.openapi.from_dict(visited.document), set()
    for answer in visited.answers:
        operation = schema.find_operation_by_path(answer.request.method, answer.url.path)
        operation.validate_response(answer)
        given.add((operation.path, str(answer.status_code)))
    successes = {
        (path, status)
        for path, methods in visited.document["paths"].items()
        for operation in methods.values()
        for status, response in operation["responses"].items()
        if "`reason`" not in response["description"]
    }
    assert given == successes


def test_socket_messages_fit(server, visited):
    outgoing = visited.document | {"$ref": "#/components/schemas/Outgoing"}
    validator = jsonschema_rs.Draft202012Validator(outgoing, validate_formats=True)
    for message in visited.messages:
        validator.validate(message)
    kinds = {message["type"] for message in visited.messages}
    assert kinds >= {"state", "rejected", "pong", "race"}
    assert any("hint" in message for message in visited.messages)


def test_schemathesis_finds_nothing(visited, run_schemathesis):
    run = run_schemathesis(visited.document)
    assert run.returncode == 0, run.stdout + run.stderr


def test_it_fails_a_route_that_is_not_as_documented(visited, run_schemathesis):
    """Only a real id leads to this answer."""
    document = json.loads(json.dumps(visited.document))
    document["components"]["schemas"]["State"]["properties"]["score"] = {"type": "string"}
    run = run_schemathesis(document, "--include-operation-id", "play_state", "--no-shrink")
    assert run.returncode == 1
    assert 'is not of type "string"' in run.stdout
