"""Which process drives which bot."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.models.games import Game
from games.models.presence import Process
from games.selectors.bots import bots_of
from tests.factories import play
from tests.rivals.races import racing_bots

PROCESSES = [UUID(int=n) for n in range(3)]


def test_each_bot_has_one_driver_and_a_death_moves_only_its_own(db):
    games = [game.id for _ in range(8) for game in racing_bots(*["novice"] * 8)]
    now = timezone.now()
    Process.objects.bulk_create(Process(id, now + timedelta(hours=1)) for id in PROCESSES)
    before = [set(bots_of(process)) for process in PROCESSES]
    assert all(before)
    assert sorted(game for share in before for game in share) == sorted(games)

    Process.objects.filter(id=PROCESSES[2]).update(seen_at=now - timedelta(seconds=6))
    after = [set(bots_of(process)) for process in PROCESSES[:2]]
    assert sorted([*after[0], *after[1]]) == sorted(games)
    assert before[0] <= after[0]
    assert before[1] <= after[1]


def test_only_bots_that_can_still_move_are_driven(db):
    racing, person, finished, overdue = racing_bots("regular", "", "expert", "expert")
    play(finished, ["give_up"])
    Game.objects.filter(id=overdue.id).update(deadline=timezone.now())
    assert not person.is_finished
    assert bots_of(PROCESSES[0]) == {racing.id: "regular"}


def test_looking_for_bots_is_one_read_when_none_races(db, django_assert_num_queries):
    racing_bots("", "")
    with django_assert_num_queries(1):
        assert bots_of(PROCESSES[0]) == {}
