"""What the front page says of a visitor's day."""

import re
from datetime import timedelta

from django.utils import timezone
from django.utils.html import strip_tags

from games.models.coaching import ReviewPart
from games.services.daily import start_daily
from games.services.puzzles import serving
from tests.factories import make_finished, play
from tests.puzzles.helpers import attempt, stock_puzzles

A_DAY = timedelta(days=1)


def rows(client):
    found = re.findall(r"<li.*?</li>", client.get("/").text.partition('id="today"')[2], re.DOTALL)
    return [" ".join(strip_tags(row.replace("<a ", "| <a ")).split()) for row in found]


def play_daily(player):
    return play(start_daily(player=player)[0], ["reshuffle", "give_up"])


def test_the_daily_from_untouched_to_a_streak(sign_in, clock):
    ann = sign_in("Ann")
    assert rows(ann)[0] == "Today’s daily One deal for everyone | Play: today’s daily"
    game, _ = start_daily(player=ann.player)
    assert rows(ann)[0] == "Today’s daily Your clock is running | Return to it"
    assert len(rows(ann)) == 2
    game = play(game, ["reshuffle", "give_up"])
    assert f"1-day streak {game.score} placed. Next at 00:00 UTC | Results" in rows(ann)[0]
    clock.shift(A_DAY)
    assert "1-day streak Play to keep your streak | Play" in rows(ann)[0]
    clock.shift(2 * A_DAY)
    assert "streak" not in rows(ann)[0]


def test_the_puzzle_of_the_day_tells_each_player_their_own_result(sign_in):
    stock_puzzles(40)
    for name, solved, words in ("Ann", True, "Solved."), ("Bob", False, "Tried."):
        client = sign_in(name)
        puzzle = serving.todays(client.player)
        assert "| Solve the puzzle" in rows(client)[1]
        attempt(client.player, puzzle, solved=solved)
        assert words in rows(client)[1]


def test_the_review_that_came_last_waits_until_it_is_opened_or_old(sign_in, clock):
    ann = sign_in("Ann")

    def offered():
        return ann.get("/").context["today"].to_review

    daily = play_daily(ann.player)
    assert offered() is None  # Its deal is still a secret.
    clock.shift(timedelta(hours=2))
    classic = make_finished(ann.player, steps=5)
    assert offered() == classic
    assert f"Classic: {classic.score} placed" in rows(ann)[2]
    ReviewPart.objects.create(game=classic, number=0, leased_until=timezone.now())
    assert offered() is None
    clock.shift(A_DAY)
    assert offered() == daily
    clock.shift(3 * A_DAY)
    assert offered() is None
