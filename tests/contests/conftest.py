import pytest

from games.services.guests import create_guest
from games.sessions import PLAYER_KEY
from tests.contests.helpers import Person
from tests.factories import make_account
from tests.stock import stock_deals


@pytest.fixture
def person(db):
    """Makes someone with a browser of their own: an account of that name, or else a guest."""
    stock_deals(copies=3)

    def make(name=None):
        one = Person()
        one.player = make_account(name) if name else create_guest()
        if name:
            one.force_login(one.player.user)
        else:
            session = one.session
            session[PLAYER_KEY] = one.player.pk
            session.save()
        return one

    return make
