"""Taking in a game that was played with no server: judged step by step, and stored once."""

from base64 import b32encode
from collections.abc import Iterator
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.limits import STEPS_OFFLINE
from games.models.deals import Deal
from games.models.games import MILLISECOND, Action, ActionType, Game
from games.models.modes import Mode
from games.models.players import Player
from games.protocol.offline import OfflineGame
from games.protocol.steps import read_seed, read_steps
from games.refusal import Refusal
from games.services import referee
from games.services.dealing import new_game
from games.services.referee import Intent


def judge(played: OfflineGame) -> tuple[Game, list[Action]]:
    """The game and its log, with no player and not yet saved. Or a refusal that names the step."""
    length_ms = max(played.times, default=0)
    started_at = timezone.now() - (played.ended_ms_ago + length_ms) * MILLISECOND
    deal = Deal(seed=read_seed(played.seed), opens_at=started_at)
    game = new_game(
        player=Player(),
        deal=deal,
        mode=Mode.PRACTICE,
        started_at=started_at,
        variant=played.variant,
    )
    game.from_version = played.from_version or None
    log = []
    for (name, intent), at_ms in zip(_intents_of(played), played.times, strict=True):
        try:
            if game.is_finished:
                raise Refusal("finished", "The game is over by then.")
            entry = referee.apply(game, intent, started_at + at_ms * MILLISECOND)
        except Refusal as refusal:
            why = f"Step {game.version + 1}, “{name}”, cannot be played. {refusal.message}"
            raise Refusal("malformed", why) from None
        log.append(Action(**entry._asdict()))
    if not game.is_finished:
        raise Refusal("malformed", "That game has not ended.")
    return game, log


def store(*, player: Player, key: str, game: Game, log: list[Action]) -> tuple[Game, bool]:
    """The player's game of this key, and whether it is new."""
    game.player, game.id = player, _id_from(key)
    # A new guest whose answer was lost never got its cookie, and comes back as another.
    if Game.objects.filter(id=game.id).exclude(player=player).exists():
        game.id = _id_from(f"{key} {player.pk}")
    for action in log:
        action.game_id = game.id
    try:
        with transaction.atomic():
            game.deal.save()
            game.save(force_insert=True)
            Action.objects.bulk_create(log)
    except IntegrityError:
        if stored := player.games.whole().filter(id=game.id).first():
            return stored, False
        raise Refusal("stale", "Something changed meanwhile. Send the game again.") from None
    return game, True


def _id_from(key: str) -> str:
    """The table's own key then settles two tabs, two processes and a resend alike."""
    return b32encode(sha256(key.encode()).digest()).decode()[:12]


def _intents_of(played: OfflineGame) -> Iterator[tuple[str, Intent]]:
    for step in read_steps(played.steps, limit=STEPS_OFFLINE):
        yield str(step), Intent.of(step)
    if played.gave_up_at_ms is not None:
        yield "give up", Intent(ActionType.GIVE_UP)
