import pytest
from django.db import connection, connections

from games.live import threads
from games.models.players import Player


@pytest.mark.usefixtures("shared_db")
def test_a_connection_that_died_while_its_thread_was_idle_costs_no_job(monkeypatch):
    def use_and_lose():
        Player.objects.count()
        connection.connection.close()
        if connection.vendor == "sqlite":  # Django takes an open file to be usable for ever.
            connection.is_usable = lambda: False

    monkeypatch.setattr(threads, "_TRUSTED_SECONDS", 0)
    thread = threads.DatabaseThread("test")
    thread.submit(use_and_lose).result()
    assert thread.submit(Player.objects.count).result() == 0
    thread.submit(connections.close_all).result()
