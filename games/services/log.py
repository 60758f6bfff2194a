"""Storing an action, and with it the state that it led to."""

from datetime import datetime

from games.feeds import Feeds
from games.live.hub import announce
from games.models.games import Action, Game, Mode
from games.services import leaderboards, referee


def record(game: Game, intent: referee.Intent, now: datetime) -> None:
    """Act on a player's behalf, within a transaction that holds the game's lock."""
    store(game, referee.apply(game, intent, now))
    announce(Feeds.GAME, game.id)


def store(game: Game, entry: referee.Entry) -> None:
    Action.objects.create(**entry._asdict())
    game.save(force_update=True)
    if not game.is_finished:
        return
    if game.mode == Mode.CLASSIC:
        game.deal.opens_at = game.ended_at
        game.deal.save(update_fields=["opens_at"])
    leaderboards.record(game)
