"""Starting games."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Final

from django.db import connection, transaction
from django.utils import timezone

from games.engine.play import Outcome
from games.models.deals import Deal
from games.models.games import MILLISECOND, Action, ActionType, Game
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.steps import positions_along, read_seed, read_steps
from games.refusal import Refusal, not_your_game
from games.selectors.games import access_to
from games.selectors.logs import Logged, log_of
from games.services import ghosts, log, referee
from games.services.referee import Intent

# With a long log, `bulk_create` would hold SQLite's one write lock for half a second.
_COPY_STEPS: Final = f"""
    INSERT INTO {Action._meta.db_table} (game_id, number, type, card, "to", at_ms)
    SELECT %s, ROW_NUMBER() OVER (ORDER BY number), type, card, "to", at_ms
    FROM {Action._meta.db_table}
    WHERE game_id = %s AND number <= %s AND type IN ('move', 'undo', 'reshuffle')
"""
#: The two deal alike, so the log of a game of the first is also one of the second.
_KEEP_GOING: Final = (Variant.ADDICTION, Variant.RELAXED)


def new_game(
    *,
    player: Player,
    deal: Deal,
    mode: Mode,
    started_at: datetime,
    variant: str = Variant.ADDICTION,
) -> Game:
    """A game as it is dealt, not yet saved."""
    game = Game(player=player, deal=deal, mode=mode, started_at=started_at, variant=variant)
    game.play = game.as_dealt()
    return game


def start_game(*, player: Player, deal: Deal, mode: Mode, variant: str = Variant.ADDICTION) -> Game:
    game = new_game(player=player, deal=deal, mode=mode, started_at=timezone.now(), variant=variant)
    game.save(force_insert=True)
    return game


@transaction.atomic
def start_classic(
    *, player: Player, replaces: Mapping[str, int] | None = None, variant: str = Variant.ADDICTION
) -> Game:
    """Deal a fresh secret seed. That gives up the classic games in hand.

    `replaces` narrows that to those that the player agreed to: ids, with the versions seen.
    """
    # The lock keeps two deals at once from leaving two games in hand.
    Player.objects.locked().filter(pk=player.pk).first()
    in_hand = list(player.games.locked().ending_on_deal())
    ending = [game for game in in_hand if replaces is None or replaces.get(game.id) == game.version]
    if in_hand and not ending:
        raise Refusal("stale", "You have a game in hand that is not as `replaces` names it.")
    for game in ending:
        _give_up(game)
    return start_game(player=player, deal=Deal.objects.create(), mode=Mode.CLASSIC, variant=variant)


def start_typed(
    *, player: Player, typed_seed: str, variant: str = Variant.ADDICTION, steps: Sequence[str] = ()
) -> Game:
    """Practise a seed, with `steps` already played before its clock starts."""
    now, line = timezone.now(), read_steps(steps)
    deal = Deal(seed=read_seed(typed_seed), opens_at=now)
    game = new_game(player=player, deal=deal, mode=Mode.PRACTICE, started_at=now, variant=variant)
    for position in positions_along(deal.seed, line, game.rules):
        if position.outcome != Outcome.PLAYING:
            raise Refusal("finished", "Those steps end the game. Choose an earlier position.")
    game.play, game.version, game.from_version = position, len(line), len(line) or None
    with transaction.atomic():
        deal.save()
        game.save(force_insert=True)
        Action.objects.bulk_create(
            Action(game=game, number=number, at_ms=0, type=kind, card=card, to=to)
            for number, (kind, card, to, _) in enumerate(map(Intent.of, line), start=1)
        )
    return game


def start_retry(
    *, player: Player, original: Game, from_version: int = 0, variant: str | None = None
) -> Game:
    """Practise the deal of another game, with that game's play up to `from_version`."""
    now, variant = timezone.now(), variant or original.variant
    access = access_to(original, player.pk, now)
    if not access.retry:
        raise Refusal("hidden", "Its player can retry a game once it ends; others, once it opens.")
    if from_version and not access.replay:
        raise Refusal("hidden", "The moves of that game are hidden for now.")
    if from_version > original.version:
        raise Refusal("malformed", f"`from` is past that game's last version, {original.version}.")
    if variant != original.variant and (original.variant, variant) != _KEEP_GOING:
        raise Refusal(
            "malformed", "A retry keeps its `variant`, or goes from addiction to relaxed."
        )

    game = new_game(
        player=player, deal=original.deal, mode=Mode.PRACTICE, started_at=now, variant=variant
    )
    _play_along(game, log_of(original, until=from_version))
    game.from_version = from_version or None
    if game.play.outcome != Outcome.PLAYING:
        raise Refusal("finished", "That game was over by then. Choose an earlier version.")
    with transaction.atomic(), connection.cursor() as cursor:
        game.save(force_insert=True)
        cursor.execute(_COPY_STEPS, [game.id, original.id, from_version])
        ghosts.note_chase(run=game, ghost=original)
    return game


@transaction.atomic
def restart(
    *,
    player: Player,
    original: Game,
    replaces: Mapping[str, int],
    from_version: int = 0,
    variant: str | None = None,
) -> Game:
    """Give up a practice game in hand and retry it, or do neither."""
    if list(replaces) != [original.id]:
        raise Refusal("malformed", "With `retry`, `replaces` names that game alone.")
    game = player.games.locked().filter(id=original.id).first()
    if game is None:
        raise not_your_game()
    if not game.terms.is_practice:
        raise Refusal("illegal", "Only a practice game can be restarted.")
    referee.admit(game, player.pk, replaces[game.id], timezone.now())
    _give_up(game)
    return start_retry(player=player, original=game, from_version=from_version, variant=variant)


def _give_up(game: Game) -> None:
    """For a new deal that takes its place."""
    game.discarded = game.is_untouched
    log.record(game, Intent(ActionType.GIVE_UP), timezone.now())


def _play_along(game: Game, actions: Iterable[Logged]) -> None:
    """Play those of the actions that change the board, and set the clock as they left it."""
    play = game.play
    for action in actions:
        if action.step:
            play = game.after(play, action.step)
            game.version += 1
            game.elapsed_ms = action.at_ms
    game.play = play
    game.started_at -= game.elapsed_ms * MILLISECOND
