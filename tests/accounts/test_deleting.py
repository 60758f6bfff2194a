import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Action, Game, Mode
from games.models.players import Player, User
from games.models.ratings import Rating
from games.services import dealing, erasure
from tests.accounts.browsing import player_of, sign_up
from tests.factories import an_hour_ago, make_account, make_finished, make_game
from tests.races.rooms import finish, running_race
from tests.signing import PASSWORD

pytestmark = pytest.mark.django_db


def delete(client, password=PASSWORD):
    return client.post("/account/delete/", {"password": password})


def everything_stored():
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return str(rows).lower()


def test_nothing_that_names_the_player_is_left(client):
    sign_up(client, "Wilhelmina", email="wilhelmina@example.com")
    player, staff = player_of(client), make_account("Staff").user
    make_finished(player)
    dealing.start_typed(player=player, typed_seed="wilhelmina's birthday")
    finish(running_race([player, make_account("Ann")]))
    for subject in (player, player.user):
        LogEntry.objects.log_actions(staff.pk, [subject], CHANGE)
    assert "wilhelmina" in everything_stored()

    assert delete(client).url == "/"
    assert "wilhelmina" not in everything_stored()
    assert not Player.objects.filter(pk=player.pk).exists()
    assert not Game.objects.exclude(mode=Mode.RACE).exists()
    assert client.get("/api/leaderboard").json()["rows"] == []
    assert client.get("/players/Wilhelmina/").status_code == 404
    assert sign_up(client, "Wilhelmina").status_code == 302


@pytest.mark.parametrize("is_over", [True, False])
def test_a_race_stands_with_deleted_player_in_their_place(client, zoe, is_over):
    race = running_race([zoe, make_account("Ann")])
    if is_over:
        finish(race)
    before = client.get(f"/api/races/{race.code}").json()["entrants"]

    delete(client)
    after = client.get(f"/api/races/{race.code}").json()["entrants"]
    assert {seat["player"] for seat in after} == {"Deleted player", "Ann"}
    assert [(s["rank"], s["score"]) for s in after] == [(s["rank"], s["score"]) for s in before]


def test_deals_that_others_play_stay(client, zoe):
    original = make_finished(zoe, ended_at=an_hour_ago())
    retry = dealing.start_retry(player=make_account("Ann"), original=original, from_version=5)
    daily = Deal.objects.create(day=timezone.localdate())
    make_game(zoe, mode=Mode.DAILY, deal=daily)
    make_game(zoe)

    delete(client)
    assert set(Deal.objects.all()) == {retry.deal, daily}
    assert (Game.objects.get(), Action.objects.count()) == (retry, 5)


def test_it_takes_the_password(client, zoe):
    assert client.get("/account/delete/").status_code == 200
    assert "Incorrect password" in delete(client, "wrong").text
    assert delete(Client()).url.startswith("/accounts/login/")
    assert User.objects.exists()
    assert player_of(client) == zoe


def test_long_games_are_deleted_a_few_at_a_time(zoe, monkeypatch):
    monkeypatch.setattr(erasure, "_ACTIONS_AT_ONCE", 10)
    for _ in range(6):
        make_finished(zoe, steps=4)
    with CaptureQueriesContext(connection) as queries:
        erasure.delete_account(user=zoe.user)
    assert sum(q["sql"].startswith('DELETE FROM "games_action"') for q in queries) == 3
    assert not Game.objects.exists()


def test_a_deletion_that_is_cut_short_has_already_taken_the_name(client, zoe, monkeypatch):
    make_finished(zoe)
    Rating.objects.create(player=zoe, mu=25, sigma=8, points=1000)
    monkeypatch.setattr(erasure, "erase", lambda player: None)
    delete(client)
    assert "zoë" not in everything_stored()
    assert not Rating.objects.exists()
    assert client.get("/api/leaderboard").json()["rows"] == []


def test_a_large_account_is_answered_before_its_games_go(client, zoe, monkeypatch):
    monkeypatch.setattr(erasure, "_GAMES_AT_ONCE", 2)
    for _ in range(3):
        make_finished(zoe)
    assert "Your games are being erased now." in client.get(delete(client).url).text
    assert "zoë" not in everything_stored()
    assert (Game.objects.count(), erasure.pending()) == (3, [zoe])

    # Two processes take it up, and one stops part-way.
    stopped, other = (erasure.erasing(*erasure.pending()) for _ in range(2))
    next(stopped)
    list(other)
    list(stopped)
    assert (Game.objects.count(), Player.objects.count(), erasure.pending()) == (0, 0, [])


def test_deleting_twice_at_once_is_no_error(zoe):
    first, second = User.objects.get(), User.objects.get()
    erasure.delete_account(user=first)
    erasure.delete_account(user=second)
    assert not Player.objects.exists()
