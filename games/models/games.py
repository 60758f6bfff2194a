"""A game is a deal and an append-only log. Its row holds where the log has led."""

from datetime import datetime, timedelta
from typing import Final, Self

from django.db import models
from django.db.models import F, Func, Q
from django.db.models.base import ModelState
from django.utils.crypto import get_random_string

from games.engine import play as engine
from games.engine.board import Move, format_board, parse_board, score
from games.engine.play import Play, Step
from games.engine.variants import ADDICTION, VARIANTS, Rules
from games.models.deals import Deal
from games.models.modes import TERMS, Hints, Opens, Ranking, Terms, mode_is
from games.models.modes import Mode as Mode  # Programs written against 1.0 import it from here.
from games.models.players import Player
from games.models.races import Race
from games.models.variants import Variant, variant_field

MILLISECOND: Final = timedelta(milliseconds=1)


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    GAVE_UP = "gave_up", "Gave up"
    TIMED_OUT = "timed_out", "Timed out"


def new_game_id() -> str:
    return get_random_string(12)  # 71 bits


def reshuffles_used(path: str = "") -> models.Expression:
    """`Game.reshuffles_used` in SQL. The path leads to the game, as in "game__"."""
    # Django takes longer to build a `Case` of these than the database takes to answer it.
    cases = " ".join(f"WHEN '{name}' THEN {rules.reshuffles}" for name, rules in VARIANTS.items())
    template = f"CASE %(expressions)s {cases} END"
    allowed = Func(f"{path}variant", template=template, output_field=models.IntegerField())
    return allowed - F(f"{path}reshuffles_left")


