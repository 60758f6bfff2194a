from datetime import timedelta
from statistics import mean, median

import pytest
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Game, Mode
from games.selectors.dailies import opening_of
from games.selectors.statistics import statistics_of, trends_of
from tests.factories import make_finished, make_game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("losses", [1, 2])
def test_the_figures_are_those_of_the_games(zoe, losses):
    wins = [make_finished(zoe, seed="2", ms_each=3000), make_finished(zoe, seed="1", ms_each=300)]
    games = wins + [make_finished(zoe, steps=3 + n) for n in range(losses)]

    figures = statistics_of(zoe)
    assert figures._asdict() == pytest.approx(
        {
            "played": len(games),
            "won": 2,
            "counted": len(games),
            "counted_wins": 2,
            "best_score": 48,
            "fewest_moves": min(game.moves for game in wins),
            "fastest_ms": min(game.elapsed_ms for game in wins),
            "average_score": mean(game.score for game in games),
            "average_moves": mean(game.moves for game in games),
            "typical_ms": median(game.elapsed_ms for game in games),
        }
    )
    assert figures.win_percentage == pytest.approx(200 / len(games))


@pytest.mark.parametrize(
    "mark", [{"mode": "practice"}, {"assisted": True}, {"repeat": True}, {"held": True}]
)
def test_an_unfair_win_is_played_and_won_but_sets_no_record(zoe, mark):
    make_finished(zoe, steps=3)
    before = statistics_of(zoe), trends_of(zoe)
    Game.objects.filter(id=make_finished(zoe).id).update(**mark)
    assert (statistics_of(zoe), trends_of(zoe)) == (before[0]._replace(played=2, won=1), before[1])


@pytest.mark.parametrize("path", ["/history/", "/players/Zoë/"])
def test_a_hint_does_not_make_a_best_score_vanish(client, zoe, path):
    poor, win = make_finished(zoe, steps=3), make_finished(zoe)
    assert "in all games" not in client.get(path).text
    Game.objects.filter(id=win.id).update(assisted=True)

    usual = client.get(path)
    assert usual.context["statistics"].best_score == poor.score
    assert "48 in all games" in usual.text
    everything = client.get(path, {"games": "all"}).context
    figures = everything["statistics"]
    assert (figures.best_score, figures.win_percentage) == (48, 50)
    assert (figures.fewest_moves, figures.fastest_ms) == (win.moves, win.elapsed_ms)
    assert [score for _, score in everything["trends"].score] == [poor.score, 48]


def test_a_win_that_began_part_way_is_not_the_fastest(client, zoe):
    Game.objects.filter(id=make_finished(zoe, mode=Mode.PRACTICE).id).update(from_version=80)
    assert "None" not in client.get("/history/", {"games": "all"}).text
    whole = make_finished(zoe, ms_each=5000)
    assert statistics_of(zoe, of_all=True).fastest_ms == whole.elapsed_ms


def test_untouched_and_unfinished_games_are_left_out(client, zoe):
    make_finished(zoe, steps=0)
    make_game(zoe)
    page = client.get("/history/")
    assert page.context["statistics"].played == 0
    assert "None" not in page.text


def test_the_page_shows_the_daily_streak(client, zoe):
    for days_ago in (1, 2, 5, 6, 7):
        at = timezone.now().replace(hour=12) - timedelta(days=days_ago)
        deal = Deal.objects.create(seed="2", day=at.date(), opens_at=opening_of(at.date()))
        make_finished(zoe, steps=1, mode=Mode.DAILY, deal=deal, ended_at=at)
    assert "2 <small>best 3</small>" in client.get("/history/").text


def test_the_charts_give_the_latest_games_in_words_too(client, zoe, monkeypatch):
    monkeypatch.setattr("games.selectors.statistics.CHARTED_GAMES", 3)
    for steps in (1, 2, 4, 8):
        make_finished(zoe, steps=steps)
    page = client.get("/history/").text
    assert 'aria-label="Moves, oldest first: 2, 4, 8"' in page
    assert 'aria-label="Time, oldest first: 0:03, 0:05, 0:09"' in page
    assert "The charts show the latest 3." in page


def test_each_variant_has_its_own_and_the_list_has_all(client, zoe):
    def shown(**query):
        page = client.get("/history/", query).context
        listed = [row["variant"] for row in client.get("/api/history", query).json()["rows"]]
        return page["variant"], page["statistics"].best_score, listed

    make_finished(zoe, seed="1", steps=0, variant="montana")
    make_finished(zoe, seed="1", variant="mini")
    assert shown() == ("mini", 24, ["mini", "montana"])
    make_finished(zoe, seed="13")
    assert shown() == ("addiction", 16, ["addiction", "mini", "montana"])
    assert shown(variant="Mini") == ("mini", 24, ["mini"])
    assert shown(variant="montana") == ("montana", None, ["montana"])
    assert "24 <small>of 24" in client.get("/players/Zoë/", {"variant": "mini"}).text
