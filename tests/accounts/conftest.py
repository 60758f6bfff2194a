import pytest

from tests.accounts.browsing import player_of, sign_up


@pytest.fixture
def zoe(client, db):
    """An account, which `client` is signed in to."""
    sign_up(client, "Zoë")
    return player_of(client)
