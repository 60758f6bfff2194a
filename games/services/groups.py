"""What players ask of groups. Each request holds the group's lock, so they take turns."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.models.challenges import Challenge, Invitation
from games.models.groups import GROUPS_A_PLAYER, ID_LENGTH, MEMBERS, Group, new_secret
from games.models.news import Kind, News
from games.models.players import Player
from games.models.races import DEFAULT_MINUTES, Race
from games.refusal import Refusal
from games.selectors.challenges import kept_apart_from
from games.selectors.contests import tries
from games.selectors.groups import (
    gathering_race,
    get_group,
    get_own_group,
    groups_of,
    is_member,
    members_of,
    open_challenge,
    open_challenges,
)
from games.services import inbox
from games.services.challenges.invitations import invite, withdraw
from games.services.challenges.making import challenge_all
from games.services.races import requests


@transaction.atomic
def create(*, player: Player, name: str) -> Group:
    """Asked twice for one name, it makes one group."""
    _lock_account(player)
    for group in groups_of(player).filter(name=name, is_closed=False):
        if group.owner == player:
            return group
    _require_room_for_another(player)
    group = Group.objects.create(name=name)
    group.memberships.create(player=player)
    return group


@transaction.atomic
def join(*, code: str, player: Player) -> Group:
    _lock_account(player)
    group = get_group(code, player, lock=True)
    if is_member(group, player):
        return group
    if group.memberships.filter(player=player, is_barred=True).exists():
        raise Refusal("not_yours", "You were removed from this group. Only a new link lets you in.")
    if group.memberships.current().count() >= MEMBERS:
        raise Refusal("full", f"This group is full: it has {MEMBERS} members.")
    _require_room_for_another(player)
    owner = group.owner
    group.memberships.create(player=player)
    if challenge := open_challenges(group, player, timezone.now()).first():
        invite(challenge, [player.pk])
    inbox.notify(Kind.GROUP_JOINED, group.id, to=[owner.pk] if owner else [], by=player)
    return group


@transaction.atomic
def leave(*, code: str, player: Player) -> None:
    """A closed group can be left too, and one that was left already is no matter."""
    for group in _lock_groups_of(player):
        if group.id == code[:ID_LENGTH].upper():
            _leave(group, player)


@transaction.atomic
def leave_all(player: Player) -> None:
    for group in _lock_groups_of(player):
        _leave(group, player)
    player.memberships.all().delete()


@transaction.atomic
def rename(*, code: str, owner: Player, name: str) -> None:
    group = _owned(code, owner)
    group.name = name
    group.save(update_fields=["name"])


@transaction.atomic
def remove(*, code: str, owner: Player, player_ids: Iterable[int]) -> int:
    """How many of them were members. The owner cannot be removed."""
    group = _owned(code, owner)
    removed = group.memberships.current().exclude(player=owner).filter(player__in=player_ids)
    withdraw(Invitation.objects.filter(challenge__group=group, player__in=removed.values("player")))
    return removed.update(left_at=timezone.now(), is_barred=True)


@transaction.atomic
def renew_link(*, code: str, owner: Player) -> Group:
    group = _owned(code, owner)
    group.secret = new_secret()
    group.save(update_fields=["secret"])
    group.memberships.update(is_barred=False)
    return group


@transaction.atomic
def start_race(*, code: str, player: Player) -> Race:
    """Or find the one that is gathering. News of it takes the place of the last one's."""
    group = get_own_group(code, player, lock=True)
    if race := gathering_race(group):
        return race
    group.race = race = requests.create(host=player, minutes=DEFAULT_MINUTES)
    group.save(update_fields=["race"])
    members = [member.pk for member in members_of(group)]
    News.objects.filter(player__in=members, kind=Kind.GROUP_RACE, subject=group.id).delete()
    inbox.notify(Kind.GROUP_RACE, group.id, to=set(members) - kept_apart_from(player), by=player)
    return race


def start_challenge(*, code: str, player: Player) -> Challenge:
    """Or find the one that nobody has begun. It may wait for a deal, and so holds no lock."""
    group = get_own_group(code, player)
    latest = open_challenge(group, player, timezone.now())
    if latest and not tries(latest.contest).exists():
        return latest
    return challenge_all(maker=player, players=members_of(group), group=group)


def _lock_account(player: Player) -> None:
    """It is neither deleted nor let into another group meanwhile. This comes before a group's."""
    accounts = Player.objects.locked().filter(user__isnull=False)
    if not accounts.filter(pk=player.pk).first():
        raise Refusal("not_yours", "Groups are for accounts. Sign up or sign in first.")


def _lock_groups_of(player: Player) -> list[Group]:
    own = Group.objects.filter(id__in=player.memberships.current().values("group"))
    return list(own.select_for_update(no_key=True).order_by("id"))


def _require_room_for_another(player: Player) -> None:
    if player.memberships.current().filter(group__is_closed=False).count() >= GROUPS_A_PLAYER:
        why = f"You are in {GROUPS_A_PLAYER} groups, which is the most. Leave one first."
        raise Refusal("full", why)


def _owned(code: str, player: Player) -> Group:
    group = get_own_group(code, player, lock=True)
    if group.owner != player:
        raise Refusal("not_yours", "Only the group’s owner can do that.")
    return group


def _leave(group: Group, player: Player) -> None:
    was_owner = group.owner == player
    group.memberships.current().filter(player=player).update(left_at=timezone.now())
    withdraw(player.invitations.filter(challenge__group=group))
    if (heir := group.owner) is None:
        group.delete()
    elif was_owner and not group.is_closed:
        inbox.notify(Kind.GROUP_INHERITED, group.id, to=[heir.pk])
