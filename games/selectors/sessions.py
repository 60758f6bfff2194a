from collections.abc import Collection

from django.utils import timezone

from games.models.players import Session


def players_by_session(keys: Collection[str]) -> dict[str, int]:
    """The id of the player that each live session acts for."""
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now(), player__isnull=False)
    return dict(live.values_list("pk", "player_id"))
