import pytest
from django.test import Client

from games.sessions import PLAYER_KEY


@pytest.fixture
def client_of(db):
    """Makes a client whose session acts for a guest."""

    def make(player):
        client = Client()
        session = client.session
        session[PLAYER_KEY] = player.pk
        session.save()
        return client

    return make
