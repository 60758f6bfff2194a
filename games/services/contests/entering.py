"""Opening a contest, and taking one's try on one of its deals."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.refusal import Refusal
from games.selectors.contests import try_of
from games.services.dealing import new_game


@transaction.atomic
def open_contest(
    *,
    code: str,
    mode: Mode,
    deals: Sequence[Deal],
    closes_at: datetime,
    variant: str = Variant.ADDICTION,
) -> Contest:
    """The deals come from the stock. Raises `IntegrityError` if the code is taken."""
    contest = Contest.objects.create(code=code, mode=mode, variant=variant, closes_at=closes_at)
    for number, deal in enumerate(deals, start=1):
        add_deal(contest=contest, deal=deal, number=number)
    return contest


@transaction.atomic
def add_deal(*, contest: Contest, deal: Deal, number: int) -> None:
    """Raises `IntegrityError` if the number is taken."""
    deal.contest, deal.number, deal.opens_at = contest, number, contest.closes_at
    deal.save(update_fields=["contest", "number", "opens_at"])


@transaction.atomic
def enter(*, player: Player, contest: Contest, number: int = 1) -> tuple[Game, bool]:
    """The player's try on this deal, and whether it was dealt just now."""
    contest, now = Contest.objects.locked().get(pk=contest.pk), timezone.now()
    deal = contest.deals.get(number=number)
    if game := try_of(player, deal):
        return game, False
    if contest.is_over(now):
        raise Refusal("closed", f"This {contest.mode} has closed.")
    game = new_game(
        player=player, deal=deal, mode=Mode(contest.mode), started_at=now, variant=contest.variant
    )
    game.deadline = contest.closes_at
    game.save(force_insert=True)
    return game, True