class GameQuerySet(models.QuerySet["Game"]):
    def whole(self) -> Self:
        """With all that a state is made from."""
        return self.select_related("deal", "player")

    def locked(self) -> Self:
        """Ready to be acted on. Everyone locks in one order, so that nobody deadlocks."""
        return self.whole().select_for_update(of=["self"], no_key=True).order_by("id")

    def in_hand(self) -> Self:
        return self.filter(ended_at__isnull=True)

    def finished(self) -> Self:
        return self.filter(ended_at__isnull=False)

    def dailies(self) -> Self:
        return self.filter(mode=Mode.DAILY)

    def in_cups(self) -> Self:
        return self.filter(mode=Mode.CUP)

    def tries(self) -> Self:
        """The one game that a player has on a daily or a contest's deal."""
        return self.filter(mode_is(lambda terms: terms.one_try), repeat=False)

    def practice(self) -> Self:
        return self.filter(mode_is(lambda terms: terms.is_practice))

    def ending_on_deal(self) -> Self:
        """Those that dealing a classic game gives up."""
        return self.in_hand().filter(mode_is(lambda terms: terms.one_in_hand))

    def played(self) -> Self:
        """With a move or a reshuffle."""
        return self.alias(used=reshuffles_used()).exclude(moves=0, used=0)

    def counted(self) -> Self:
        """The games that win rates, bests and averages are made of."""
        fair = self.filter(assisted=False, repeat=False, held=False)
        return fair.exclude(mode_is(lambda terms: terms.is_practice)).finished().played()


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    race = models.ForeignKey(Race, models.PROTECT, null=True, blank=True, related_name="games")
    mode = models.CharField(max_length=12, choices=Mode)
    variant = variant_field()
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)

    #: The number of stored actions.
    version = models.PositiveIntegerField(default=0)
    board = models.CharField(max_length=155)
    trail = models.BinaryField(default=b"")
    score = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveSmallIntegerField(default=0)
    reshuffles_left = models.PositiveSmallIntegerField(default=ADDICTION.reshuffles)

    started_at = models.DateTimeField()
    #: When a race's clock runs out, or a contest closes.
    deadline = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    #: The game's clock at its latest action, and so in the end its time.
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    paused = models.BooleanField(default=False)
    #: The length of all pauses that are over.
    paused_ms = models.PositiveBigIntegerField(default=0)

    #: The facts of the latest hint, with the version at which it is shown.
    hint = models.JSONField(null=True, blank=True)
    assisted = models.BooleanField(default=False)
    was_paused = models.BooleanField(default=False)
    repeat = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    #: Given up untouched by dealing again, and so left out of history.
    discarded = models.BooleanField(default=False)
    #: For practice that began part-way: the version of the game retried, or the steps given.
    from_version = models.PositiveIntegerField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        # A move in a game that goes on writes to none of these.
        indexes = [
            models.Index(fields=["player", "ended_at"], name="games_of_player"),
            # History and statistics read this alone, and never the wide rows.
            models.Index(
                fields=[
                    *("player", "ended_at", "id", "mode", "status", "score", "moves", "elapsed_ms"),
                    *("reshuffles_left", "assisted", "repeat", "held", "discarded", "variant"),
                ],
                condition=Q(ended_at__isnull=False),
                name="results_of_player",
            ),
            # In order of time, so that a player's median needs no sort.
            models.Index(
                fields=[
                    *("player", "variant", "elapsed_ms", "ended_at", "mode", "moves"),
                    *("reshuffles_left", "assisted", "repeat", "held"),
                ],
                condition=Q(ended_at__isnull=False),
                name="times_of_player",
            ),
            models.Index(fields=["player"], condition=Q(mode=Mode.DAILY), name="dailies_of_player"),
            models.Index(fields=["started_at"], name="games_by_age"),
            models.Index(fields=["started_at"], condition=Q(held=True), name="held_games"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"],
                condition=Q(mode=Mode.DAILY, repeat=False),
                name="one_daily_a_player",
            ),
            # With OR rather than IN, SQLite can search it for a query that names one mode.
            models.UniqueConstraint(
                fields=["deal", "player"],
                condition=(Q(mode=Mode.CHALLENGE) | Q(mode=Mode.CUP)) & Q(repeat=False),
                name="one_try_a_contest_deal",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.PLAYING, ended_at__isnull=True)
                | (~Q(status=Status.PLAYING) & Q(ended_at__isnull=False)),
                name="ended_when_finished",
            ),
            models.CheckConstraint(
                condition=Q(
                    reshuffles_left__lte=max(rules.reshuffles for rules in VARIANTS.values()),
                    score__lte=max(rules.winning_score for rules in VARIANTS.values()),
                ),
                name="counters_within_rules",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @property
    def terms(self) -> Terms:
        return TERMS[self.mode]

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]

    @property
    def title(self) -> str:
        day = self.deal.day
        return self.terms.title.format(date=day and f"{day.day} {day:%b}", number=self.deal.number)

    @property
    def event_url(self) -> str | None:
        url = self.terms.event_url
        return url and url.format(
            day=self.deal.day, race=self.race_id, contest=self.deal.contest_id
        )

    @property
    def resume_url(self) -> str:
        """Where its player goes on with it: a race's game is played on the race's page."""
        return f"/races/{self.race_id}/" if self.race_id else self.get_absolute_url()

    def draft(self) -> "Game":
        """A copy to try a step on, with the same deal and player. `copy` costs more than a step."""
        twin = Game.__new__(Game)
        vars(twin).update(vars(self), _state=ModelState())
        vars(twin._state).update(vars(self._state), fields_cache=dict(self._state.fields_cache))
        return twin

    @property
    def play(self) -> Play:
        return Play(parse_board(self.board), self.reshuffles_left, self.moves, bytes(self.trail))

    @play.setter
    def play(self, play: Play) -> None:
        self.board, self.score = format_board(play.board), score(play.board)
        self.reshuffles_left, self.moves, self.trail = play.reshuffles_left, play.moves, play.trail

    def as_dealt(self) -> Play:
        """This and `after` replay a game. They alone pair its seed with its rules."""
        return engine.start(self.deal.seed, self.rules)

    def after(self, play: Play, step: Step | None) -> Play:
        return engine.advance(play, step, self.deal.seed, self.rules) if step else play

    @property
    def reshuffles_used(self) -> int:
        return self.rules.reshuffles - self.reshuffles_left

    @property
    def difficulty(self) -> int | None:
        """Its deal's, if that says anything of this variant."""
        level = self.deal.difficulty
        return level if level and Variant(self.variant).has_difficulty else None

    @property
    def difficulty_meaning(self) -> str | None:
        """The odds are Addiction's. With Relaxed's reshuffles they are far better."""
        return self.deal.difficulty_meaning if self.variant == Variant.ADDICTION else None

    @property
    def can_keep_going(self) -> bool:
        """As a Relaxed retry from its last position."""
        return self.status == Status.STUCK and self.variant == Variant.ADDICTION

    @property
    def is_finished(self) -> bool:
        return self.ended_at is not None

    @property
    def is_untouched(self) -> bool:
        return self.moves == self.reshuffles_used == 0

    def is_overdue(self, now: datetime) -> bool:
        """Out of time, whether or not that has been stored yet."""
        return self.deadline is not None and self.deadline <= now and not self.is_finished

    def clock_ms(self, now: datetime) -> int:
        """What the game's clock shows. It never runs backwards, even if the server's does."""
        if self.paused or self.is_finished:
            return self.elapsed_ms
        until = min(now, self.deadline or now)
        return max(self.elapsed_ms, (until - self.started_at) // MILLISECOND - self.paused_ms)

    def allows_hints(self, now: datetime) -> bool:
        hints = self.terms.hints
        return hints is Hints.ALWAYS or (hints is Hints.ONCE_OPEN and self.deal.is_open(now))

    def unranked(self, now: datetime) -> str | None:
        """The first reason why this game does not count for its leaderboard or contest."""
        terms = self.terms
        if self.player.is_bot or not (terms.has_leaderboard or terms.one_try):
            return "practice" if terms.is_practice else None
        is_for_anyone = terms.ranks_on is Ranking.CHALLENGE
        if self.player.is_bot_account and not is_for_anyone:
            return "bot"
        if self.assisted:
            return "assisted"
        if self.was_paused:
            return "paused"
        if terms.opens is Opens.ON_SCHEDULE and self.deal.is_open(self.ended_at or now):
            return "late"
        if self.repeat:
            return "repeat"
        if self.held:
            return "held"
        return "guest" if self.player.is_guest and not is_for_anyone else None


class ActionType(models.TextChoices):
    MOVE = "move"
    UNDO = "undo"
    RESHUFFLE = "reshuffle"
    PAUSE = "pause"
    RESUME = "resume"
    HINT = "hint"
    GIVE_UP = "give_up"
    TIME_OUT = "time_out"


class Action(models.Model):
    """A line of a game's log. Its key settles two tabs, two processes and a resend alike."""

    pk = models.CompositePrimaryKey("game", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    #: The version that this action led to, from 1.
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=9, choices=ActionType)
    card = models.CharField(max_length=2, blank=True)
    to = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The game's clock.
    at_ms = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.number}. {self.step or self.type}"

    @property
    def step(self) -> Step | None:
        return step_of(self.type, self.card, self.to)


def step_of(type: str, card: str, to: int | None) -> Step | None:
    """What an action did to the board, if anything."""
    if type == ActionType.MOVE and to is not None:
        return Move(card, to)
    if type == ActionType.UNDO:
        return "undo"
    return "reshuffle" if type == ActionType.RESHUFFLE else None
