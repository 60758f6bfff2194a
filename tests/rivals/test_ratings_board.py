"""The ratings board, and the rating on a profile."""

import re

import pytest

from games.models.players import Player
from games.models.ratings import Rating
from games.selectors.ratings import rating_history, ratings_page, standing_of
from tests.factories import make_account, make_finished
from tests.rivals.races import rated_race

BOARD = "/leaderboard/ratings/"


def rate(name, points):
    player = make_account(name)
    Rating.objects.create(player=player, mu=25, sigma=8, points=points, races=1)
    return player


def names(html):
    return re.findall(r'<th scope="row">.*?<bdi>(.*?)</bdi>', html)


def test_ranks_agree_with_a_plain_count_across_ties_and_pages(db):
    points = {rate(f"p{n}", 1500 + n // 7): 1500 + n // 7 for n in range(60)}
    first, second = ratings_page(1), ratings_page(2)
    assert (len(first.rows), first.has_next, second.has_next) == (50, True, False)
    rows = first.rows + second.rows
    assert [row.points for row in rows] == sorted(points.values(), reverse=True)
    for row in rows:
        assert row.rank == 1 + sum(other > row.points for other in points.values())
        assert standing_of(row.player) == row


def test_your_row_is_shown_once_however_far_down(db, client, django_assert_max_num_queries):
    for n in range(51):
        rate(f"p{n}", 1600 + n)
    client.force_login(rate("Me", 1400).user)
    client.get(BOARD)
    with django_assert_max_num_queries(9):
        first = client.get(BOARD).text
    assert len(names(first)) == 51
    assert re.search(r'"pinned">\s*<tr class="you">\s*<td class="number">52</td>', first)
    assert names(client.get(BOARD, {"page": 2}).text) == ["p0", "Me"]


def test_the_banned_are_off_the_board_and_the_private_are_not_linked(db, client):
    banned, private, _ = rate("Banned", 1900), rate("Private", 1800), rate("Open", 1700)
    Player.objects.filter(pk=banned.pk).update(is_banned=True)
    Player.objects.filter(pk=private.pk).update(is_private=True)
    client.force_login(banned.user)
    html = client.get(BOARD).text
    assert names(html) == ["Private", "Open"]
    assert "/players/Open/" in html
    assert "/players/Private/" not in html
    assert [row.rank for row in ratings_page(1).rows] == [1, 2]


def test_empty_pages_say_what_to_do(db, client):
    assert "Nobody is rated yet" in client.get(BOARD).text
    assert "Go to the top" in client.get(BOARD, {"page": 9}).text


@pytest.mark.parametrize("page", ["0", "-1", "two", "\0", "9" * 30])
def test_a_bad_page_is_refused(db, client, page):
    assert client.get(BOARD, {"page": page}).status_code == 400


def test_a_profile_charts_the_rating_from_its_start(db, client):
    ann, bob = make_account("Ann"), make_account("Bob")
    make_finished(ann)
    assert "Race rating" not in client.get("/players/Ann/").text
    won, lost = rated_race(ann, bob)["Ann"], rated_race(bob, ann)["Ann"]
    points = [1500, 1500 + won, 1500 + won + lost]
    assert [value for _, value in rating_history(ann)] == points
    assert ", ".join(f"{value:,}" for value in points) in client.get("/players/Ann/").text
