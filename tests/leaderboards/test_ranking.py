from datetime import timedelta

import pytest
from django.core.management import call_command

from games.models.games import Mode
from games.models.leaderboards import Best, By, Leaderboard, Period
from games.selectors.leaderboards import tally_of
from games.selectors.summary import summary_of
from games.services import accounts, leaderboards, moderation
from games.services.guests import create_guest
from tests.factories import make_account, make_finished, make_game, play
from tests.leaderboards.results import NOON, make_result, names

pytestmark = pytest.mark.django_db
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def test_a_row_and_the_askers_own(client):
    ann = make_account("Ann")
    game = make_finished(ann)
    row = {"rank": 1, "player": "Ann", "game": game.id, "score": 48, "moves": 88}
    row["elapsed_ms"] = 88_000
    assert client.get("/api/leaderboard").json() == {"rows": [row], "you": None}
    client.force_login(ann.user)
    assert client.get("/api/leaderboard").json() == {"rows": [row], "you": row}


def test_score_comes_first_then_moves_or_time_then_the_earlier(client):
    make_result(make_account("Low"), score=47, moves=1, ms=1)
    make_result(make_account("Later"), moves=90, ms=5000, at=NOON + HOUR)
    make_result(make_account("Earlier"), moves=90, ms=5000, at=NOON)
    make_result(make_account("Quick"), moves=10_000, ms=4999)
    make_result(make_account("Slow"), moves=89, ms=100 * 365 * 86_400_000)
    assert names(client) == ["Slow", "Earlier", "Later", "Quick", "Low"]
    assert names(client, by="time") == ["Quick", "Earlier", "Later", "Slow", "Low"]


def test_five_wins_make_one_row_with_the_best_game_for_each_view(client):
    ann = make_account("Ann")
    fewest = make_finished(ann, seed="7", ms_each=2000)
    fastest = make_finished(ann, seed="2", ms_each=300)
    for ms_each in (500, 900, 700):
        make_finished(ann, seed="2", ms_each=ms_each)
    for by, best in (("moves", fewest), ("time", fastest)):
        rows = client.get("/api/leaderboard", {"by": by}).json()["rows"]
        assert [row["game"] for row in rows] == [best.id]


def test_games_count_however_they_ended(client):
    make_finished(make_account("Stuck"), seed="11")
    make_finished(make_account("Gave up"), steps=1)
    make_finished(make_account("Untouched"), steps=0)
    assert names(client) == ["Stuck", "Gave up"]


def test_periods_are_those_of_the_calendar(client, time_machine):
    midnight, instant = NOON - 12 * HOUR, timedelta(microseconds=1)
    make_result(make_account("Sunday"), at=midnight - 2 * DAY - instant)
    make_result(make_account("Monday"), at=midnight - 2 * DAY)
    make_result(make_account("April"), at=midnight - instant)
    make_result(make_account("May"), at=midnight)
    time_machine.move_to(NOON)
    assert names(client, period="all") == ["Sunday", "Monday", "April", "May"]
    assert names(client, period="week") == ["Monday", "April", "May"]
    assert names(client, period="month") == names(client, period="day") == ["May"]
    time_machine.move_to(NOON + DAY)
    assert (names(client, period="month"), names(client, period="day")) == (["May"], [])


def test_a_new_day_takes_a_worse_game(client, time_machine):
    ann = make_account("Ann")
    make_result(ann, score=48, at=NOON)
    make_result(ann, score=5, at=NOON + DAY)
    time_machine.move_to(NOON + DAY)
    for period, score in (("day", 5), ("week", 48)):
        assert (
            client.get("/api/leaderboard", {"period": period}).json()["rows"][0]["score"] == score
        )


@pytest.mark.parametrize("first", [["hint"], ["pause", "resume"]])
def test_a_hint_or_a_pause_ends_the_ranking(client, first):
    game = play(make_game(make_account("Ann")), [*first, "reshuffle", "give_up"])
    assert (names(client), summary_of(game).rank) == ([], None)


def test_doing_better_on_a_known_deal_sets_no_record(client):
    ann = make_account("Ann")
    first = make_finished(ann, steps=10)
    again = make_finished(ann, mode=Mode.PRACTICE, deal=first.deal)
    assert [row["game"] for row in client.get("/api/leaderboard").json()["rows"]] == [first.id]
    assert (again.status, summary_of(again).rank) == ("won", None)


def test_a_win_at_20_ms_a_move_is_held_until_it_is_released(client):
    game = make_finished(make_account("Ann"), ms_each=20)
    assert client.get(f"/api/games/{game.id}").json()["unranked"] == "held"
    assert names(client) == []
    moderation.set_held(game=game, held=False)
    assert names(client) == ["Ann"]


def test_a_guests_games_count_once_they_are_an_accounts(client):
    guest, ann = create_guest(), make_account("Ann")
    make_finished(guest)
    assert names(client) == []
    accounts.sign_in(user=ann.user, guest_id=guest.pk)
    assert names(client) == ["Ann"]


def test_a_game_that_ends_after_its_player_was_banned_stays_off(client):
    game = make_game(make_account("Ann"))
    moderation.set_banned(player=game.player, banned=True)
    assert not game.player.is_banned  # As a writer who read the game just before has it.
    play(game, ["reshuffle", "give_up"])
    assert names(client) == []


def test_a_summary_ranks_this_result_among_other_players():
    ann = make_account("Ann")
    make_result(make_account("Bob"), score=40)
    make_result(make_account("Cat"), score=20)
    games = [make_result(ann, score=score) for score in (45, 30, 10)]
    assert [summary_of(game).rank for game in games] == [1, 2, 3]


def test_the_command_rebuilds_what_was_lost_and_drops_what_is_wrong(client, capsys):
    games = [make_result(make_account(f"P{n}"), moves=n + 1) for n in range(52)]
    before = names(client) + names(client, page=2)
    Best.objects.exclude(game=games[0]).delete()
    games[0].held = True
    games[0].save()
    call_command("rebuild_leaderboards")
    assert names(client) + names(client, page=2) == before[1:]
    assert "408 rows" in capsys.readouterr().out


def test_the_stamp_changes_with_the_leaderboard_and_only_then():
    board = Leaderboard.classic(Period.ALL, By.MOVES, NOON.date())
    ann = make_account("Ann")
    changes = [
        lambda: make_result(ann, score=20),
        lambda: make_result(ann, score=30),
        lambda: moderation.set_held(game=ann.games.get(score=30), held=True),
        lambda: moderation.set_banned(player=ann, banned=True),
    ]
    for change in changes:
        before = tally_of(board).stamp
        change()
        assert (after := tally_of(board).stamp) != before
        make_result(ann, score=10)
        assert tally_of(board).stamp == after


@pytest.mark.parametrize(("mode", "statements"), [(Mode.CLASSIC, 2), (Mode.PRACTICE, 0)])
def test_the_end_of_a_game_costs_few_statements(django_assert_num_queries, mode, statements):
    game = make_finished(make_account("Ann"), steps=3, mode=mode)
    with django_assert_num_queries(statements):
        leaderboards.record(game)
