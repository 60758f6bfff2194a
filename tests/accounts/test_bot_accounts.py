"""An account that has declared itself a bot: off people's boards, and marked wherever it shows."""

import re
from datetime import date, timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.models.cups import CupRating
from games.models.games import Mode
from games.models.leaderboards import Best
from games.models.news import Kind
from games.models.players import Player
from games.models.races import Race, Strength
from games.models.ratings import Rating
from games.selectors import group_tables
from games.selectors.bots import bots_of
from games.selectors.cups import week_of
from games.selectors.fair_play import games_weighed
from games.selectors.medals import medals_of
from games.selectors.ratings import ratings_page
from games.selectors.watching import live_games
from games.services import accounts, dealing, ghosts, inbox, moderation, tidying
from games.services.challenges import course, making
from games.services.contests.closing import close
from games.services.guests import create_guest
from games.services.presence import PROCESS_ID
from games.services.races import requests
from games.services.races.course import advance
from tests.contests.helpers import finish, run_out
from tests.cup.weeks import make_cup, make_pace, make_try
from tests.factories import make_account, make_finished, make_game, play
from tests.groups.circles import client_of, daily_result, group_of, words_of
from tests.leaderboards.results import make_result, names
from tests.puzzles.helpers import attempt, stock_puzzles
from tests.rivals.races import rated_race
from tests.rivals.test_live_games import connect
from tests.signing import PASSWORD
from tests.stock import stock_deals

pytestmark = pytest.mark.django_db


def declare(player):
    accounts.declare_bot(player=player)
    player.refresh_from_db()
    return player


def answer(challenge, player):
    return play(course.play(code=challenge.code, player=player)[0], ["give_up"])


@pytest.fixture
def hal(db):
    """Not a bot yet."""
    return make_account("Hal")


@pytest.fixture
def bot(hal):
    return declare(hal)


@pytest.fixture
def ann(db):
    return make_account("Ann")


def test_it_is_asked_first_and_takes_the_password(client, zoe):
    assert "This cannot be undone" in client.get("/account/bot/").text
    assert "Incorrect password" in client.post("/account/bot/", {"password": "no"}).text
    assert not Player.objects.get().is_bot_account
    for _ in range(2):
        page = client.post("/account/bot/", {"password": PASSWORD}, follow=True)
        assert "This is a bot account" in page.text
    assert Player.objects.values_list("is_bot_account", "is_bot").get() == (True, False)


def test_it_leaves_the_leaderboards_and_nothing_brings_it_back(hal, ann):
    today = timezone.localdate()
    for player in hal, ann:
        make_result(player)
        make_result(player, day=today)
    group, client = group_of(hal, ann), client_of(hal)
    assert len(group_tables.day_table(group, today)) == 2
    boards, reader = ("/leaderboard/", "/daily/"), client_of(ann)
    assert all("Hal" in words_of(reader.get(page)) for page in boards)

    declare(hal)
    later, guest = make_result(hal, moves=90), create_guest()
    make_result(guest, moves=80)
    accounts.sign_in(user=hal.user, guest_id=guest.pk)
    moderation.set_banned(player=hal, banned=False)

    assert not Best.objects.filter(player=hal).exists()
    assert names(client) == names(client, f"/api/daily/{today}/leaderboard") == ["Ann"]
    assert [row.player for row in group_tables.month_table(group, today)] == [ann]
    assert client.get(f"/api/games/{later.id}").json()["unranked"] == "bot"
    assert not any("Hal" in words_of(reader.get(page)) for page in boards)
    for page in *boards, group.get_absolute_url():
        assert "Bot accounts are not ranked" in client.get(page).text


def test_it_has_no_medals(hal):
    for day in range(1, 8):
        daily_result(hal, date(2020, 1, day), 30)
    assert medals_of(hal)
    assert medals_of(declare(hal)) == []
    assert "earn no medals" in client_of(hal).get("/daily/2020-01-07/").text


def test_it_leaves_the_cup_and_takes_no_matchpoints_from_anyone(hal, ann):
    cup, client = make_cup(week_of(timezone.now())), client_of(hal)
    make_pace(cup, 1, "casual", 10)
    make_try(ann, cup, 1, 30)

    def table():
        return [
            (row["player"], row["matchpoints"]) for row in client.get("/api/cup").json()["rows"]
        ]

    without = table()
    make_try(hal, cup, 1)
    assert table() != without
    declare(hal)
    assert table() == without
    assert "are not ranked or rated" in client.get("/cup/").text


def test_a_cups_close_neither_rates_it_nor_tells_it_of_a_place(bot, ann, monkeypatch):
    monkeypatch.setattr("games.services.cups.closing.set_pace", lambda deal: None)
    cup = make_cup(week_of(timezone.now()))
    make_pace(cup, 1, "casual", 10)
    for player in bot, ann:
        make_try(player, cup, 1)
    run_out(cup)
    close(cup)
    assert [rating.player for rating in CupRating.objects.all()] == [ann]
    assert (ann.news.count(), bot.news.count()) == (1, 0)


def test_its_ratings_leave_the_boards_and_its_profile(hal, ann):
    rated_race(hal, ann)
    for player, points in (hal, 1900), (ann, 1600):
        CupRating.objects.create(player=player, mu=25, sigma=8, points=points, played=5)
    client = client_of(declare(hal))
    for kind in Rating, CupRating:
        assert [(row.rank, row.player) for row in ratings_page(1, kind).rows] == [(1, ann)]
    for page in "/leaderboard/ratings/", "/leaderboard/cup/":
        assert "Bot accounts are not rated" in client.get(page).text
    assert not re.search("(Race|Cup) rating", client.get("/players/Hal/").text)


