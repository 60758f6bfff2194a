"""What an operator sees: metrics, and a log that keeps no secret."""

import logging

import httpx
import pytest
from django.db import IntegrityError, OperationalError
from prometheus_client.parser import text_string_to_metric_families

from addiction_site.logs import Formatter
from games.models.deals import secret_seed
from tests.clients import Visitor
from tests.command_line import migrated
from tests.servers import Site, free_port


def logged(message, error=None):
    exc_info = error and (type(error), error, None)
    return Formatter().format(logging.makeLogRecord({"msg": message, "exc_info": exc_info}))


def test_metrics_are_on_a_port_of_their_own_and_requests_in_the_log(tmp_path):
    port = free_port()
    command = ("manage.py", "serve", "--metrics-port", str(port), "--port")
    with (
        Site(migrated(tmp_path), command, ADDICTION_LOG_LEVEL="info") as site,
        Visitor(site.url) as visitor,
    ):
        socket = visitor.sit("1")
        socket.act("move", card="8H")
        socket.act("move", card="8H", version=0)
        visitor.get(f"/api/games/{socket.state['id']}")
        visitor.post("/api/games", " " * 70_000)
        visitor.get("/accounts/password/reset/key/1-letmein/")
        assert visitor.get("/metrics").status_code == 404
        page = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text

    samples = {
        (sample.name.removeprefix("addiction_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert samples["actions_total", "stored"] == samples["actions_total", "stale"] == 1
    assert samples["commit_seconds_count",] == 2
    assert samples["open_sockets",] == 1
    assert samples["limits_hit_total", "request body"] == 1
    assert samples["request_seconds_count", "/api/games/<slug:game_id>", "200"] == 1
    assert "POST /api/games 201" in site.log
    assert "letmein" not in site.log


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("Deal {} failed", secret_seed()),
        ("Internal Server Error: /accounts/confirm-email/{}/", "MQ:1vXk:letmein"),
        ("Cannot reach redis://:{}@127.0.0.1", "hunter@2"),
        ("duplicate key\nDETAIL:  Failing row contains ({}).", "7D>18 2C>0"),
    ],
    ids=["seed", "link", "password", "row"],
)
def test_a_secret_is_left_out_of_a_message_and_of_an_exception(template, secret):
    text = template.format(secret)
    for line in (logged(text), logged("Failed", IntegrityError(text))):
        assert text[:4] in line
        assert secret not in line


def test_an_outage_is_one_line():
    line = logged("Service Unavailable: /", OperationalError("server closed\n\tthe connection"))
    assert line == "Service Unavailable: /: server closed the connection"
