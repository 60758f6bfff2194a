"""All that a download holds besides games."""

from datetime import date, datetime
from itertools import chain
from typing import Final, TypedDict

from django.db.models import F

from games.models.cups import CupRating
from games.models.players import Player
from games.models.ratings import Rating
from games.models.tokens import Token
from games.protocol.challenges import ChallengeState, challenge_state
from games.protocol.settings import Choices
from games.selectors.challenges import challenges_of, fields_of
from games.selectors.paging import in_batches
from games.selectors.puzzles import mistakes_of, puzzler_of

_CHALLENGES_AT_ONCE: Final = 50


class RaceRatingChange(TypedDict):
    race: str
    before: int
    after: int
    ended_at: datetime


class OwnRating(TypedDict):
    points: int
    races: int
    changes: list[RaceRatingChange]


class CupRatingChange(TypedDict):
    cup: str
    before: int
    after: int


class OwnCupRating(TypedDict):
    points: int
    played: int
    changes: list[CupRatingChange]


class OwnLesson(TypedDict):
    lesson: str
    at: datetime


class SeenPuzzle(TypedDict):
    puzzle: str
    seen_at: datetime
    tried_at: datetime | None
    line: str
    solved: bool | None
    rating: int | None
    rating_change: int | None


class OwnMistake(TypedDict):
    game: str
    board: str
    goal: int
    moves: int
    due_at: datetime | None


class OwnPuzzles(TypedDict):
    rating: int
    best_run: int
    seen: list[SeenPuzzle]
    mistakes: list[OwnMistake]


class OwnMembership(TypedDict):
    name: str
    joined_at: datetime
    left_at: datetime | None


class OwnNews(TypedDict):
    kind: str
    subject: str
    at: datetime
    is_read: bool


class OwnToken(TypedDict):
    name: str
    made_at: datetime
    used_on: date | None


class Belongings(TypedDict, total=False):
    rating: OwnRating | None
    cup_rating: OwnCupRating | None
    lessons: list[OwnLesson]
    puzzles: OwnPuzzles | None
    challenges: list[ChallengeState]
    blocked: list[str]
    groups: list[OwnMembership]
    inbox: list[OwnNews]
    tokens: list[OwnToken]
    bot: bool
    settings: Choices | None


def belongings_of(player: Player, now: datetime) -> Belongings:
    return Belongings(
        rating=_rating(player),
        cup_rating=_cup_rating(player),
        lessons=list(player.finished_lessons.order_by("at", "lesson").values("lesson", "at")),
        puzzles=_puzzles(player, now),
        challenges=_challenges(player, now),
        blocked=list(player.blocks.order_by("pk").values_list("blocked__name", flat=True)),
        groups=list(player.memberships.values("joined_at", "left_at", name=F("group__name"))),
        inbox=list(player.news.order_by("at", "pk").values("kind", "subject", "at", "is_read")),
        tokens=list(Token.objects.of(player).values("name", "made_at", "used_on")),
        bot=player.is_bot_account,
        settings=player.user.settings if player.user else None,
    )


def _rating(player: Player) -> OwnRating | None:
    if not (rating := Rating.objects.filter(player=player).first()):
        return None
    changes = player.rating_changes.order_by("id").values("race", "before", "after", "ended_at")
    return OwnRating(points=rating.points, races=rating.races, changes=list(changes))


def _cup_rating(player: Player) -> OwnCupRating | None:
    if not (rating := CupRating.objects.filter(player=player).first()):
        return None
    weeks = player.cup_rating_changes.order_by("cup").values("cup", "before", "after")
    return OwnCupRating(points=rating.points, played=rating.played, changes=list(weeks))


def _challenges(player: Player, now: datetime) -> list[ChallengeState]:
    batches = in_batches(challenges_of(player), _CHALLENGES_AT_ONCE)
    fields = chain.from_iterable(map(fields_of, batches))
    return [challenge_state(field, player.pk, now) for field in fields]


def _puzzles(player: Player, now: datetime) -> OwnPuzzles | None:
    seen = player.encounters.order_by("seen_at").values(
        "puzzle", "seen_at", "tried_at", "line", "solved", "rating", "rating_change"
    )
    mistakes = mistakes_of(player, now).values("game", "board", "goal", "moves", "due_at")
    if not seen and not mistakes:
        return None
    puzzler = puzzler_of(player)
    return OwnPuzzles(
        rating=puzzler.points, best_run=puzzler.best_run, seen=list(seen), mistakes=list(mistakes)
    )
