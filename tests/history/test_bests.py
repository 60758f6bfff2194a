"""What the end of a game announces must be true of every game in the player's history."""

import pytest

from games.models.games import Game, Mode
from games.selectors.summary import summary_of
from tests.factories import make_finished

pytestmark = pytest.mark.django_db


def scored(player, *scores):
    games = [make_finished(player, steps=1) for _ in scores]
    for game, score in zip(games, scores, strict=True):
        game.score = score
        game.save()
    return games


def bests(game):
    summary = summary_of(game)
    return summary.bests, summary.counted_bests


@pytest.mark.parametrize(
    ("scores", "which", "expected"),
    [
        ([9], 0, ([], 1)),
        ([5, 7, 9], 2, (["score"], 3)),
        ([30, 5, 7, 9], 3, ([], 3)),
        ([5, 9, 7, 9], 3, ([], 2)),
        ([5, 9, 7], 1, (["score"], 3)),
        ([5, 9, 12], 1, ([], 0)),
        ([5, 9, 9], 1, ([], 0)),
    ],
)
def test_a_score_is_the_best_only_back_to_its_equal_and_until_the_next(
    zoe, scores, which, expected
):
    summary = summary_of(scored(zoe, *scores)[which])
    assert (summary.bests, summary.best_in) == expected


def test_games_that_do_not_count_are_games_too(zoe):
    _, hinted, latest = scored(zoe, 5, 30, 9)
    Game.objects.filter(id=hinted.id).update(assisted=True)
    assert (bests(hinted), bests(latest)) == ((["score"], []), ([], ["score"]))
    assert summary_of(latest).best_in == 1


def test_another_variant_and_a_game_without_a_move_are_not(zoe):
    make_finished(zoe, seed="1", variant="mini")
    scored(zoe, 0)
    untouched = summary_of(make_finished(zoe, steps=0))
    assert (untouched.bests, untouched.best_in) == ([], 0)
    assert summary_of(scored(zoe, 9)[0]).best_in == 2


def test_a_win_is_the_first_the_shortest_or_the_fastest(zoe):
    practice = make_finished(zoe, seed="1", mode=Mode.PRACTICE)
    assert bests(practice) == (["first_win"], [])
    assert bests(make_finished(zoe, seed="2")) == (["moves", "time"], ["first_win"])
    assert bests(make_finished(zoe, seed="2")) == ([], [])
    assert bests(make_finished(zoe, seed="2", ms_each=500)) == (["time"], ["time"])
    assert bests(make_finished(zoe, seed="7")) == (["moves"], ["moves"])
    assert bests(practice) == (["first_win"], [])


def test_a_win_that_began_part_way_sets_no_time(zoe):
    make_finished(zoe)
    late_start = make_finished(zoe, mode=Mode.PRACTICE, ms_each=300)
    late_start.from_version = 80
    late_start.save()
    assert bests(late_start) == ([], [])
    assert bests(make_finished(zoe, ms_each=500)) == (["time"], ["time"])
