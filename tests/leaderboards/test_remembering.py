"""Pages keep what they have worked out, and yet never show what is out of date."""

import re

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import memory
from games.models.games import ActionType, Mode
from games.services import accounts, erasure, log, moderation
from games.services.guests import create_guest
from games.services.referee import Intent
from tests.factories import make_account, make_game
from tests.leaderboards.results import make_daily, make_result

pytestmark = pytest.mark.django_db

PAGES = ["/leaderboard/", "/daily/", "/history/", "/history/?games=all", "/players/Zoë/"]


def shown(client):
    return [re.sub(r"\s+", " ", client.get(path).text) for path in PAGES]


def test_after_each_change_they_are_as_if_drawn_afresh(client, zoe):
    today, ann, guest = timezone.localdate(), make_account("Ann"), create_guest()
    deal = make_daily(today)
    make_result(guest, 47)
    changes = [
        lambda: make_result(zoe, 20),
        lambda: make_result(ann, 30),
        lambda: make_result(ann, 30, day=today),
        lambda: make_game(zoe, mode=Mode.DAILY, deal=deal),
        lambda: log.record(zoe.games.in_hand().get(), Intent(ActionType.RESHUFFLE), timezone.now()),
        lambda: zoe.games.in_hand().delete(),
        lambda: make_result(zoe, 25, day=today),
        lambda: make_result(zoe, 40),
        lambda: moderation.set_held(game=zoe.games.get(score=40), held=True),
        lambda: moderation.set_held(game=zoe.games.get(score=40), held=False),
        lambda: accounts.sign_in(user=zoe.user, guest_id=guest.pk),
        lambda: accounts.set_privacy(player=ann, is_private=True),
        lambda: accounts.rename(user=ann.user, name="Anna"),
        lambda: erasure.delete_account(user=ann.user),
        lambda: moderation.set_banned(player=zoe, banned=True),
    ]
    with time_machine.travel(timezone.now(), tick=False) as clock:
        before = shown(client)
        for number, change in enumerate(changes):
            clock.shift(0.000_001)
            change()
            after = shown(client)
            memory.forget_all()
            assert after == shown(client), number
            assert after != before, number
            before = after


def test_nobody_is_shown_what_was_drawn_for_another(client, zoe):
    ann = make_account("Ann")
    for player, score in (zoe, 20), (ann, 30):
        make_result(player, score)
        make_result(player, score, day=timezone.localdate())
    with time_machine.travel(timezone.now(), tick=False):
        shown(client)
        client.force_login(ann.user)
        after_zoe = shown(client)
        memory.forget_all()
        assert after_zoe == shown(client)


@pytest.mark.parametrize("path", PAGES[:3])
def test_a_second_reading_asks_for_no_rows_and_no_statistics(client, zoe, path):
    make_result(zoe)
    make_result(zoe, day=timezone.localdate())
    asked = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        asked.append(any(re.search(r"LIMIT 5[01]\b|AVG", query["sql"]) for query in queries))
    assert asked == [True, False]
