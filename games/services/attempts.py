"""An attempt to act, and the plain way to judge it: lock the game, read it, store the result."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models.games import Game
from games.refusal import Refusal, game_deleted
from games.selectors.sessions import players_by_session
from games.services import log, referee


class Attempt(NamedTuple):
    game_id: str
    version: int | None
    intent: referee.Intent
    #: The key of the session that acts, or the id of a player who has none, such as a bot.
    actor: str | int
    #: The game as the caller last heard of it. It is never trusted, but can spare a read.
    known: Game | None = None


class Verdict(NamedTuple):
    #: The game as it is stored now, unless it was not read.
    game: Game | None
    refusal: Refusal | None = None


def players_of(attempts: list[Attempt]) -> list[int | None]:
    """Who each attempt acts for. None if its session has ended."""
    actors = [attempt.actor for attempt in attempts]
    sessions = players_by_session([actor for actor in actors if isinstance(actor, str)])
    return [sessions.get(actor) if isinstance(actor, str) else actor for actor in actors]


@transaction.atomic
def commit(attempts: list[Attempt]) -> list[Verdict]:
    """Judge and store attempts on different games, against nothing but what the database holds."""
    locked = Game.objects.locked().filter(id__in=[attempt.game_id for attempt in attempts])
    games = {game.id: game for game in locked}
    players, now = players_of(attempts), timezone.now()
    verdicts = []
    for attempt, player_id in zip(attempts, players, strict=True):
        game = games.get(attempt.game_id)
        try:
            if game is None:
                raise game_deleted()
            referee.admit(game, player_id, attempt.version, now)
            log.store(game, referee.apply(game, attempt.intent, now))
            verdicts.append(Verdict(game))
        except Refusal as refusal:
            verdicts.append(Verdict(game, refusal))
    return verdicts
