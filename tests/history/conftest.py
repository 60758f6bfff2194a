import pytest

from tests.factories import make_account


@pytest.fixture
def zoe(client, db):
    """An account, which `client` is signed in to."""
    player = make_account("Zoë")
    client.force_login(player.user)
    return player
