"""What follows a cup's close: its entrants are rated, and then told."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from math import inf
from typing import Final

from django.db.models import Exists, OuterRef

from games.live.turns import Urgency
from games.models.contests import Contest
from games.models.cups import CupRating, CupRatingChange
from games.models.games import Game
from games.models.leaderboards import By
from games.models.news import Kind
from games.models.players import Player, off_boards
from games.selectors.cup_tables import cup_tries
from games.selectors.pace import key_of, paces_on
from games.services.contests.batches import Batch
from games.services.inbox import notify
from games.services.pace import set_pace
from games.services.pool import work_pool
from games.solver.skill import Outcome, Skill, after_each

_PLAYERS_AT_ONCE: Final = 100


def rate_entrants(cup: Contest, bookmark: int) -> Iterator[Batch]:
    """A held game is rated as last. To leave it out would let a loser void a result."""
    deals = list(cup.deals.order_by("number"))
    for deal in deals:
        set_pace(deal)
    marks = {deal.pk: {pace.setter: key_of(pace.game) for pace in paces_on(deal)} for deal in deals}
    games = cup_tries(Game.objects.played()).filter(deal__in=[pk for pk in marks if marks[pk]])
    fields = ("player", "deal", "held", "score", "moves", "elapsed_ms")
    for ids in _entrants(cup, after=bookmark):
        outcomes: dict[int, list[Outcome]] = defaultdict(list)
        rows = games.filter(player__in=ids).values_list(*fields)
        for player_id, deal_id, held, *result in sorted(rows):
            outcomes[player_id].append((inf if held else By.MOVES.key(*result), marks[deal_id]))
        known = CupRating.objects.in_bulk(outcomes)
        records = {pk: (_skill(known.get(pk)), each) for pk, each in outcomes.items()}
        skills = work_pool.enqueue(partial(after_each, records), Urgency.SOON).result()
        ratings = [
            CupRating(
                player_id=pk,
                mu=skill.mu,
                sigma=skill.sigma,
                points=skill.points,
                played=len(outcomes[pk]) + (known[pk].played if pk in known else 0),
            )
            for pk, skill in skills.items()
        ]
        yield Batch(ids[-1], partial(_store, cup, ratings, known))


def tell_entrants(cup: Contest, bookmark: int) -> Iterator[Batch]:
    for ids in _entrants(cup, after=bookmark):
        yield Batch(ids[-1], partial(notify, Kind.CUP_ENDED, cup.code, to=ids))


def _entrants(cup: Contest, *, after: int) -> Iterator[list[int]]:
    """In order of their keys, a few at a time."""
    deals = list(cup.deals.values_list("pk", flat=True))
    has_try = Exists(cup_tries(Game.objects.filter(player=OuterRef("pk"), deal__in=deals)))
    people = Player.objects.filter(has_try, is_bot=False, is_bot_account=False).order_by("pk")
    while ids := list(people.filter(pk__gt=after).values_list("pk", flat=True)[:_PLAYERS_AT_ONCE]):
        yield ids
        after = ids[-1]


def _skill(rating: CupRating | None) -> Skill:
    return Skill(rating.mu, rating.sigma) if rating else Skill()


def _store(cup: Contest, ratings: list[CupRating], known: Mapping[int, CupRating]) -> None:
    """For accounts alone, which is asked only now: one may just have been deleted."""
    accounts = Player.objects.filter(~off_boards(), user__isnull=False)
    ids = set(accounts.filter(pk__in=[each.pk for each in ratings]).values_list("pk", flat=True))
    ratings = [rating for rating in ratings if rating.pk in ids]
    CupRating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "points", "played"],
    )
    CupRatingChange.objects.bulk_create(
        CupRatingChange(
            player_id=each.pk, cup=cup, before=_skill(known.get(each.pk)).points, after=each.points
        )
        for each in ratings
    )
