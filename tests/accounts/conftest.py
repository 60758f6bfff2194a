import pytest

from tests.accounts.browsing import player_of, sign_up


@pytest.fixture
def zoe(client, db):
    """Here she signs up through the form, and so has a password."""
    sign_up(client, "Zoë")
    return player_of(client)
