"""News: told once, worded when shown, counted until read, and cleared in time."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games.models.news import Chase, Kind, News
from games.models.players import Player
from games.services import accounts, dealing, erasure, inbox, moderation
from games.services.guests import create_guest
from tests.factories import make_account, make_finished, play
from tests.vectors import steps_of

pytestmark = pytest.mark.django_db


def rows(client, **query):
    return client.get("/api/inbox", query).json()["rows"]


def unread(client):
    return client.get("/api/inbox/unread").json()["unread"]


def test_every_kind_is_told_once_to_people_and_has_words(client, zoe):
    bo, bot = make_account("Bo"), Player.objects.create(name="Bot", is_bot=True)
    for kind in [*Kind] * 2:
        by = None if kind == Kind.CUP_ENDED else bo
        inbox.notify(kind, "2026-12-28", to=[zoe.pk, zoe.pk, bot.pk, 10**9], by=by)
    inbox.notify(Kind.CHALLENGE_CAME, "ABC", to=[bo.pk], by=bo)
    assert News.objects.count() == len(rows(client)) == len(Kind)
    assert set(rows(client)[0]) == {"text", "url", "at", "read"}

    accounts.rename(user=bo.user, name="مريم")
    told = {row["text"]: row["url"] for row in rows(client)}
    assert told["\u2068مريم\u2069 has challenged you."] == "/challenges/2026-12-28/"
    assert told["The cup of 28 December has ended. See where you came."] == "/cup/2026-12-28/"
    erasure.delete_account(user=bo.user)
    assert len(rows(client)) == 1


def test_news_is_read_a_page_at_a_time_and_only_by_its_page_or_a_post(client, zoe):
    for number in range(52):
        inbox.notify(Kind.CHALLENGE_CLOSED, f"C{number}", to=[zoe.pk])
    assert (rows(client)[0]["url"], len(rows(client, page=2))) == ("/challenges/C51/", 2)
    assert unread(client) == 52
    assert client.get("/inbox/").text.count(">New<") == 50
    assert (unread(client), client.get("/inbox/").text.count(">New<")) == (2, 0)
    client.post("/api/inbox/read")
    assert (unread(client), rows(client, page=2)[0]["read"]) == (0, True)

    stranger = Client()
    assert (rows(stranger), unread(stranger)) == ([], 0)
    assert "Nothing yet" in stranger.get("/inbox/").text
    assert Player.objects.count() == 1


def test_asking_for_the_count_with_an_ended_session_leaves_the_cookie_alone(client, zoe):
    accounts.end_sessions(user=zoe.user)
    answer = client.get("/api/inbox/unread")
    assert (answer.json(), list(answer.cookies)) == ({"unread": 0}, [])


def test_a_merge_keeps_one_of_each_and_none_from_oneself(zoe):
    guest, bo = create_guest(), make_account("Bo")
    inbox.notify(Kind.CUP_ENDED, "2026-12-28", to=[guest.pk, zoe.pk])
    inbox.notify(Kind.CHALLENGE_CAME, "A", to=[zoe.pk, bo.pk], by=guest)
    inbox.notify(Kind.CHALLENGE_ANSWERED, "A", to=[guest.pk], by=zoe)
    inbox.notify(Kind.CHALLENGE_ANSWERED, "A", to=[guest.pk], by=bo)
    accounts.sign_in(user=zoe.user, guest_id=guest.pk)
    assert list(News.objects.order_by("kind").values_list("kind", "player", "by")) == [
        (Kind.CHALLENGE_ANSWERED, zoe.pk, bo.pk),
        (Kind.CHALLENGE_CAME, bo.pk, zoe.pk),
        (Kind.CUP_ENDED, zoe.pk, None),
    ]


def test_tidying_clears_news_of_over_ninety_days(zoe):
    for days in 89, 91:
        at = timezone.now() - timedelta(days=days)
        inbox.notify(Kind.CHALLENGE_CLOSED, str(days), to=[zoe.pk], at=at)
    call_command("tidy")
    assert News.objects.get().subject == "89"


def test_only_a_fair_run_by_someone_else_beats_a_ghost(client, zoe):
    ghost, bo = make_finished(zoe, steps=40), make_account("Bo")

    def run(player, steps=40, ms_each=500, hint=False, start=0):
        game = dealing.start_retry(player=player, original=ghost, from_version=start)
        game.assisted = hint
        return play(game, [*steps_of("2")[start:steps], "give_up"], ms_each=ms_each)

    run(zoe)
    run(bo, steps=1)
    run(bo, ms_each=2000)
    run(bo, ms_each=100)  # Held for its pace.
    run(bo, hint=True)
    run(bo, start=30)
    run(zoe.blocks.create(blocked=make_account("Pest")).blocked)
    accounts.set_privacy(player=(shy := make_account("Shy")), is_private=True)
    run(shy)
    moderation.set_banned(player=(banned := make_account("Banned")), banned=True)
    run(banned)
    in_hand = dealing.start_retry(player=bo, original=ghost)
    assert (rows(client), Chase.objects.get().run) == ([], in_hand)

    first = run(bo)
    assert unread(client) == 1
    run(bo, ms_each=400)
    [row] = rows(client)
    assert row["text"] == "Bo has beaten your ghost. Race theirs."
    assert (row["url"], client.get(row["url"]).status_code) == (f"/ghosts/{first.id}/", 200)
