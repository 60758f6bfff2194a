from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from games.engine.play import replay
from games.models.deals import Deal
from games.models.games import Game
from games.services import daily, stock
from games.services.pool import busy
from tests.factories import make_account, play
from tests.leaderboards.results import NOON, make_daily
from tests.stock import winning_moves

pytestmark = pytest.mark.usefixtures("clock")


def deal(client):
    return client.post("/api/games", {"mode": "daily"}, content_type="application/json")


def test_one_game_a_player_on_one_deal_for_all(sign_in):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    first, again, other = deal(ann), deal(ann), deal(bob)
    assert [each.status_code for each in (first, again, other)] == [201, 200, 201]
    assert first.json()["id"] == again.json()["id"] != other.json()["id"]
    assert first.json()["board"] == other.json()["board"]

    reshuffled = [play(game, ["reshuffle", "give_up"]).board for game in Game.objects.whole()]
    assert reshuffled[0] == reshuffled[1]
    assert (deal(ann).status_code, deal(ann).json()["status"]) == (200, "gave_up")


def test_the_week_runs_from_gentle_to_hard_and_each_day_can_be_won(clock):
    levels = []
    for day in range(6, 13):
        clock.move_to(datetime(2030, 5, day, tzinfo=UTC))  # The 6th is a Monday.
        dealt = daily.todays_deal()
        *_, end = replay(dealt.seed, winning_moves(dealt))
        assert (end.outcome, end.reshuffles_left, end.moves) == ("won", 3, dealt.par)
        assert (dealt.opens_at, dealt.in_stock) == (
            datetime(2030, 5, day + 1, 1, tzinfo=UTC),
            False,
        )
        levels.append(dealt.difficulty)
    assert levels == [1, 2, 2, 3, 3, 4, 4]


def test_the_page_shows_par_and_starts_no_clock(sign_in):
    text = sign_in("Ann").get("/daily/").text
    assert f"Par {Deal.objects.get(day=NOON.date()).par}" in text
    assert not Game.objects.exists()


def test_the_loser_of_a_race_to_make_it_takes_the_winners_and_puts_its_own_back(monkeypatch):
    take, outside = stock.take_deal, len(connection.atomic_blocks)

    def take_while_another_process_wins(difficulty, **wish):
        assert len(connection.atomic_blocks) == outside
        make_daily(NOON.date(), {"seed": "the winner's"})
        return take(difficulty)

    monkeypatch.setattr(stock, "take_deal", take_while_another_process_wins)
    assert daily.todays_deal().seed == "the winner's"
    assert Deal.objects.filter(in_stock=True, day=None).count() == 8


def test_a_search_that_lasts_past_midnight_deals_the_new_day(monkeypatch, clock):
    take = stock.take_deal

    def slow_take(difficulty, **wish):
        clock.move_to(NOON + timedelta(hours=12))
        return take(difficulty)

    monkeypatch.setattr(stock, "take_deal", slow_take)
    game, _ = daily.start_daily(player=make_account("Ann"))
    assert game.deal.day == game.started_at.date() == NOON.date() + timedelta(days=1)


def test_two_devices_at_once_get_one_game(monkeypatch):
    ann, look = make_account("Ann"), daily.daily_game
    first, _ = daily.start_daily(player=ann)
    answers = iter([lambda *_: None, look])  # The first look comes before the other's commit.
    monkeypatch.setattr(daily, "daily_game", lambda *args: next(answers)(*args))
    assert daily.start_daily(player=ann) == (first, False)


def test_a_busy_solver_leaves_the_page_up_and_says_try_again(monkeypatch, client):
    def refuse(difficulty, **wish):
        raise busy()

    monkeypatch.setattr(stock, "take_deal", refuse)
    assert "Play today’s daily" in client.get("/daily/").text
    assert deal(client).json()["reason"] == "busy"
    monkeypatch.undo()
    assert deal(client).status_code == 201
