"""Whatever happens to its players, a cup's standings are what a count by hand gives."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from django.test import Client

from games.models.pace import PaceSetter
from games.services import accounts, erasure, moderation
from games.services.guests import create_guest
from tests.cup.weeks import make_cup, make_pace, make_try
from tests.factories import make_account
from tests.leaderboards.results import NOON

MONDAY = NOON.date().replace(month=4, day=29)


class Week:
    """Does things to a cup, and keeps its own notes of who has which result."""

    def __init__(self, seed):
        self.luck, self.cup = Random(seed), make_cup(MONDAY)
        self.players = [make_account(f"P{n}") for n in range(7)] + [create_guest() for _ in "abc"]
        #: By player and deal: the game, and its result.
        self.tries = defaultdict(dict)
        self.held, self.banned, self.paces = set(), set(), defaultdict(dict)
        for setter in self.luck.sample(list(PaceSetter), seed % 3):
            for number in range(1, 6):
                make_pace(self.cup, number, setter.value, *(result := self._result()))
                self.paces[setter.label][number] = result

    def _result(self):
        """From so few that ties are common."""
        return tuple(map(self.luck.choice, ([20, 48], [90, 91], [200_000, 200_001])))

    def play(self):
        player, number = self.luck.choice(self.players), self.luck.randint(1, 5)
        if number not in self.tries[player.pk]:
            result = self._result() if self.luck.random() < 0.9 else (0, 0, 1000)
            self.tries[player.pk][number] = make_try(player, self.cup, number, *result), result

    def hold_or_release(self):
        if games := [game for each in self.tries.values() for game, _ in each.values()]:
            game = self.luck.choice(games)
            self.held ^= {game.id}
            game.refresh_from_db()
            moderation.set_held(game=game, held=game.id in self.held)

    def ban_or_restore(self):
        player = self.luck.choice(self.accounts)
        self.banned ^= {player.pk}
        moderation.set_banned(player=player, banned=player.pk in self.banned)

    def merge(self):
        guest = self.luck.choice([player for player in self.players if player.is_guest])
        account = self.luck.choice(self.accounts)
        self.tries[account.pk] = self.tries.pop(guest.pk, {}) | self.tries[account.pk]
        accounts.sign_in(user=account.user, guest_id=guest.pk)
        self.players[self.players.index(guest)] = create_guest()

    def delete(self):
        player = self.luck.choice(self.accounts)
        self.tries.pop(player.pk, None)
        self.players[self.players.index(player)] = make_account(f"After {player.pk}")
        erasure.delete_account(user=player.user)

    @property
    def accounts(self):
        return [player for player in self.players if not player.is_guest]

    def by_hand(self):
        """Each entrant's rank and matchpoints, by name."""
        results = dict(self.paces)
        for player in (each for each in self.accounts if each.pk not in self.banned):
            tries = self.tries[player.pk].items()
            if fair := {n: r for n, (game, r) in tries if game.id not in self.held and r[1]}:
                results[player.name] = fair
        means = dict.fromkeys(results, Fraction(0))
        for number in range(1, 6):
            field = {name: own[number] for name, own in results.items() if number in own}
            order = {name: (-score, moves, ms) for name, (score, moves, ms) in field.items()}
            for name, own in order.items():
                others = [theirs for other, theirs in order.items() if other != name]
                halves = sum(2 * (own < theirs) + (own == theirs) for theirs in others)
                means[name] += Fraction(10 * halves, len(others)) if others else 20
        people = {name: mean for name, mean in means.items() if name not in self.paces}
        ranks = {name: 1 + sum(m > mean for m in people.values()) for name, mean in people.items()}
        return {name: (ranks.get(name), pytest.approx(float(m))) for name, m in means.items()}


@pytest.mark.parametrize("seed", range(3))
def test_through_ties_holds_bans_merges_and_deletions(clock, seed):
    week, client = Week(seed), Client()
    upsets = [week.hold_or_release] * 2 + [week.ban_or_restore, week.merge, week.merge, week.delete]
    for turn in range(12):
        for _ in range(4):
            week.play()
        week.luck.choice(upsets)()
        if turn == 9:  # Nor is a closed cup beyond putting right.
            clock.move_to(week.cup.closes_at, tick=False)
        viewer = week.luck.choice(week.accounts)
        client.force_login(viewer.user)
        answer, expected = client.get("/api/cup", {"week": MONDAY}).json(), week.by_hand()
        rows, you = answer["rows"], answer["you"]
        assert {row["player"]: (row["rank"], row["matchpoints"]) for row in rows} == expected
        assert [row["matchpoints"] for row in rows] == sorted(
            (row["matchpoints"] for row in rows), reverse=True
        )
        assert (you and (you["rank"], you["matchpoints"])) == expected.get(viewer.name)
