"""How a race goes on by itself. Any process may take these steps, at any time and twice over."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.feeds import Feeds
from games.live.hub import announce
from games.models.deals import Deal
from games.models.games import ActionType, Game
from games.models.modes import Mode
from games.models.races import Entrant, Link, Phase, Race
from games.selectors.placings import Result, rank_of, result_of
from games.selectors.races import all_games_over, due_races, missing_race, players_present
from games.services import log
from games.services.dealing import new_game
from games.services.races import lobby
from games.services.ratings import rate_race
from games.services.referee import Intent


@contextmanager
def changing(code: str) -> Iterator[Race]:
    """Lock a race for a change, and afterwards store whatever follows from it."""
    with transaction.atomic():
        race = Race.objects.locked().filter(code=code).first()
        if race is None:
            raise missing_race(code)
        yield race
        settle(race)


def catch_up(code: str) -> None:
    """Take any step that is due. When none is, this costs one read and no lock."""
    if due_races(timezone.now()).filter(code=code).exists():
        advance(code)


def advance(code: str) -> None:
    with transaction.atomic():
        if race := Race.objects.locked().filter(code=code).first():
            settle(race)
    if Race.objects.filter(all_games_over(), code=code).exists():
        # These games can no longer change, so their logs are read before the lock is taken.
        games = Game.objects.whole().filter(race=code)
        _finish(code, {game.id: result_of(game) for game in games})


def settle(race: Race) -> None:
    """Bring a locked race up to the present, as far as its last game's end, and save it."""
    announce(Feeds.RACE, race.code)
    now = timezone.now()
    if race.status != Phase.FINISHED:
        _note_links(race, now)
    if race.status == Phase.LOBBY:
        lobby.tend(race, now)
        if lobby.is_abandoned(race, now):
            lobby.close(race)
            return
    if race.status == Phase.COUNTDOWN and _has_come(race.starts_at, now):
        _deal(race)
    if race.status == Phase.RUNNING and _has_come(race.deadline, now):
        for game in race.games.locked().in_hand():
            log.record(game, Intent(ActionType.TIME_OUT), now)
    race.save()


def _has_come(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now


def _note_links(race: Race, now: datetime) -> None:
    present = players_present(race.code)
    for entrant in race.entrants.all():
        is_present = entrant.player_id in present
        if is_present != (entrant.link == Link.UP):
            entrant.link, entrant.link_since = Link.UP if is_present else Link.LOST, now
            entrant.save(update_fields=["link", "link_since"])


def _deal(race: Race) -> None:
    assert race.deal
    assert race.starts_at
    for entrant in race.entrants.select_related("player"):
        game = new_game(
            player=entrant.player,
            deal=race.deal,
            mode=Mode.RACE,
            started_at=race.starts_at,
            variant=race.variant,
        )
        game.race, game.deadline = race, race.deadline
        game.save(force_insert=True)
        entrant.game = game
        entrant.was_ratable = not (entrant.player.is_guest or entrant.player.is_off_boards)
        entrant.save(update_fields=["game", "was_ratable"])
    race.status, race.due_at = Phase.RUNNING, race.deadline


@transaction.atomic
def _finish(code: str, results: dict[str, Result]) -> None:
    race = Race.objects.locked().filter(code=code, status=Phase.RUNNING).first()
    if race is None:
        return  # Another process was quicker.
    now = timezone.now()
    race.status, race.due_at, race.ended_at = Phase.FINISHED, None, min(now, race.deadline or now)
    race.save()
    Deal.objects.filter(races=race).update(opens_at=race.ended_at)

    for game_id, result in results.items():
        rank = rank_of(result, results.values())
        Entrant.objects.filter(game=game_id).update(rank=rank, reached_ms=result.reached_ms)
    rate_race(race)

    announce(Feeds.RACE, code)
    # The seed is now part of the state of every game on this deal, early retries too.
    for game_id in Game.objects.filter(deal=race.deal_id).values_list("id", flat=True):
        announce(Feeds.GAME, game_id)
