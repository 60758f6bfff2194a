"""Ranks, streaks and the share text, across midnight too."""

from datetime import timedelta

import pytest

from games.selectors.dailies import streak_of
from games.selectors.summary import summary_of
from games.services import accounts
from games.services.daily import start_daily
from games.services.guests import create_guest
from tests.factories import make_account, play
from tests.leaderboards.results import NOON, make_daily, make_result, names
from tests.stock import winning_moves

pytestmark = pytest.mark.usefixtures("clock")
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
TODAY, MIDNIGHT = NOON.date(), NOON + 720 * MINUTE
ROUTE = f"/api/daily/{TODAY}/leaderboard"


def dealt(player):
    return start_daily(player=player)[0]


def test_two_accounts_rank_by_moves_or_by_time_and_only_on_that_day(client):
    ann, bob = dealt(make_account("Ann")), dealt(make_account("Bob"))
    line = winning_moves(ann.deal)
    play(bob, [line[0], "undo", *line], ms_each=500)
    play(ann, line, ms_each=900)
    assert names(client, ROUTE) == ["Ann", "Bob"]
    assert names(client, ROUTE, by="time") == ["Bob", "Ann"]
    assert [summary_of(game).rank for game in (ann, bob)] == [1, 2]
    assert names(client) == names(client, period="day") == []


def test_started_at_2359_and_finished_at_0001(sign_in, clock):
    ann = sign_in("Ann")
    clock.move_to(MIDNIGHT - MINUTE)
    game = dealt(ann.player)
    first, *rest = winning_moves(game.deal)

    clock.move_to(MIDNIGHT + MINUTE / 2, tick=False)
    play(game, [first], ms_each=90_000)
    text = ann.get("/daily/").text
    assert "Play today’s daily" in text
    assert f'<a href="/games/{game.id}/">Finish it' in text
    assert 'counts for another <span data-countdown="3570000">' in text

    play(game, rest, ms_each=350)
    clock.move_to(game.ended_at)
    assert names(ann, ROUTE) == ["Ann"]
    assert names(ann, f"/api/daily/{TODAY + DAY}/leaderboard") == []
    assert "Finish it" not in ann.get("/daily/").text
    assert streak_of(ann.player, TODAY + DAY) == (1, 1)

    next_game, created = start_daily(player=ann.player)
    assert (created, next_game.deal.day) == (True, TODAY + DAY)
    play(next_game, winning_moves(next_game.deal)[:1])
    assert streak_of(ann.player, TODAY + DAY) == (2, 2)


@pytest.mark.parametrize(("ms_before_one", "counts"), [(1, True), (0, False)])
def test_the_day_closes_at_0100_sharp(client, ms_before_one, counts):
    game = dealt(make_account("Ann"))
    play(game, winning_moves(game.deal)[:1], ms_each=13 * 3_600_000 - ms_before_one)
    play(game, ["give_up"], ms_each=0)
    assert game.unranked(game.ended_at) == (None if counts else "late")
    assert names(client, ROUTE) == ["Ann"] * counts
    assert streak_of(game.player, TODAY).current == counts


def test_a_first_move_after_the_opening_is_no_part_of_a_streak():
    game = dealt(make_account("Ann"))
    play(game, winning_moves(game.deal)[:1], ms_each=13 * 3_600_000)
    assert streak_of(game.player, TODAY + DAY) == (0, 0)


def test_a_guests_better_daily_does_not_replace_the_accounts(client):
    own, scouted = dealt(make_account("Ann")), dealt(create_guest())
    play(own, ["reshuffle", "give_up"])
    play(scouted, winning_moves(scouted.deal))
    accounts.sign_in(user=own.player.user, guest_id=scouted.player_id)
    assert [row["game"] for row in client.get(ROUTE).json()["rows"]] == [own.id]
    assert dealt(own.player) == own


def test_the_share_text_has_the_counters_and_four_bars(sign_in):
    ann = sign_in("Ann")
    game = dealt(ann.player)
    play(game, winning_moves(game.deal)[:-1], ms_each=2000)
    play(game, ["give_up"], ms_each=0)
    text = ann.get("/daily/").text.split('data-copy="')[1].split('"')[0]
    title, result, *bars, link = text.splitlines()
    assert title == "Addiction Solitaire daily 2030-05-01"
    minutes, seconds = divmod(2 * game.moves, 60)
    assert result == f"Gave up at 47/48 · {game.moves} moves · {minutes}:{seconds:02}"
    assert sorted(bars) == ["▰" * 12] * 3 + ["▰" * 11 + "▱"]
    assert link == "http://testserver/daily/"
    summary = ann.get(f"/api/games/{game.id}/summary").json()
    assert (summary["share"], summary["opens_at"]) == (text, "2030-05-02T01:00:00Z")


def test_the_spread_shows_the_players_place(sign_in):
    ann = sign_in("Ann")
    make_result(ann.player, score=30, day=TODAY)
    for n, score in enumerate([0, 12, 30, 48]):
        make_result(make_account(f"P{n}"), score=score, day=TODAY)
    text = ann.get("/daily/").text
    assert "0 placed: 1. 12 placed: 1. 30 placed: 2. 48 placed: 1." in text
    assert "1 of 5 ranked players won." in text
    assert "You scored 30, more than 2 of the 4 others." in text
    assert "You are <b>2nd</b> of 5" in text


def test_the_countdown_is_the_servers(client, clock):
    assert 'data-countdown="43200000"' in client.get("/daily/").text
    clock.move_to(MIDNIGHT + 45 * MINUTE, tick=False)
    assert 'data-countdown="900000"' in client.get(f"/daily/{TODAY}/").text


def test_the_calendar_leads_to_past_dailies_and_their_final_boards(sign_in):
    ann = sign_in("Ann")
    make_daily(TODAY - 500 * DAY)
    make_result(ann.player, score=31, day=TODAY - 3 * DAY, at=NOON - 3 * DAY)
    assert 'href="/daily/2030-04-30/" aria-label="Earlier' in ann.get("/daily/").text
    april = ann.get("/daily/2030-04-28/").text
    assert 'href="/daily/2030-05-01/" aria-label="Later' in april
    assert ("31/48</small>" in april, "Final leaderboard" in april) == (True, True)
    year_ago = ann.get("/daily/2029-04-30/").text
    assert 'href="/daily/2028-12-17/" aria-label="Earlier' in year_ago
    assert ("/daily/2030-04-27/" in april, "/daily/2029-04-29/" in year_ago) == (True, False)
