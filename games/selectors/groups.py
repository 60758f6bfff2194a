"""Finding groups, and who may see them."""

from datetime import datetime

from django.db.models import Count, Q, QuerySet
from django.utils.crypto import constant_time_compare

from games.models.challenges import Challenge
from games.models.groups import ID_LENGTH, Group, Membership
from games.models.players import Player
from games.models.races import Phase, Race
from games.refusal import Refusal
from games.selectors.challenges import kept_apart_from


def get_group(code: str, player: Player | None, *, lock: bool = False) -> Group:
    """For a member by any link that it ever had, and for anyone else by the present one."""
    code = code.upper()
    groups = Group.objects.select_for_update(no_key=True) if lock else Group.objects.all()
    # PostgreSQL raises on a NUL in a query.
    group = groups.filter(id=code[:ID_LENGTH]).first() if code.isalnum() else None
    if group is None:
        raise Refusal("not_found", "There is no such group.")
    if group.is_closed:
        raise Refusal("hidden", "Staff have closed this group.")
    if not (constant_time_compare(code, group.code) or is_member(group, player)):
        why = "This link no longer lets anyone in. Ask a member of the group for the new one."
        raise Refusal("hidden", why)
    return group


def get_own_group(code: str, player: Player | None, *, lock: bool = False) -> Group:
    group = get_group(code, player, lock=lock)
    if not is_member(group, player):
        raise Refusal("not_yours", "That is for the members of this group.")
    return group


def is_member(group: Group, player: Player | None) -> bool:
    return player is not None and group.memberships.current().filter(player=player).exists()


def members_of(group: Group) -> list[Player]:
    """In the order in which they joined, and so with the owner first."""
    return [each.player for each in group.memberships.current().select_related("player")]


def groups_of(player: Player) -> QuerySet[Group]:
    own = Membership.objects.current().filter(player=player).values("group")
    size = Count("memberships", filter=Q(memberships__left_at=None))
    return Group.objects.filter(id__in=own).annotate(size=size).order_by("is_closed", "made_at")


def gathering_race(group: Group) -> Race | None:
    """The group's race, while it can be joined."""
    return Race.objects.filter(code=group.race_id or "", status=Phase.LOBBY).first()


def open_challenges(group: Group, member: Player, now: datetime) -> QuerySet[Challenge]:
    """The latest first, less those that a block keeps this member out of."""
    challenges = group.challenges.filter(is_shut=False, contest__closes_at__gt=now)
    return challenges.exclude(maker__in=kept_apart_from(member)).order_by("-contest__started_at")


def open_challenge(group: Group, member: Player, now: datetime) -> Challenge | None:
    """The latest in which this member has a place."""
    has_place = Q(maker=member) | Q(pk__in=member.invitations.values("challenge"))
    return open_challenges(group, member, now).filter(has_place).first()
