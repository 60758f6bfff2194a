"""What the front page says of a visitor's day."""

import re
from datetime import timedelta

from django.utils import timezone
from django.utils.html import strip_tags

from games.models.coaching import ReviewPart
from games.services.challenges import course, making
from games.services.cups.dealing import play_cup
from games.services.daily import start_daily
from games.services.puzzles import serving
from tests.factories import make_finished, play
from tests.puzzles.helpers import attempt, stock_puzzles
from tests.stock import stock_deals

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
    assert len(rows(ann)) == 3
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
    assert f"Classic: {classic.score} placed" in rows(ann)[3]
    ReviewPart.objects.create(game=classic, number=0, leased_until=timezone.now())
    assert offered() is None
    clock.shift(A_DAY)
    assert offered() == daily
    clock.shift(3 * A_DAY)
    assert offered() is None


def test_a_challenge_waits_until_it_is_begun_and_its_result_until_it_is_seen(sign_in, clock):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    code = making.challenge(maker=ann.player, opponent=bob.player).code
    assert rows(ann)[0] == "Your challenge Your turn to play | Play the challenge"
    assert rows(bob)[0] == "A challenge for you From Ann | Play the challenge"
    making.challenge_all(maker=ann.player, players=[bob.player])
    assert rows(bob)[0].startswith("2 challenges")

    games = [course.play(code=code, player=each.player)[0] for each in (ann, bob)]
    assert rows(bob)[0] == "Challenge Your clock is running | Return to it"
    for game in games:
        play(game, ["give_up"])
    course.catch_up(code)
    assert rows(bob)[0].startswith("A challenge has closed")
    bob.get(f"/challenges/{code}/")
    assert rows(bob)[0].startswith("A challenge for you")
    clock.shift(7 * A_DAY)
    assert rows(bob)[0].startswith("News")


def test_the_cup_is_offered_while_it_has_deals_left(sign_in, clock):
    stock_deals(copies=2)
    ann = sign_in("Ann")
    for number, left in enumerate(["5 deals", "4 deals", "3 deals", "2 deals", "1 deal"], start=1):
        assert rows(ann)[2] == f"This week’s cup {left} to play | Play in the cup"
        play(play_cup(player=ann.player, number=number)[0], ["give_up"])
    assert len(rows(ann)) == 2
    clock.shift(7 * A_DAY)
    assert "5 deals" in rows(ann)[2]
