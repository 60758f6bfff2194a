"""The staff's list of players who win as the solver does."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Game, Mode
from games.models.players import Player
from games.selectors.fair_play import like_the_solver
from tests.factories import make_account
from tests.leaderboards.results import make_result

pytestmark = pytest.mark.django_db


def player_with(name, wins, losses=0, **marks):
    player = make_account(name)
    for _ in range(wins):
        make_result(player, 48, **{"moves": 90, **marks})
    for _ in range(losses):
        make_result(player, 20, reshuffles_left=0)
    return player


def deals_of(player):
    return Deal.objects.filter(games__player=player)


def test_it_takes_four_straight_wins_and_ten_times_a_strong_players():
    player_with("Four in twenty", 4, 16)
    player_with("Held", 5, held=True)
    deals_of(player_with("Five in six gentle", 5, 1)).update(difficulty=Deal.Difficulty.GENTLE)

    deals_of(player_with("Four in six gentle", 4, 2)).update(difficulty=Deal.Difficulty.GENTLE)
    player_with("Three in three", 3)
    player_with("Reshuffled", 4, reshuffles_left=2)
    player_with("Patient", 4, moves=161)
    player_with("Hinted", 4, assisted=True)
    player_with("Practised", 4, mode=Mode.PRACTICE)
    player_with("Small board", 4, variant="mini")
    player_with("Long ago", 4, at=timezone.now() - timedelta(days=91))
    deals_of(player_with("Still secret", 4)).update(opens_at=timezone.now() + timedelta(hours=1))
    Player.objects.filter(pk=player_with("Bot", 4).pk).update(is_bot=True)
    Player.objects.filter(pk=player_with("Banned", 4).pk).update(is_banned=True)

    listed = [Player.objects.get(pk=row.player_id).name for row in like_the_solver(timezone.now())]
    assert listed == ["Held", "Five in six gentle", "Four in twenty"]


def test_staff_who_may_see_games_get_the_evidence_and_nothing_is_done(client, zoe):
    player = player_with("<i>Quick</i>", 4, 6)
    deals_of(player).filter(games__score=48).update(line="2C>0")
    assert client.get("/admin/fair-play/").status_code == 302
    zoe.user.is_staff = True
    zoe.user.save()
    assert client.get("/admin/fair-play/").status_code == 403

    zoe.user.user_permissions.add(Permission.objects.get(codename="view_game"))
    assert 'href="/admin/fair-play/"' in client.get("/admin/").text
    page = client.get("/admin/fair-play/?page=x").text
    assert "&lt;i&gt;Quick" in page
    assert "4 straight wins in" in page
    assert "The solver would have about 8, and a strong player 0.05." in page
    assert all(f"/games/{game.id}/#replay" in page for game in player.games.filter(score=48))
    assert not Game.objects.filter(held=True)
    assert not Player.objects.filter(is_banned=True)
