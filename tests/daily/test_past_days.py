"""Practice on any day of the last year, the calendar, and a month's medal."""

from datetime import date, timedelta

from games.models.deals import Deal
from games.models.games import Game
from games.selectors.dailies import opening_of, streak_of
from games.selectors.medals import MEDALS, Haul, days_of, medals_of
from tests.factories import play
from tests.leaderboards.results import NOON, make_result, names
from tests.stock import winning_moves

DAY, TODAY = timedelta(days=1), NOON.date()


def practise(client, day, **more):
    body = {"mode": "practice", "day": str(day), **more}
    return client.post("/api/games", body, content_type="application/json")


def test_a_day_on_which_nobody_came_is_dealt_by_a_post_once_for_everyone(sign_in):
    ann, bob, day = sign_in("Ann"), sign_in("Bob"), TODAY - 365 * DAY
    assert f'data-day="{day}">Practise this deal' in ann.get(f"/daily/{day}/").text
    assert not Deal.objects.filter(day=day).exists()

    first, second = (practise(each, day).json() for each in (ann, bob))
    assert first["board"] == second["board"]
    assert (first["mode"], first["day"], first["difficulty"]) == ("practice", str(day), 2)
    assert f'<a href="/games/{first["id"]}/">Go on with it' in ann.get(f"/daily/{day}/").text
    game = Game.objects.get(id=first["id"])
    play(game, winning_moves(game.deal))
    assert 'class="won practised"' in ann.get(f"/daily/{day}/").text
    assert names(ann, f"/api/daily/{day}/leaderboard") == []
    assert streak_of(ann.player, TODAY).best == 0


def test_which_days_cannot_be_practised(sign_in, clock):
    ann = sign_in("Ann")
    clock.move_to(opening_of(TODAY - DAY) - timedelta(seconds=1), tick=False)
    days = (TODAY - DAY, TODAY, date.max, TODAY - 367 * DAY, date.min, "1 May")
    assert [practise(ann, day).status_code for day in days] == [403, 403, 403, 404, 404, 400]
    assert "YYYY-MM-DD" in practise(ann, "1 May").json()["message"]
    assert practise(ann, TODAY - 2 * DAY, seed="abc").status_code == 400
    assert practise(ann, TODAY - 2 * DAY, mode="daily").status_code == 400
    assert "Practise this deal" not in ann.get(f"/daily/{TODAY - DAY}/").text
    assert not Deal.objects.filter(in_stock=False).exists()


def test_a_month_earns_its_medal_by_dailies_and_by_fair_practice(sign_in):
    ann, april = sign_in("Ann"), [date(2030, 4, day) for day in range(1, 31)]
    for day in april[:6]:
        make_result(ann.player, 30, day=day, at=opening_of(day) - DAY)
    make_result(ann.player, 0, 0, day=april[6])
    make_result(ann.player, day=april[7], mode="practice", assisted=True)
    make_result(ann.player, day=april[8], mode="practice", from_version=40)
    make_result(ann.player, day=april[9], mode="practice", variant="relaxed")
    assert "6 days played, 0 won." in ann.get("/daily/2030-04-01/").text
    assert medals_of(ann.player) == []

    make_result(ann.player, day=april[0], mode="practice")
    make_result(ann.player, 12, day=april[10], mode="practice")
    assert days_of(ann.player)[april[0]] == ("gave_up", 30, False, True, True)
    page = ann.get("/daily/2030-04-01/").text
    assert "Bronze medal: 7 days played, 1 won." in page
    assert "Silver takes 15 played and 3 won." in page
    assert "<b>Bronze</b>" in ann.get("/players/Ann/").text
    hauls = (Haul(30, 2), Haul(15, 3), Haul(24, 24), Haul(25, 8))
    assert [MEDALS.index(haul.medal) for haul in hauls] == [0, 1, 1, 2]
