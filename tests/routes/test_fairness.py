"""The page behind "How do I know?" proves a deal, and gives none away."""

import pytest

from games.engine.seeds import commitment
from games.models.players import Player
from tests.factories import an_hour_ago, make_account, make_game, play

pytestmark = pytest.mark.django_db

SEED = "well hidden"


def shown(client, address):
    page = client.get(address).text
    return commitment(SEED) in page, SEED in page


def test_the_commitment_comes_with_the_deal_and_the_seed_with_its_end(client):
    zoe = make_account("Zoë")
    client.force_login(zoe.user)
    assert shown(client, "/fairness/") == (False, False)
    game = make_game(zoe, seed=SEED, started_at=an_hour_ago())
    own = f"/games/{game.id}/fairness/"
    assert shown(client, "/fairness/") == shown(client, own) == (True, False)
    play(game, ["give_up"])
    assert shown(client, own) == (True, True)


def test_a_private_game_in_hand_shows_a_stranger_nothing(client):
    game = make_game(make_account("Zoë"), seed=SEED)
    Player.objects.update(is_private=True)
    assert shown(client, f"/games/{game.id}/fairness/") == (False, False)
