import asyncio

import pytest
from django.db import connections

from games.models.games import Action, Game
from games.models.players import Session
from games.services import writer as writing
from games.services.referee import Intent
from games.services.writer import Attempt, Writer
from games.sessions import PLAYER_KEY, SessionStore
from tests.factories import make_game

pytestmark = pytest.mark.usefixtures("shared_db")


def reshuffle(game, version=0, actor=None):
    return Attempt(game.id, version, Intent("reshuffle"), actor or game.player_id)


def together(*attempts):
    """The reason for which each attempt was refused, or None, when all arrive at once."""

    async def run():
        writer = Writer()
        verdicts = await asyncio.gather(*map(writer.act, attempts))
        await writer._thread.run(connections.close_all)
        return [refusal and refusal.reason for _, refusal in verdicts]

    return asyncio.run(run())


def versions(*games):
    return [Game.objects.get(id=game.id).version for game in games]


def test_actions_that_arrive_together_share_a_commit(monkeypatch):
    batches, commit = [], writing.commit
    monkeypatch.setattr(writing, "commit", lambda batch: batches.append(batch) or commit(batch))
    games = [make_game() for _ in range(20)]
    assert together(*map(reshuffle, games)) == [None] * 20
    assert (len(batches), versions(*games)) == (1, [1] * 20)


def test_actions_on_one_game_are_judged_in_order():
    game = make_game()
    assert together(reshuffle(game), reshuffle(game), reshuffle(game, 1)) == [None, "stale", None]


def test_a_fault_in_one_game_fails_no_other():
    sound, broken, also_sound = games = [make_game() for _ in range(3)]
    Action.objects.create(game=broken, number=1, type="undo", at_ms=0)
    assert together(*map(reshuffle, games)) == [None, "unavailable", None]
    assert versions(sound, broken, also_sound) == [1, 0, 1]


def test_only_a_live_session_of_the_games_player_may_act():
    game, other = make_game(), make_game()
    session = SessionStore()
    session[PLAYER_KEY] = game.player_id
    session.create()
    key = session.session_key

    assert together(reshuffle(game, 0, key), reshuffle(other, 0, key)) == [None, "not_yours"]
    Session.objects.filter(pk=key).delete()
    assert together(reshuffle(game, 1, key)) == ["not_yours"]
