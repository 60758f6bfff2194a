import asyncio

import pytest
from django.db import OperationalError, connections
from django.utils import timezone

from games.models.games import Action, Game
from games.models.players import Player, Session
from games.services import attempts, shortcut
from games.services.attempts import Attempt
from games.services.referee import Intent
from games.services.writer import Writer
from games.sessions import PLAYER_KEY, SessionStore
from tests.factories import make_game, play
from tests.vectors import steps_of

pytestmark = pytest.mark.usefixtures("shared_db")


@pytest.fixture(params=["with a copy", "without"])
def reshuffle(request):
    """Makes attempts. The shortcut and the plain way must come to the same verdicts."""

    def attempt(game, version=0, actor=None):
        known = game if request.param == "with a copy" else None
        return Attempt(game.id, version, Intent("reshuffle"), actor or game.player_id, known)

    return attempt


def session_of(game):
    session = SessionStore()
    session[PLAYER_KEY] = game.player_id
    session.create()
    return session.session_key


def verdicts_of(*attempts):
    async def run():
        writer = Writer()
        verdicts = await asyncio.gather(*map(writer.act, attempts))
        await writer._thread.run(connections.close_all)
        return verdicts

    return asyncio.run(run())


def together(*attempts):
    """The reason for which each attempt was refused, or None, when all arrive at once."""
    return [refusal and refusal.reason for _, refusal in verdicts_of(*attempts)]


def versions(*games):
    return [Game.objects.get(id=game.id).version for game in games]


def test_actions_that_arrive_together_share_a_commit(reshuffle, monkeypatch):
    commits = []
    for way in (attempts, shortcut):
        monkeypatch.setattr(way, "commit", lambda b, real=way.commit: commits.append(b) or real(b))
    games = [make_game() for _ in range(20)]
    assert together(*(reshuffle(game, 0, session_of(game)) for game in games)) == [None] * 20
    assert (len(commits), versions(*games)) == (1, [1] * 20)


def test_what_is_answered_is_what_is_stored(reshuffle):
    game = play(make_game(), steps_of("2")[:3])
    [(answered, _)] = verdicts_of(reshuffle(game, 3))
    assert Game.objects.values().get(id=game.id) == {
        field.attname: getattr(answered, field.attname) for field in Game._meta.fields
    }
    assert (game.version, game.actions.last().type) == (3, "reshuffle")


def test_actions_on_one_game_are_judged_in_order(reshuffle):
    game = make_game()
    assert together(reshuffle(game), reshuffle(game), reshuffle(game, 1)) == [None, "stale", None]


def test_a_refusal_or_a_fault_in_one_game_fails_no_other(reshuffle):
    _, broken, moved_on, _ = games = [make_game() for _ in range(4)]
    Action.objects.create(game=broken, number=1, type="undo", at_ms=0)
    play(Game.objects.get(id=moved_on.id), ["pause"])
    assert together(*map(reshuffle, games)) == [None, "unavailable", "stale", None]
    assert versions(*games) == [1, 0, 1, 1]


def test_only_a_live_session_of_the_games_player_may_act(reshuffle):
    games = live, ended, expired, foreign = [make_game() for _ in range(4)]
    keys = {game: session_of(game) for game in games}
    keys[foreign] = keys[live]
    Session.objects.filter(pk=keys[ended]).delete()
    Session.objects.filter(pk=keys[expired]).update(expire_date=timezone.now())
    reasons = [together(reshuffle(game, 0, keys[game]))[0] for game in games]
    assert reasons == [None, "not_yours", "not_yours", "not_yours"]


def test_a_game_that_has_changed_hands_is_not_the_old_players(reshuffle):
    game = make_game()
    Game.objects.filter(id=game.id).update(player=make_game().player)
    assert together(reshuffle(game)) == ["not_yours"]


def test_the_move_after_going_private_is_private(reshuffle):
    game = make_game()
    Player.objects.filter(pk=game.player_id).update(is_private=True)
    assert verdicts_of(reshuffle(game))[0].game.player.is_private


def test_a_win_that_is_not_stored_opens_no_deal(monkeypatch):
    def fail(_):
        raise OperationalError("disk full")

    monkeypatch.setattr(attempts, "commit", fail)
    *earlier, last = steps_of("2")
    game = play(make_game(), earlier)
    winning = Attempt(game.id, game.version, Intent("move", *last), game.player_id, game)
    assert together(winning) == ["unavailable"]
    assert (game.status, game.deal.opens_at) == ("playing", None)
