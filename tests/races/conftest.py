import pytest
from django.test import Client

from tests.accounts.browsing import become_guest


@pytest.fixture
def client_of(db):
    """Makes a client whose session acts for a guest."""

    def make(player):
        become_guest(client := Client(), player)
        return client

    return make
