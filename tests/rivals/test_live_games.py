"""Which classic games are listed as being played now."""

from uuid import uuid4

import pytest
from django.utils import timezone

from games.models.games import Mode
from games.models.players import Player
from games.models.presence import Process, Socket
from games.selectors.watching import live_games
from games.services.guests import create_guest
from tests.factories import make_game, play
from tests.vectors import steps_of

pytestmark = pytest.mark.django_db


def connect(game, player):
    process = Process.objects.create(id=uuid4(), seen_at=timezone.now())
    Socket.objects.create(id=uuid4(), process=process, player=player, feed="audience", key=game.id)


def being_played(steps=(), **options):
    game = play(make_game(**options), steps)
    connect(game, game.player)
    return game


def test_the_furthest_along_come_first_each_once_with_its_audience(django_assert_num_queries):
    fresh, advanced = being_played(), being_played(steps_of("2")[:60])
    for player in advanced.player, create_guest(), None:
        connect(advanced, player)
    with django_assert_num_queries(2):
        listed = [(game, sum(rows), watching) for game, rows, watching in live_games()]
    assert listed == [(advanced, advanced.score, 2), (fresh, fresh.score, 0)]


def test_games_that_cannot_be_watched_now_are_not_listed():
    being_played(["pause"])
    being_played(["give_up"])
    for mode in Mode.DAILY, Mode.PRACTICE, Mode.RACE:
        being_played(mode=mode)
    for flag in "is_private", "is_banned":
        being_played(player=Player.objects.create(name="Unlisted", **{flag: True}))
    connect(make_game(), create_guest())  # Watched, but its player has gone.
    resumed = being_played(["pause", "resume"])
    assert [live.game for live in live_games()] == [resumed]
