"""Whatever happens to its members, a group's month is what a count by hand gives."""

from collections import Counter
from datetime import UTC, date, datetime
from fractions import Fraction

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models.players import Player
from games.selectors.group_tables import month_table
from games.services import accounts, erasure, moderation
from games.services.guests import create_guest
from tests.factories import make_account
from tests.groups.circles import daily_result, group_of

DAYS = [date(2020, 5, day) for day in (1, 2, 31)]
NAMES = ["Ann", "Bo", "Cy", "Dee"]

#: A score and a number of moves for some of the days, from so few that ties are common.
results = st.dictionaries(
    st.sampled_from(DAYS), st.tuples(st.sampled_from([20, 48]), st.sampled_from([90, 91]))
)
upsets = st.tuples(
    st.sampled_from(["hold", "merge", "ban", "delete"]), st.sampled_from(NAMES), results
)


def by_hand(counting):
    totals = Counter()
    for (name, day), (score, moves) in counting.items():
        others = [(s, -m) for (n, d), (s, m) in counting.items() if d == day and n != name]
        halves = sum(2 * ((score, -moves) > each) + ((score, -moves) == each) for each in others)
        totals[name] += Fraction(50 * halves, len(others)) if others else 100
    return {
        name: (1 + sum(each > total for each in totals.values()), pytest.approx(float(total)))
        for name, total in totals.items()
    }


def test_through_ties_holds_bans_merges_and_deletions(db):
    players = {name: make_account(name) for name in NAMES}
    group = group_of(*players.values(), since=datetime(2020, 4, 1, tzinfo=UTC))

    @settings(max_examples=20)
    @given(st.tuples(*[results] * len(NAMES)), st.lists(upsets, min_size=2, max_size=5))
    @transaction.atomic
    def check(played, upsets):
        tries, held, banned, deleted = {}, set(), set(), set()
        for name, days in zip(NAMES, played, strict=True):
            for day, result in days.items():
                daily_result(players[name], day, *result)
                tries[name, day] = result
        for upset, name, days in (each for each in upsets if each[1] not in deleted):
            player = Player.objects.get(name=name)
            if upset == "hold":
                for day in (day for day in days if (name, day) in tries):
                    held ^= {(name, day)}
                    game = player.games.get(deal__day=day, repeat=False)
                    moderation.set_held(game=game, held=(name, day) in held)
            elif upset == "merge":
                guest = create_guest()
                for day, result in days.items():
                    daily_result(guest, day, *result)
                    tries.setdefault((name, day), result)
                accounts.sign_in(user=player.user, guest_id=guest.pk)
            elif upset == "ban":
                banned ^= {name}
                moderation.set_banned(player=player, banned=name in banned)
            else:
                deleted.add(name)
                erasure.delete_account(user=player.user)
            out = banned | deleted
            counting = {k: v for k, v in tries.items() if k not in held and k[0] not in out}
            rows = month_table(group, DAYS[0])
            assert {r.player.name: (r.rank, r.matchpoints) for r in rows} == by_hand(counting)
        transaction.set_rollback(True)

    check()
