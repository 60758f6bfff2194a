"""Groups made through the real services."""

from datetime import timedelta

from django.test import Client
from django.utils.html import strip_tags

from games.models.groups import Group
from games.selectors.dailies import end_of
from games.services import groups
from tests.leaderboards.results import make_result


def group_of(owner, *others, name="The Family", since=None):
    group = groups.create(player=owner, name=name)
    for player in others:
        groups.join(code=group.code, player=player)
    if since:
        Group.objects.filter(pk=group.pk).update(made_at=since)
        group.memberships.update(joined_at=since)
        group.refresh_from_db()
    return group


def daily_result(player, day, score, moves=100, **marks):
    """One that ended at noon on its day."""
    return make_result(player, score, moves, day=day, at=end_of(day) - timedelta(hours=12), **marks)


def client_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def words_of(response):
    return " ".join(strip_tags(response.text).split())
