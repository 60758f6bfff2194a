"""Races that end together, each on its own connection."""

from functools import partial
from itertools import pairwise

from django.db import transaction
from django.utils import timezone

from games.models.ratings import Rating
from games.services.ratings import rate_race
from tests.factories import make_account
from tests.rivals.races import ranked_race
from tests.threads import at_once


def rate_together(races):
    at_once(*(partial(transaction.atomic(rate_race), race) for race in races))


def test_each_change_starts_where_the_last_ended(shared_db):
    ann = make_account("Ann")
    for turn in range(2):  # With no rating yet, and with one.
        rate_together([ranked_race(ann, make_account(f"Rival {turn} {n}")) for n in range(3)])
    changes = list(ann.rating_changes.order_by("id"))
    assert all(first.after == second.before for first, second in pairwise(changes))
    assert Rating.objects.values_list("races", "points").get(player=ann) == (6, changes[-1].after)


def test_a_pair_cannot_pass_its_limit(shared_db):
    bob, cy, now = make_account("Bob"), make_account("Cy"), timezone.now()
    for _ in range(2):
        rate_together([ranked_race(*pair, ended_at=now) for pair in [(bob, cy), (cy, bob)]])
    assert bob.rating_changes.count() == cy.rating_changes.count() == 3


def test_one_race_rated_twice_at_once_counts_once(shared_db):
    di, ed = make_account("Di"), make_account("Ed")
    rate_together([ranked_race(di, ed)] * 2)
    assert Rating.objects.get(player=di).races == 1
