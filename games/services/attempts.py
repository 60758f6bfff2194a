"""An attempt to act, and the plain way to judge it: lock the game, read it, store the result."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models.games import Game
from games.refusal import Refusal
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


@transaction.atomic
def commit(attempts: list[Attempt]) -> list[Verdict]:
    """Judge and store attempts on different games, against nothing but what the database holds."""
    locked = Game.objects.locked().filter(id__in=[attempt.game_id for attempt in attempts])
    games = {game.id: game for game in locked}
    sessions = players_by_session([a.actor for a in attempts if isinstance(a.actor, str)])
    now = timezone.now()
    verdicts = []
    for game_id, version, intent, actor, _ in attempts:
        game = games.get(game_id)
        try:
            if game is None:
                raise Refusal("not_yours", "This game has been deleted.")
            referee.admit(
                game, sessions.get(actor) if isinstance(actor, str) else actor, version, now
            )
            log.store(game, referee.apply(game, intent, now))
            verdicts.append(Verdict(game))
        except Refusal as refusal:
            verdicts.append(Verdict(game, refusal))
    return verdicts