def test_declaring_during_a_quick_race_leaves_the_people_rated(bot, ann):
    assert rated_race(bot, ann, make_account("Bo")).keys() == {"Ann", "Bo"}
    assert bot.entries.get().unrated == "bot"


def test_it_is_kept_out_of_quick_races(hal, ann):
    stock_deals()
    code = requests.join_quick(player=hal).code
    requests.join_quick(player=ann)
    client = client_of(declare(hal))
    advance(code)
    for route in "/api/races/quick", f"/api/races/{code}/join":
        assert "Quick races are for people" in client.post(route).json()["message"]
    race = Race.objects.get()
    assert ([seat.player for seat in race.entrants.all()], race.countdown_at) == ([ann], None)


def test_it_moves_no_puzzles_rating(bot):
    [puzzle] = stock_puzzles(1)
    assert attempt(bot, puzzle, solved=True) > 0
    assert type(puzzle).objects.get().rating == puzzle.rating


def test_nobody_is_offered_its_ghost_or_its_live_game(hal, ann):
    ghost = make_finished(ann, steps=5)

    def beat():
        finish(dealing.start_retry(player=hal, original=ghost), 60)
        ghosts.settle_chases(ann)

    beat()
    connect(make_game(hal), hal)
    assert (ann.news.count(), len(live_games())) == (1, 1)
    declare(hal)
    beat()
    assert (ann.news.count(), live_games()) == (0, [])


def test_staff_are_not_asked_to_check_its_pace(bot, ann):
    assert [make_finished(each, ms_each=10).held for each in (bot, ann)] == [False, True]
    assert [game.player for game in games_weighed(timezone.now())] == [ann]


def test_the_site_neither_drives_it_nor_seats_it_nor_tidies_it(ann):
    stock_deals()
    bot = declare(make_account("Novice Bot"))
    code = requests.create(host=bot, minutes=5).code
    requests.add_bot(code=code, host=bot, strength=Strength.EXPERT)
    requests.start(code=code, host=bot)
    Race.objects.update(starts_at=timezone.now() - timedelta(seconds=1))
    advance(code)
    assert list(bots_of(PROCESS_ID).values()) == ["expert"]

    code = requests.create(host=ann, minutes=5).code
    requests.add_bot(code=code, host=ann, strength=Strength.NOVICE)
    assert bot.entries.count() == 1
    Player.objects.update(seen_on=date(2020, 1, 1))
    assert not tidying.lost_guests().exists()


def test_a_challenge_ranks_it_among_those_who_chose_to_play(bot, ann):
    stock_deals()
    challenge = making.challenge(maker=ann, opponent=bot)
    games = [answer(challenge, player) for player in (bot, ann)]
    assert [game.unranked(timezone.now()) for game in games] == [None, None]
    entrants = client_of(ann).get(f"/api/challenges/{challenge.code}").json()["entrants"]
    assert {each["player"]: (each["bot"], bool(each["rank"])) for each in entrants} == {
        "Hal": (True, True),
        "Ann": (False, True),
    }


def test_states_and_races_mark_it(bot, ann, client):
    states = [client.get(f"/api/games/{make_game(each).id}").json() for each in (bot, ann)]
    assert [state["bot"] for state in states] == [True, False]
    code = requests.create(host=ann, minutes=5).code
    requests.join(code=code, player=bot)
    requests.add_bot(code=code, host=ann, strength=Strength.NOVICE)
    entrants = client.get(f"/api/races/{code}").json()["entrants"]
    assert [each["bot"] for each in entrants] == [None, "account", "novice"]


def test_no_page_shows_its_name_without_the_mark(bot, ann):
    stock_deals(copies=2)
    game, group = make_finished(bot, mode=Mode.PRACTICE), group_of(ann, bot)
    waiting, closed = (making.challenge(maker=bot, opponent=ann) for _ in range(2))
    for player in bot, ann:
        answer(closed, player)
    run_out(closed.contest)
    requests.create(host=bot, minutes=5, is_public=True)
    inbox.notify(Kind.CHALLENGE_ANSWERED, closed.code, to=[ann.pk], by=bot)
    group_of(bot, name="Its own")
    ann.user.is_staff = ann.user.is_superuser = True
    ann.user.save()
    client = client_of(ann)

    def check(client, *pages):
        """All but the JSON that a page holds for its scripts."""
        for page in pages:
            words = " ".join(strip_tags(client.get(page).text.replace("<td", " <td")).split())
            marks = re.findall(r'(?<!"player": ")\bHal\b( Bot| \(bot\))?', words)
            assert marks, page
            assert all(marks), page

    check(client, "/", "/players/Hal/", "/inbox/", "/races/", "/challenges/", f"/ghosts/{game.id}/")
    check(client, *(each.get_absolute_url() for each in (waiting, closed)))
    check(client, f"/groups/{group.code}/members/", "/admin/games/game/", "/admin/games/group/")
    client.post("/api/blocks", {"player": "Hal"}, "application/json")
    assert "Unblock Hal (bot)" in words_of(client.get("/challenges/"))
    check(client, "/challenges/")
    for page in "/admin/games/player/", "/admin/games/user/":
        assert "Bot account" in client.get(page).text
