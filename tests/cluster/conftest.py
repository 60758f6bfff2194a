import os
from contextlib import ExitStack

import pytest
from redis import Redis

from tests.cluster.programs import find
from tests.cluster.topology import Cluster, ProxiedVisitor


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    if missing := [name for name in ("postgres", "redis-server", "caddy") if not find(name)]:
        leave_out = pytest.fail if os.environ.get("CI") else pytest.skip
        leave_out(f"The tests of several processes need {' and '.join(missing)}.")
    with Cluster() as cluster:
        yield cluster.start(tmp_path_factory.mktemp("cluster"))


@pytest.fixture
def server(cluster):
    """The cluster, in the place of the one server that `visit` and others expect."""
    logged = {server: len(server.log) for server in cluster.servers}
    yield cluster
    for server, start in logged.items():
        assert "Traceback" not in server.log[start:], server.log[start:]
    with Redis.from_url(cluster.redis.url) as redis:
        redis.flushall()  # Each test has the rate limits to itself.


@pytest.fixture
def visit(server):
    with ExitStack() as visitors:
        yield lambda: visitors.enter_context(ProxiedVisitor(server.url))
