"""Making challenges. Each may wait for a deal, so call these outside any transaction."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.limits import OPEN_CHALLENGES
from games.models.challenges import PLACES, Challenge
from games.models.contests import LONGEST, Contest
from games.models.deals import Deal
from games.models.groups import Group
from games.models.modes import Mode
from games.models.news import Kind
from games.models.players import Player
from games.models.variants import Variant
from games.names import DELETED_PLAYER
from games.refusal import Refusal
from games.selectors.challenges import field_of, get_challenge, kept_apart_from, open_made_by
from games.services import stock
from games.services.challenges.invitations import invite
from games.services.contests.entering import open_contest
from games.services.inbox import notify


def challenge(
    *, maker: Player, opponent: Player | None = None, variant: str = Variant.ADDICTION
) -> Challenge:
    """With no opponent, it is for whoever has its link."""
    if opponent:
        _check_opponent(maker, opponent)
    with _dealing(maker, variant) as deal:
        return _store(maker, deal, variant, opponent=opponent)


def challenge_all(
    *,
    maker: Player,
    players: Iterable[Player],
    variant: str = Variant.ADDICTION,
    group: Group | None = None,
) -> Challenge:
    """For these players and nobody else, so it closes as the last of them ends."""
    invited = _to_invite(maker, players)
    with _dealing(maker, variant) as deal:
        return _store(maker, deal, variant, invited=invited, group=group)


def rematch(*, code: str, player: Player) -> Challenge:
    """The same players on a new deal. Whoever asks second gets the one that the first made."""
    original = get_challenge(code)
    field, variant = field_of(original), original.contest.variant
    if player not in field.players:
        raise Refusal("not_yours", "Only its players can ask for a rematch.")
    if not original.contest.is_over(timezone.now()):
        raise Refusal("illegal", "A rematch can follow once this challenge has closed.")
    if original.rematch:
        return original.rematch
    others = [each for each in field.players if each != player and not _is_stand_in(each)]
    opponent = others[0] if len(others) == 1 else None
    if opponent:
        _check_opponent(player, opponent)
    invited = _to_invite(player, others) if len(others) > 1 else set()
    with _dealing(player, variant) as deal:
        Contest.objects.locked().get(pk=code)
        if made := get_challenge(code).rematch:
            stock.put_back(deal)
            return made
        made = _store(player, deal, variant, opponent, invited)
        Challenge.objects.filter(pk=code).update(rematch=made)
        return made


def _is_stand_in(player: Player) -> bool:
    return player.is_guest and player.name == DELETED_PLAYER


def _to_invite(maker: Player, players: Iterable[Player]) -> set[int]:
    if invited := {player.pk for player in players} - {maker.pk} - kept_apart_from(maker):
        return invited
    raise Refusal("illegal", "There is nobody here for you to challenge.")


def _check_opponent(maker: Player, opponent: Player) -> None:
    if opponent == maker:
        raise Refusal("illegal", "That is your own name. Name someone else, or send a link.")
    if maker.blocks.filter(blocked=opponent).exists():
        raise Refusal("blocked", "You have blocked this player. Unblock them first.")
    if opponent.pk in kept_apart_from(maker):
        raise Refusal("blocked", "This player is not taking challenges from you.")


def _check_limit(maker: Player) -> None:
    if open_made_by(maker, timezone.now()).count() >= OPEN_CHALLENGES:
        limit = f"You can have {OPEN_CHALLENGES} challenges open at a time."
        raise Refusal("too_many", f"{limit} Close one to make another.")


@contextmanager
def _dealing(maker: Player, variant: str) -> Iterator[Deal]:
    """A deal, and a transaction in which the maker has room for one more challenge."""
    _check_limit(maker)
    deal = stock.take_deal(asker=maker.pk, variant=variant)
    try:
        with transaction.atomic():
            Player.objects.locked().filter(pk=maker.pk).first()
            _check_limit(maker)
            yield deal
    except Refusal:
        stock.put_back(deal)
        raise


def _store(
    maker: Player,
    deal: Deal,
    variant: str,
    opponent: Player | None = None,
    invited: Collection[int] = (),
    group: Group | None = None,
) -> Challenge:
    contest = open_contest(
        code=get_random_string(12),
        mode=Mode.CHALLENGE,
        deals=[deal],
        closes_at=timezone.now() + LONGEST,
        variant=variant,
    )
    told = [opponent.pk] if opponent else invited
    notify(Kind.CHALLENGE_CAME, contest.code, to=told, by=maker)
    places = 1 if opponent else 0 if invited else PLACES
    made = maker.challenges_made.create(
        contest=contest, opponent=opponent, group=group, places=places
    )
    invite(made, invited)
    return made
