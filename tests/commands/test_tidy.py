from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Action, Game, Mode
from games.models.players import Player, Session
from games.models.races import Entrant, Race
from games.services import dealing, tidying
from games.services.guests import create_guest
from tests.factories import an_hour_ago, make_account, make_finished, make_game, play

pytestmark = pytest.mark.django_db


def unseen(player, days=366):
    player.seen_on = timezone.localdate() - timedelta(days=days)
    player.save()
    return player


def lost_guest():
    return unseen(create_guest())


def bot():
    return unseen(Player.objects.create(name="Expert Bot", is_bot=True))


def session(player, days_left):
    expiry = timezone.now() + timedelta(days=days_left)
    return Session.objects.create(pk=f"key{days_left}", player=player, expire_date=expiry)


def race_of(*players):
    start = an_hour_ago()
    deal = Deal.objects.create(seed="2", opens_at=start)
    race = Race.objects.create(status="finished", deal=deal, starts_at=start, ended_at=start)
    for seat, player in enumerate(players):
        game = make_game(player, mode=Mode.RACE, deal=deal, started_at=start)
        game.race = race
        race.entrants.create(seat=seat, player=player, game=play(game, ["give_up"]), rank=1)
    return race


def stored():
    models = (Player, Deal, Game, Action, Race, Entrant)
    return {model: sorted(model.objects.values_list(), key=repr) for model in models}


def test_a_guest_unseen_for_a_year_goes_with_all_their_games(capsys, monkeypatch):
    monkeypatch.setattr(tidying, "_AT_ONCE", 1)
    guest = lost_guest()
    finished = make_finished(guest)
    dealing.start_retry(player=guest, original=finished)
    make_game(lost_guest())
    session(guest, -1)
    session(None, -2)

    call_command("tidy")

    assert not any(stored().values())
    assert not Session.objects.exists()
    report = capsys.readouterr().out
    assert "Guests cleared: 2." in report
    assert "Sessions cleared: 2." in report


def test_accounts_bots_and_guests_who_may_return_are_left_alone():
    returning = lost_guest()
    session(returning, 1)
    for player in (unseen(make_account("Zoë"), 999), bot(), unseen(create_guest(), 364), returning):
        make_finished(player, steps=2)
    before = stored()

    call_command("tidy")

    assert stored() == before
    assert Session.objects.count() == 1


@pytest.mark.parametrize("rival", [lambda: unseen(make_account("Zoë")), create_guest])
def test_a_race_with_someone_who_stays_is_untouched(rival, capsys):
    guest = lost_guest()
    race_of(guest, lost_guest(), bot(), rival())
    before = stored()
    make_finished(guest, steps=2)

    call_command("tidy")

    assert stored() == before
    assert "raced against: 2." in capsys.readouterr().out


def test_a_ghost_that_an_account_raced_is_untouched():
    account = make_account("Zoë")
    race = race_of(lost_guest(), lost_guest())
    for ghost in (make_finished(lost_guest(), steps=2), race.games.first()):
        dealing.start_retry(player=account, original=ghost)
    before = stored()

    call_command("tidy")

    assert stored() == before


def test_a_race_of_lost_guests_and_bots_goes_whole():
    race_of(lost_guest(), lost_guest(), machine := bot())

    call_command("tidy")

    assert list(Player.objects.all()) == [machine]
    assert not any(rows for model, rows in stored().items() if model is not Player)


def test_a_daily_outlives_the_guests_who_played_it():
    deal = Deal.objects.create(seed="2", day=timezone.localdate(), opens_at=timezone.now())
    make_game(make_account("Zoë"), mode=Mode.DAILY, deal=deal)
    before = stored()
    make_game(lost_guest(), mode=Mode.DAILY, deal=deal)

    call_command("tidy")

    assert stored() == before
