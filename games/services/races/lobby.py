"""The rules of a lobby: seats, the host, and how long anyone is waited for.

Callers hold the race's lock.
"""

from datetime import datetime, timedelta
from itertools import count
from typing import Final

from django.utils import timezone

from games.feeds import Feeds
from games.live.hub import announce
from games.models.players import Player
from games.models.races import SEATS, ClosedLobby, Entrant, Kind, Link, Phase, Race, Strength
from games.refusal import Refusal
from games.services import stock

COUNTDOWN: Final = timedelta(seconds=3)
#: From a quick race's second player to its countdown.
GATHERING: Final = timedelta(seconds=5)
#: Long enough for a reload. After it a host is replaced, and a quick race stops waiting.
GRACE: Final = timedelta(seconds=10)
#: Long enough to send the link from another app.
SEAT_KEPT: Final = timedelta(minutes=2)
IDLE: Final = timedelta(minutes=30)

# A link that was lost before this process began may have been lost to the restart.
_PROCESS_BEGAN: Final = timezone.now()
_RESTART: Final = timedelta(seconds=20)


def seat(race: Race, player: Player, *, strength: str = "", link: str = Link.NONE) -> None:
    if race.kind == Kind.QUICK and player.is_bot_account:
        why = "Quick races are for people. A bot account can make a race, or join any other."
        raise Refusal("not_yours", why)
    taken = set(race.entrants.values_list("seat", flat=True))
    if len(taken) == SEATS:
        raise Refusal("full", f"This race is full: it has {SEATS} players. You can watch it.")
    free = min(set(range(SEATS)) - taken)
    race.entrants.create(seat=free, player=player, strength=strength, link=link)
    race.touched_at = timezone.now()
    if race.kind != Kind.QUICK:  # A host who is away inviting people is waited for from here.
        race.entrants.filter(is_host=True, link=Link.LOST).update(link_since=race.touched_at)


def seat_bot(race: Race, strength: Strength) -> None:
    seated = set(race.entrants.values_list("player__name", flat=True))
    names = (f"{strength.label} Bot" + (f" {n}" if n > 1 else "") for n in count(1))
    name = next(name for name in names if name not in seated)
    bot = Player.objects.filter(is_bot=True, name=name).first()
    seat(race, bot or Player.objects.create(is_bot=True, name=name), strength=strength)


def unseat(race: Race, entrant: Entrant) -> None:
    entrant.delete()
    race.touched_at = timezone.now()


def expel(race: Race, player: Player) -> None:
    for entrant in race.entrants.filter(player=player):
        unseat(race, entrant)
    race.removals.create(player=player)


def begin_countdown(race: Race, now: datetime) -> None:
    race.status, race.is_pairing, race.countdown_at = Phase.COUNTDOWN, False, None
    race.starts_at = race.due_at = now + COUNTDOWN


def tend(race: Race, now: datetime) -> None:
    """Let go of the absent, see that there is a host, and note when to look again."""
    if (
        race.kind == Kind.QUICK
    ):  # A player who waits may declare themselves a bot, or sign in to one.
        race.entrants.filter(player__is_bot_account=True).delete()
    for entrant, kept_until in _seats_kept_until(race, list(race.entrants.all())).items():
        if kept_until <= now:
            unseat(race, entrant)
    entrants = list(race.entrants.all())
    _keep_a_host([entrant for entrant in entrants if not entrant.strength], now)

    seats = _seats_kept_until(race, entrants).values()
    # A host who is overdue has no heir yet, and an heir's coming is a change of its own.
    host = [until for entrant in entrants if (until := _host_kept_until(entrant)) and until > now]
    race.due_at = min([race.touched_at + IDLE, *seats, *host])
    if race.kind == Kind.QUICK:
        _start_by_itself(race, entrants, now)


def is_abandoned(race: Race, now: datetime) -> bool:
    is_idle = race.touched_at + IDLE <= now
    return race.status == Phase.LOBBY and (is_idle or not race.entrants.filter(strength=""))


def close(race: Race) -> None:
    if race.deal:
        stock.put_back(race.deal)
    for earlier in Race.objects.filter(rematch=race):
        announce(Feeds.RACE, earlier.code)
    ClosedLobby(race.code, was_idle=race.entrants.filter(strength="").exists()).save()
    Race.objects.filter(code=race.code).delete()


def _missed_since(entrant: Entrant) -> datetime:
    return entrant.link_since if entrant.link_since > _PROCESS_BEGAN else _PROCESS_BEGAN + _RESTART


def _host_kept_until(entrant: Entrant) -> datetime | None:
    return _missed_since(entrant) + GRACE if entrant.is_host and entrant.link == Link.LOST else None


def _seats_kept_until(race: Race, entrants: list[Entrant]) -> dict[Entrant, datetime]:
    if [entrant.link for entrant in entrants] == [Link.LOST]:
        return {}  # Someone alone keeps nobody waiting, and may step away to sign up.
    return {entrant: until for entrant in entrants if (until := _seat_kept_until(race, entrant))}


def _seat_kept_until(race: Race, entrant: Entrant) -> datetime | None:
    if entrant.strength or entrant.link == Link.UP:
        return None
    if race.kind == Kind.QUICK:  # Nobody should be paired with someone who has gone.
        return _missed_since(entrant) + (GRACE if entrant.link == Link.LOST else SEAT_KEPT)
    if entrant.link == Link.LOST and not entrant.is_host:
        return _missed_since(entrant) + SEAT_KEPT
    return None


def _keep_a_host(people: list[Entrant], now: datetime) -> None:
    """The first person who is here takes over from a host who has gone."""
    heirs = [person for person in people if person.link != Link.LOST]
    if host := next((person for person in people if person.is_host), None):
        until = _host_kept_until(host)
        if not (heirs and until and until <= now):
            return
        host.is_host = False
        host.save(update_fields=["is_host"])
    if people:
        heir = (heirs or people)[0]
        heir.is_host = True
        heir.save(update_fields=["is_host"])


def _start_by_itself(race: Race, entrants: list[Entrant], now: datetime) -> None:
    if len(entrants) < 2:
        race.countdown_at = None
        return
    race.countdown_at = race.countdown_at or now + GATHERING
    if len(entrants) == SEATS:
        race.is_pairing = False
    if any(entrant.link == Link.LOST for entrant in entrants):
        return  # Within the grace they are back, or gone.
    if race.countdown_at <= now and (deal := race.deal or stock.take_or_order()):
        race.deal = deal
        begin_countdown(race, now)
    else:
        race.due_at = min(race.due_at or race.countdown_at, race.countdown_at)
