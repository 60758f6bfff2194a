import os
from contextlib import ExitStack, suppress
from itertools import cycle

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import OperationalError, connections
from django.test.utils import setup_databases, teardown_databases
from hypothesis import HealthCheck, settings

from games import limits, memory
from games.services import orders
from tests.clients import Visitor
from tests.factories import make_account
from tests.servers import Server
from tests.stock import WINNABLE

# Playwright keeps an event loop running in the thread of the tests that use the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.database)


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    limits._limiter.cache_clear()
    cache.clear()


@pytest.fixture(autouse=True)
def no_deal_is_kept():
    """The next test's deals may get the same keys."""
    orders._kept.clear()


@pytest.fixture(autouse=True)
def no_search_outlives_its_test():
    """It would stock its deal in a later test's database, ahead of the deals that test expects."""
    real_orders = orders._orders  # A test that holds the pool up swaps in its own.
    earlier = set(real_orders.values())
    yield
    assert set(real_orders.values()) <= earlier, "Stock deals first, or wait for the search."


@pytest.fixture(autouse=True)
def nothing_is_remembered():
    memory.forget_all()


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_modify_db_settings, django_db_blocker):
    """pytest-django's own makes no database for a run in which only `shared_db` asks for one."""
    with django_db_blocker.unblock():
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    yield
    with django_db_blocker.unblock(), suppress(OperationalError):  # A thread may still hold it.
        teardown_databases(databases, verbosity=0)


@pytest.fixture(scope="module")
def shared_db(django_db_setup, django_db_blocker):
    """The test database, committed to for real and emptied only after the module's last test."""
    with django_db_blocker.unblock():
        yield
        call_command("flush", interactive=False, verbosity=0)
        connections.close_all()


@pytest.fixture(scope="module")
def server_settings():
    """A module overrides this to add to its server's environment."""
    return {}


@pytest.fixture(scope="module")
def module_server(shared_db, server_settings, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), **server_settings) as server:
        yield server


@pytest.fixture
def server(module_server):
    """A real Daphne, shared by a module's tests. They may use the ORM, without `db`."""
    logged = len(module_server.log)
    yield module_server
    assert "Traceback" not in module_server.log[logged:], module_server.log[logged:]


@pytest.fixture
def visit(server):
    """Makes new visitors of the server."""
    with ExitStack() as visitors:
        yield lambda: visitors.enter_context(Visitor(server.url))


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture
def zoe(client, db):
    """An account, which `client` is signed in to."""
    player = make_account("Zoë")
    client.force_login(player.user)
    return player


@pytest.fixture
def lucky_seeds(monkeypatch):
    """A search for a deal meets a lost seed and then known ones, so no luck sets its length."""
    seeds = cycle(["ab", *(deal["seed"] for deal in WINNABLE)])
    monkeypatch.setattr("games.services.orders.secret_seed", lambda: next(seeds))
    monkeypatch.setattr("games.services.daily.PATIENCE_SECONDS", None)
