import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models.deals import Deal
from games.models.games import Action, Game
from games.selectors import audit
from games.services import dealing
from tests.factories import an_hour_ago, make_finished, make_game, play
from tests.vectors import GAMES, steps_of

pytestmark = pytest.mark.django_db

STEPS = steps_of("2")
SECRET = "0123456789abcdef" * 2


@pytest.fixture
def game():
    actions = [*STEPS[:4], "pause", "resume", "hint", "undo", *STEPS[3:8]]
    return play(make_game(started_at=an_hour_ago()), actions)


def failing_report():
    report = StringIO()
    with pytest.raises(CommandError, match="Differing: 1") as failure:
        call_command("audit", stdout=report)
    assert failure.value.returncode == 1
    return report.getvalue()


def test_games_of_every_kind_pass(game, capsys, monkeypatch):
    monkeypatch.setattr(audit, "_GAMES_AT_ONCE", 2)
    won, *_ = [make_finished(seed=seed) for seed in GAMES]
    dealing.start_retry(player=won.player, original=won, from_version=9)
    for actions in ([], ["pause"], ["pause", "give_up"], ["reshuffle", "time_out"]):
        play(make_game(), actions)

    call_command("audit")

    assert f"Games replayed: {len(GAMES) + 6}. None differs" in capsys.readouterr().out


def test_a_terminal_shows_a_progress_bar(game, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    call_command("audit")
    assert "| 1/1 " in capsys.readouterr().err


@pytest.mark.parametrize(
    "change",
    [
        {"version": 12},
        {"version": 14},
        {"board": "nonsense"},
        {"trail": b""},
        {"score": 48},
        {"moves": 1},
        {"reshuffles_left": 2},
        {"elapsed_ms": 1},
        {"paused": True},
        {"was_paused": False},
        {"assisted": False},
        {"status": "won", "ended_at": an_hour_ago()},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_changed_field_is_reported_by_name(game, change):
    sound = make_finished()
    Game.objects.filter(id=game.id).update(**change)

    report = failing_report()

    assert report.startswith(f"Game {game.id}: {next(iter(change))} is ")
    assert sound.id not in report


@pytest.mark.parametrize(
    ("number", "change", "complaint"),
    [
        (2, {"number": 99}, "action 2 is missing"),
        (2, {"card": "ZZ"}, "action 2 cannot be read"),
        (2, {"to": None}, "action 2 cannot be read"),
        (2, {"type": "cheat"}, "action 2 cannot be read"),
        (2, {"to": 99}, "action 2 is against the rules"),
        (1, {"type": "undo"}, "action 1 is against the rules"),
        (2, {"at_ms": 0}, "action 2 is earlier than the one before"),
        (2, {"type": "give_up"}, "action 3 comes after the end"),
        (6, {"type": "undo"}, "action 6 does not fit a pause"),
        (13, {"at_ms": 99_000}, "elapsed_ms is 12000, but its log gives 99000"),
    ],
)
def test_a_changed_log_is_reported(game, number, change, complaint):
    game.actions.filter(number=number).update(**change)
    assert complaint in failing_report()


def test_a_log_that_is_too_short_or_too_long_is_reported(game):
    Action.objects.create(game=game, number=14, type="undo", at_ms=14_000)
    assert "version is 13, but its log gives 14" in failing_report()
    game.actions.filter(number__gte=13).delete()
    assert "version is 13, but its log gives 12" in failing_report()


def test_a_changed_seed_is_reported_without_showing_it_or_the_board():
    game = make_game()
    Deal.objects.update(seed=SECRET)
    report = failing_report()
    assert "board is not what its log gives" in report
    assert SECRET not in report
    assert game.board[:8] not in report


def test_a_game_that_goes_on_or_is_deleted_during_the_audit_is_no_fault(game):
    (as_read,) = audit.every_game()
    play(game, STEPS[8:10])
    assert audit.faults_of(as_read) == []

    as_read.moves += 1
    assert audit.faults_of(as_read) == ["moves is 11, but its log gives 10"]

    Game.objects.all().delete()
    assert audit.faults_of(as_read) == []
