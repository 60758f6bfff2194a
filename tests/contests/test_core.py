"""Entering, who sees what, and closing: all that a challenge and a cup share."""

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.engine.matchpoints import matchpoints, ranks
from games.models.games import Game
from games.models.modes import Mode
from games.protocol.states import state_of
from games.refusal import Refusal
from games.selectors.audit import faults_of
from games.selectors.contests import counting, due_contests, sees_results
from games.services import accounts, erasure, moderation
from games.services.contests import closing
from games.services.contests.batches import Batch
from games.services.contests.entering import enter
from games.services.guests import create_guest
from tests.contests.helpers import make_contest, run_out, take_try
from tests.factories import make_account


@given(st.lists(st.integers(0, 5), min_size=2))
def test_matchpoints_and_ranks_are_those_of_a_plain_count(field):
    keys = dict(enumerate(field))
    for entrant, key in keys.items():
        others = [other for each, other in keys.items() if each != entrant]
        points = sum(1 if other > key else 0.5 if other == key else 0 for other in others)
        assert matchpoints(keys)[entrant] == pytest.approx(100 * points / len(others))
        assert ranks(keys)[entrant] == 1 + sum(other < key for other in others)


def test_a_player_has_one_try_a_deal_with_no_hint_or_pause_until_the_close(zoe):
    contest = make_contest("2", "7")
    game, is_new = enter(player=zoe, contest=contest, number=2)
    assert (is_new, game.deal.seed, game.title) == (True, "7", "Cup deal 2")
    assert enter(player=zoe, contest=contest, number=2) == (game, False)
    state = state_of(game, zoe.pk, timezone.now())
    assert (state.seed, state.hints_allowed, state.can_pause) == (None, False, False)

    run_out(contest)
    assert enter(player=zoe, contest=contest, number=2) == (game, False)
    with pytest.raises(Refusal, match="This cup has closed"):
        enter(player=zoe, contest=contest, number=1)


def test_others_learn_nothing_of_a_try_from_its_game_or_a_profile_until_the_close(client, zoe):
    contest, rival = make_contest(), make_account("Rival")
    game = take_try(rival, contest, 9)
    own, _ = enter(player=zoe, contest=contest)
    assert not sees_results(own, own.deal, timezone.now())
    assert sees_results(game, game.deal, timezone.now())

    def seen():
        state = client.get(f"/api/games/{game.id}").json()
        profile = client.get("/players/Rival/").context
        return state["moves"], len(profile["rows"]), profile["statistics"].played

    assert seen() == (0, 0, 0)
    run_out(contest)
    assert seen() == (9, 1, 1)


def test_repeats_holds_bans_and_deletions_leave_the_count(db):
    contest = make_contest()
    kept, held, banned, deleted = players = [
        make_account(name) for name in ("Aa", "Bb", "Cc", "Dd")
    ]
    games = [take_try(player, contest, 3) for player in players]
    guest = take_try(create_guest(), contest, 9).player
    counted = counting(contest.deals.get().games.tries())
    assert counted.count() == 5

    accounts.sign_in(user=kept.user, guest_id=guest.pk)
    moderation.set_held(game=games[players.index(held)], held=True)
    moderation.set_banned(player=banned, banned=True)
    erasure.delete_account(user=deleted.user)
    assert list(counted) == [games[players.index(kept)]]
    assert kept.games.get(repeat=True).unranked(timezone.now()) == "repeat"


def test_a_deal_outlives_its_only_entrant(zoe):
    contest = make_contest()
    take_try(zoe, contest, 1)
    erasure.delete_account(user=zoe.user)
    assert contest.deals.count() == 1


def test_a_close_times_games_out_and_stores_each_batch_once_whoever_does_it(db, monkeypatch):
    stored = []

    def count_to_four(contest, bookmark):
        assert not Game.objects.in_hand().exists()
        for number in range(bookmark + 1, 5):
            yield Batch(number, lambda number=number: stored.append(number))

    monkeypatch.setitem(closing.STEPS, Mode.CUP, (count_to_four,))
    contest = make_contest()
    game, _ = enter(player=create_guest(), contest=contest)
    closing.close(contest)
    assert not due_contests(timezone.now())
    assert Game.objects.in_hand().exists()

    run_out(contest)
    assert list(due_contests(timezone.now())) == [contest]
    overtaken = closing.closing(contest.code)
    while not stored:
        next(overtaken)
    next(closing.closing(contest.code))
    assert (list(overtaken), stored) == ([], [1, 2])
    for _ in range(2):
        closing.close(contest)

    game.refresh_from_db()
    contest.refresh_from_db()
    assert stored == [1, 2, 3, 4]
    assert (game.status, game.ended_at, faults_of(game)) == ("timed_out", contest.closes_at, [])
    assert contest.closed_at
