from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from games.models.deals import Deal
from games.models.games import Mode
from games.models.players import Player
from games.services import dealing
from tests.accounts.browsing import become_guest
from tests.factories import make_account, make_finished, make_game, play
from tests.races.rooms import finish, running_race
from tests.vectors import steps_of

pytestmark = pytest.mark.django_db


def listed(client, **query):
    """The ids on the page, which must be those that the route gives."""
    ids = [row.id for row in client.get("/history/", query).context["rows"]]
    assert [state["id"] for state in client.get("/api/history", query).json()["rows"]] == ids
    return ids


def make_many(player, count):
    """Newest first. They end in pairs at the same instant."""
    now = timezone.now()
    times = [now - timedelta(minutes=n // 2) for n in range(1, count + 1)]
    games = [make_finished(player, steps=1, ended_at=at) for at in times]
    return [game.id for game in sorted(games, key=lambda game: game.ended_at, reverse=True)]


def test_a_stranger_finds_an_empty_history_and_stays_a_stranger(client):
    assert "No finished games yet" in client.get("/history/").text
    assert client.get("/api/history").json() == {"rows": []}
    assert not Player.objects.exists()


def test_a_guest_finds_their_games_and_no_others(client):
    guest = become_guest(client)
    won, in_hand = make_finished(guest), make_game(guest)
    make_finished()
    assert listed(client) == [won.id]
    assert f'href="/games/{in_hand.id}/">Resume' in client.get("/history/").text


def test_a_row_has_date_mode_result_score_moves_time_and_reshuffles(client, zoe):
    ended_at = datetime(2026, 3, 4, 5, 6, tzinfo=UTC)
    game = play(
        make_game(zoe, started_at=ended_at - timedelta(seconds=93)),
        [steps_of("2")[0], "reshuffle", "give_up"],
        ms_each=31_000,
    )
    row = client.get("/history/").text.split("<tbody>")[1].split("</tbody>")[0]
    assert f'href="/games/{game.id}/"' in row
    expected = f"4 Mar 2026, 05:06 Classic Gave up {game.score} 1 1:33 1"
    assert strip_tags(row).split() == expected.split()


def test_pages_hold_fifty_games_newest_first_and_each_once(client, zoe):
    ids = make_many(zoe, 52)
    first, second = listed(client), listed(client, page=2)
    assert (len(first), first[0]) == (50, ids[0])
    assert sorted(first + second) == sorted(ids)
    assert listed(client, page=3) == []
    assert 'href="?mode=classic&amp;page=2#games"' in client.get("/history/?mode=classic").text


def test_filters_choose_by_mode_and_result(client, zoe):
    won, lost = make_finished(zoe), make_finished(zoe, steps=2)
    practice, in_hand = make_finished(zoe, steps=1, mode=Mode.PRACTICE), make_game(zoe)
    assert listed(client, result="won") == [won.id]
    assert listed(client, mode="practice") == [practice.id]
    assert listed(client, mode="classic", result="gave_up") == [lost.id]
    assert listed(client, result="playing") == [in_hand.id]
    assert "No games match" in client.get("/history/?mode=race").text


@pytest.mark.parametrize("query", ["page=0", "page=x", "page=" + "9" * 30, "mode=%00", "result=x"])
def test_a_bad_query_is_refused(client, zoe, query):
    assert client.get(f"/api/history?{query}").json()["reason"] == "malformed"
    assert client.get(f"/history/?{query}").status_code == 400


def test_an_untouched_game_is_left_out_only_if_a_new_deal_replaced_it(client, zoe):
    dealing.start_classic(player=zoe)
    given_up = play(dealing.start_classic(player=zoe), ["give_up"])
    assert listed(client) == [given_up.id]


def test_practice_does_not_crowd_out_a_classic_game_in_hand(client, zoe):
    classic = make_game(zoe)
    for _ in range(8):
        make_game(zoe, mode=Mode.PRACTICE)
    page = client.get("/history/")
    assert page.context["in_hand"][0] == classic
    assert 'href="?result=playing#games"' in page.text


def test_a_race_links_to_its_room_while_it_runs_and_afterwards(client, zoe):
    race = running_race([zoe, make_account("Ann")])
    assert f'href="/races/{race.code}/">Resume' in client.get("/history/").text
    finish(race)
    assert f'href="/races/{race.code}/">Race' in client.get("/history/").text


def test_no_list_gives_away_an_unopened_daily(client, zoe):
    deal = Deal.objects.create(
        day=timezone.localdate(), opens_at=timezone.now() + timedelta(days=1)
    )
    game = play(make_game(zoe, mode=Mode.DAILY, deal=deal), ["reshuffle", "give_up"])
    for page in (
        client.get("/history/"),
        client.get("/api/history"),
        Client().get("/players/Zoë/"),
    ):
        assert game.id in page.text
        assert deal.seed not in page.text


@pytest.mark.parametrize("count", [1, 51])
@pytest.mark.parametrize(
    ("path", "queries"), [("/history/", 16), ("/players/Zoë/", 22), ("/api/history", 5)]
)
def test_a_page_takes_a_fixed_number_of_queries(
    client, zoe, django_assert_num_queries, count, path, queries
):
    make_many(zoe, count)
    for _ in range(min(count, 7)):
        make_game(zoe, mode=Mode.PRACTICE)
    with django_assert_num_queries(queries):
        assert client.get(path).status_code == 200
