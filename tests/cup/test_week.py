"""A cup from its first deal to its close, and the rating that it gives."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from games.models.contests import Contest
from games.models.cups import CupRating
from games.models.deals import Deal
from games.models.games import Game
from games.models.news import News
from games.models.pace import Pace, PaceSetter
from games.protocol.exports import as_json
from games.selectors import cup_tables
from games.selectors.cups import cup_among, podium_of
from games.selectors.statistics import statistics_of, trends_of
from games.services import moderation
from games.services.contests.closing import close
from games.services.cups.dealing import add_from_stock
from games.services.guests import create_guest
from games.solver.skill import MARKS, Skill, after
from tests.cup.weeks import make_cup, make_pace, make_try
from tests.daily.test_secrecy import leaks, public_paths, read
from tests.factories import make_account, play
from tests.leaderboards.results import NOON
from tests.routes.test_casual_words import TERMS, UNSEEN
from tests.servers import wait_for
from tests.stock import stock_deals, winning_moves

MONDAY = NOON.date() - timedelta(days=2)
WEEK = timedelta(days=7)
PAGES = ["/cup/", f"/cup/{MONDAY}/", "/cup/archive/", "/leaderboard/cup/", "/api/cup"]
PAGES += [f"/cup/{MONDAY}/{number}/" for number in range(1, 6)]


def enter(client, deal, **more):
    return client.post("/api/cup/play", {"deal": deal, **more}, content_type="application/json")


def paced_cup(week=MONDAY):
    """On each deal, the pace-setters place 10, 20, 30 and 40."""
    cup = make_cup(week)
    for number in range(1, 6):
        for tens, setter in enumerate(PaceSetter.values, start=1):
            make_pace(cup, number, setter, 10 * tens)
    return cup


def test_only_a_post_deals_and_each_deal_gives_one_try(sign_in):
    ann = sign_in("Ann")
    assert {ann.get(path).status_code for path in PAGES} == {200}
    empty = ann.get("/api/cup").json()
    assert (empty["closes_at"], empty["rows"], empty["you"]) == ("2030-05-06T00:00:00Z", [], None)
    assert not Contest.objects.exists()

    first, again = enter(ann, 4), enter(ann, 4)
    assert (first.status_code, again.status_code) == (201, 200)
    assert (first.json()["mode"], first.json()["id"]) == ("cup", again.json()["id"])
    stock_deals()
    add_from_stock()
    levels = Deal.objects.filter(in_stock=False).order_by("number").values_list("difficulty")
    deals = ann.get("/api/cup").json()["deals"]
    assert [each["difficulty"] for each in deals] == [n for (n,) in levels] == [1, 2, 2, 3, 4]
    assert [each["status"] for each in deals] == [None, None, None, "playing", None]


def test_dealing_ahead_leaves_the_last_of_each_difficulty_to_players(clock):
    Deal.objects.all().delete()
    stock_deals()
    Deal.objects.filter(difficulty=3).first().delete()
    add_from_stock()
    add_from_stock()
    assert sorted(Contest.objects.get().deals.values_list("number", flat=True)) == [1, 2, 5]
    assert sorted(each.difficulty for each in Deal.objects.filter(in_stock=True)) == [1, 2, 3, 4]


def test_what_is_refused(sign_in, clock):
    ann = sign_in("Ann")
    for deal in (0, 6, "1", None):
        assert "from 1 to 5" in enter(ann, deal).json()["message"]
    nowhere = ["/cup/soon/", "/cup/2030-05-06/", "/cup/0001-01-01/", f"/cup/{MONDAY}/6/"]
    assert {ann.get(path).status_code for path in [*nowhere, "/api/cup?week=9999-12-31"]} == {404}
    enter(ann, 1)
    clock.move_to(NOON + WEEK)
    assert enter(ann, 2, week=str(MONDAY)).json()["reason"] == "closed"
    assert enter(ann, 2).json()["event_url"] == "/cup/2030-05-06/"


def test_a_deals_results_wait_for_ones_own_game_and_its_boards_for_the_close(sign_in, clock):
    ann, bob, stranger = sign_in("Ann"), sign_in("Bob"), Client()
    cup = paced_cup()
    won, going = (Game.objects.get(id=enter(each, 1).json()["id"]) for each in (ann, bob))
    line, seed = winning_moves(won.deal), won.deal.seed
    play(won, line, ms_each=1237)
    play(going, line[:9])
    bots = [pace.game for pace in won.deal.paces.all()]
    hidden = [*PAGES, *public_paths([won, bots[0]])]
    for viewer in (stranger, bob):
        assert leaks(viewer, (path for path in hidden if "/account/" not in path), seed) == []
        for text in (read(viewer, path) for path in PAGES):
            assert not any(sign in text for sign in (won.id, bots[0].id, ">48<", "Deal 1</th>"))
        assert viewer.get(f"/api/games/{bots[-1].id}").json()["score"] == 0

    play(going, ["give_up"])
    results = read(bob, f"/cup/{MONDAY}/1/")
    assert (">48<" in results, "You are <b>2nd</b> of 2" in results) == (True, True)
    assert (won.id in results, leaks(bob, PAGES, seed)) == (False, [])
    assert "Your game comes first" in read(bob, f"/cup/{MONDAY}/2/")
    for path in PAGES:
        assert not TERMS.findall(UNSEEN.sub("", read(bob, path))), path

    clock.move_to(cup.closes_at)
    opened = read(stranger, f"/cup/{MONDAY}/1/")
    assert all(sign in opened for sign in (seed, f"{won.id}/#replay", f"{bots[0].id}/#replay"))


def test_a_guest_sees_their_matchpoints_and_is_ranked_on_signing_up(clock, client):
    paced_cup()
    game = Game.objects.get(id=enter(client, 1).json()["id"])
    play(game, winning_moves(game.deal))
    answer = client.get("/api/cup").json()
    assert (answer["you"]["rank"], answer["you"]["matchpoints"], answer["players"]) == (None, 20, 0)
    assert client.get(f"/api/games/{game.id}").json()["unranked"] == "guest"
    assert client.get(f"/api/games/{game.id}/summary").json()["pace"].startswith("You beat every")
    password = "a long way round"
    form = {"username": "Ann", "password1": password, "password2": password}
    client.post("/accounts/signup/", form)
    rows = client.get("/api/cup").json()["rows"]
    assert [(row["player"], row["bot"], row["rank"]) for row in rows] == [
        *((name, True, None) for name in ("Sharp", "Keen", "Steady")),
        ("Ann", False, 1),
        ("Casual", True, None),
    ]
    alone = client.get("/cup/").text
    assert "Ahead of</dt><dd>1 <small>of 4" in alone
    assert "Your place" not in alone


def test_the_close_rates_each_account_once_and_tells_everyone(sign_in, clock, monkeypatch):
    monkeypatch.setattr("games.services.cups.closing._PLAYERS_AT_ONCE", 2)
    cup, ann = paced_cup(), sign_in("Ann")
    bob, held, idle, banned = map(make_account, ("Bob", "Held", "Idle", "Banned"))
    for number in range(1, 6):
        make_try(ann.player, cup, number, 45)
    make_try(bob, cup, 1, 5)
    make_try(held, cup, 1, held=True)
    make_try(idle, cup, 1, 0, 0)
    make_try(banned, cup, 1)
    make_try(create_guest(), cup, 1)
    moderation.set_banned(player=banned, banned=True)
    among = cup_among([bob.pk, held.pk], NOON)
    assert [(row.rank, row.name, row.played) for row in among] == [(1, "Bob", 1)]

    clock.move_to(cup.closes_at, tick=False)
    assert "being counted" in ann.get(f"/cup/{MONDAY}/").text
    close(cup)
    close(cup)
    points = dict(CupRating.objects.values_list("player__name", "points"))
    assert points.keys() == {"Ann", "Bob", "Held"}
    assert points["Held"] == points["Bob"] < 1500 < points["Ann"]
    assert News.objects.count() == 6
    assert list(ann.player.news.values_list("kind", "subject")) == [("cup_ended", str(MONDAY))]
    for path in (f"/cup/{MONDAY}/", "/leaderboard/cup/", "/players/Ann/"):
        assert f"{points['Ann']:,}" in ann.get(path).text, path
    assert 'medal-1">1</b><span><a href="/players/Ann/"' in ann.get("/cup/archive/").text

    following = paced_cup(MONDAY + WEEK)
    make_try(ann.player, following, 3, 5)
    clock.move_to(following.closes_at, tick=False)
    close(following)
    rating = json.loads(b"".join(as_json(ann.player, following.closes_at)))["cup_rating"]
    first, second = rating["changes"]
    assert (first["before"], first["after"], rating["played"]) == (1500, second["before"], 6)
    assert rating["points"] == second["after"] < second["before"]


def test_a_tie_for_third_is_on_the_podium_whole(clock):
    cup = paced_cup()
    assert podium_of(cup_tables.count(cup)) == []
    for number, score in enumerate([45, 35, 25, 25, 15]):
        make_try(make_account(f"Player{number}"), cup, 1, score)
    assert [row.rank for row in podium_of(cup_tables.count(cup))] == [1, 2, 3, 3]


def test_a_game_left_until_the_close_is_no_part_of_a_typical_time(sign_in):
    cup, ann = make_cup(MONDAY), sign_in("Ann")
    make_try(ann.player, cup, 1, 9, ms=WEEK // timedelta(milliseconds=1), status="timed_out")
    assert "Typical time</dt><dd>–" in ann.get("/players/Ann/").text
    make_try(ann.player, cup, 2, ms=200_000)
    record, trends = statistics_of(ann.player), trends_of(ann.player)
    assert (record.counted, record.typical_ms) == (2, 200_000)
    assert (len(trends.score), [ms for _, ms in trends.time]) == (2, [200_000])


def test_a_close_has_the_pace_setters_play_if_they_have_not(clock):
    cup = make_cup(MONDAY)
    cup.deals.filter(number__gt=1).delete()
    make_try(make_account("Ann"), cup, 1, moves=60)
    clock.move_to(cup.closes_at)
    close(cup)
    assert (Pace.objects.count(), CupRating.objects.get().points > 1500) == (4, True)


def test_a_rating_settles_between_the_marks_that_its_player_always_finishes_between():
    theirs = {"sharp": 10, "keen": 20, "steady": 30, "casual": 40}
    last, middle, first = (after(Skill(), [(key, theirs)] * 40).points for key in (45, 25, 5))
    assert last < MARKS["casual"] < middle < MARKS["sharp"] < first


@pytest.mark.django_db(transaction=True)
def test_a_large_cup_is_counted_once_a_minute_but_you_are_as_you_stand(
    time_machine, monkeypatch, client
):
    monkeypatch.setattr(cup_tables, "LARGE_FROM", 1)
    monkeypatch.setattr(cup_tables._shelf, "_kept", {})
    time_machine.move_to(NOON, tick=False)
    cup, (ann, bob, cy) = make_cup(MONDAY), map(make_account, ("Ann", "Bob", "Cy"))
    make_try(ann, cup, 1, 30)
    make_try(bob, cup, 1, 20)

    def names():
        return [row["player"] for row in client.get("/api/cup").json()["rows"]]

    client.force_login(cy.user)
    assert names() == ["Ann", "Bob"]
    make_try(cy, cup, 1, 40)
    moderation.set_banned(player=bob, banned=True)
    you = client.get("/api/cup").json()["you"]
    assert (names(), you["rank"], you["matchpoints"]) == (["Ann"], 1, 20)
    assert "Your own figures are up to date" in client.get("/cup/").text
    time_machine.shift(61)
    wait_for(lambda: names() == ["Cy", "Ann"])
