import pytest
from django.test import Client

from tests.factories import make_account
from tests.leaderboards.results import NOON
from tests.stock import stock_deals


@pytest.fixture
def clock(db, time_machine):
    """Stands at noon, with winnable deals in stock."""
    stock_deals()
    time_machine.move_to(NOON, tick=False)
    return time_machine


@pytest.fixture
def sign_in(clock):
    """Makes an account and returns its client, with the account as `player`."""

    def signed_in(name):
        client = Client()
        client.player = make_account(name)
        client.force_login(client.player.user)
        return client

    return signed_in
