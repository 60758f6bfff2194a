"""A race is several games on one deal. Its row and its seats hold all that is known of it."""

from datetime import datetime, timedelta
from typing import Final, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.models.deals import Deal
from games.models.players import Player
from games.models.variants import variant_field

SEATS: Final = 8
MAX_MINUTES: Final = 15
DEFAULT_MINUTES: Final = 5

CODE_LENGTH: Final = 6
#: Without 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V, which are taken for one another.
CODE_ALPHABET: Final = "ACDEFHJKMNPRTWXY3479"


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


class Kind(models.TextChoices):
    #: Made by a host, who shares its link.
    PRIVATE = "private"
    #: Made by pairing. The only kind that is rated.
    QUICK = "quick"
    REMATCH = "rematch"


class Phase(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


class RaceQuerySet(models.QuerySet["Race"]):
    def locked(self) -> Self:
        """Ready to be changed. A race is always locked before its games."""
        return self.select_for_update(no_key=True).order_by("code")

    def unfinished(self) -> Self:
        return self.filter(due_at__isnull=False)


class Race(models.Model):
    code = models.CharField(primary_key=True, max_length=12, default=new_code, editable=False)
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.PRIVATE)
    status = models.CharField(max_length=9, choices=Phase, default=Phase.LOBBY)
    minutes = models.PositiveSmallIntegerField(default=DEFAULT_MINUTES)
    variant = variant_field()
    is_public = models.BooleanField(default=False, help_text="Listed for anyone to join or watch.")
    #: The one lobby into which Quick race puts people.
    is_pairing = models.BooleanField(default=False)
    #: Taken from the stock by the countdown at the latest.
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, blank=True, related_name="races")
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch_of"
    )

    #: When someone last came, went or changed something in the lobby.
    touched_at = models.DateTimeField(default=timezone.now)
    #: When a quick race that has two players begins its countdown.
    countdown_at = models.DateTimeField(null=True, blank=True)
    #: The common start, known from the countdown on.
    starts_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    #: When the passing of time next changes something. Null once the race has finished.
    due_at = models.DateTimeField(null=True, blank=True)

    objects = RaceQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="live_races")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["is_pairing"], condition=Q(is_pairing=True), name="one_pairing_lobby"
            ),
            models.CheckConstraint(
                condition=Q(status=Phase.LOBBY) | Q(deal__isnull=False, starts_at__isnull=False),
                name="dealt_when_started",
            ),
            models.CheckConstraint(
                condition=Q(minutes__range=(1, MAX_MINUTES)), name="clock_within_rules"
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/races/{self.code}/"

    @property
    def deadline(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(minutes=self.minutes)


class Strength(models.TextChoices):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


class Link(models.TextChoices):
    #: Never had a socket on the race, like a bot or a script, and so is never missed.
    NONE = "none"
    UP = "up"
    LOST = "lost"


class Unrated(models.TextChoices):
    """Why a quick race did not rate a person."""

    GUEST = "guest"
    BANNED = "banned"
    BOT = "bot"
    NO_RIVAL = "no_rival"
    NO_MOVES = "no_moves"
    MET_ENOUGH = "met_enough"


class Entrant(models.Model):
    """A seat in a race. A player takes only one, but signing in can leave them with two."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    is_host = models.BooleanField(default=False)
    #: How well the site's bot in this seat plays. Empty for a person or a bot account.
    strength = models.CharField(max_length=7, choices=Strength, blank=True)
    link = models.CharField(max_length=4, choices=Link, default=Link.NONE)
    link_since = models.DateTimeField(default=timezone.now)

    #: Dealt only when the countdown is over, so that there is nothing to leak before.
    game = models.OneToOneField(
        "games.Game", models.SET_NULL, null=True, blank=True, related_name="entrant"
    )
    #: The game's clock when it first had its final score.
    reached_ms = models.PositiveIntegerField(null=True, blank=True)
    #: From 1, once the race has finished. Equal results share one.
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Noted at the start, so that deleting the account later does not void a rival's result.
    was_ratable = models.BooleanField(default=False)
    unrated = models.CharField(max_length=10, choices=Unrated, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["race", "seat"], name="one_entrant_a_seat"),
            models.CheckConstraint(condition=Q(seat__lt=SEATS), name="seat_within_room"),
            models.UniqueConstraint(fields=["race"], condition=Q(is_host=True), name="one_host"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.race_id}"


class Removal(models.Model):
    """A player whom the host removed from a lobby, and who may not join it again."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    def __str__(self) -> str:
        return f"{self.player} from {self.race_id}"


class ClosedLobby(models.Model):
    """What is left of a race that never started, so that its link can say what happened."""

    code = models.CharField(primary_key=True, max_length=12)
    was_idle = models.BooleanField()

    def __str__(self) -> str:
        return self.code
