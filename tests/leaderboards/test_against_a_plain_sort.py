"""Whatever happens to games and players, each leaderboard is what sorting all games would give."""

from collections import Counter
from datetime import timedelta
from itertools import product
from random import Random

import pytest

from games.models.games import Game, Mode
from games.models.leaderboards import By, Leaderboard, Period
from games.models.players import Player, User
from games.selectors.leaderboards import page_of, players_by_score, standings_of, tally_of
from games.services import accounts, erasure, moderation
from games.services.guests import create_guest
from tests.leaderboards.results import NOON, make_result

SAME_PERIOD = {
    Period.ALL: lambda day: None,
    Period.MONTH: lambda day: (day.year, day.month),
    Period.WEEK: lambda day: day.isocalendar()[:2],
    Period.DAY: lambda day: day,
}


def plain_sort(games, board, now):
    def belongs(game):
        if board.period is None:
            return game.mode == Mode.DAILY and game.deal.day == board.since
        period_of = SAME_PERIOD[board.period]
        return game.mode == Mode.CLASSIC and period_of(game.ended_at.date()) == period_of(
            now.date()
        )

    def order(game):
        effort = (game.moves, game.elapsed_ms)
        effort = effort if board.by == By.MOVES else effort[::-1]
        return (-game.score, *effort, game.ended_at, game.player_id)

    best = {}
    for game in sorted(filter(belongs, games), key=order):
        if not (game.unranked(now) or game.is_untouched or game.player.is_banned):
            best.setdefault(game.player_id, game)
    return list(best.values())


class Site:
    """Things that happen, with so few different counters that ties are common."""

    def __init__(self, seed):
        self.random, self.now = Random(seed), NOON - timedelta(days=4)
        self.days = set()

    def any(self, rows):
        return self.random.choice([*rows.order_by("pk")] or [None])

    def any_game(self, **marks):
        return self.random.choice([*Game.objects.filter(**marks).order_by("ended_at")] or [None])

    def finish(self):
        pick = self.random.choice
        self.now += timedelta(minutes=pick([1, 1, 30, 400, 900]))
        player, day = self.any(Player.objects.all()), None
        if self.random.random() < 0.4:
            day = (self.now - timedelta(hours=pick([0, 0, 6]))).date()
            if player.games.filter(deal__day=day).exists():
                return
            self.days.add(day)
        marks = pick([{}] * 6 + [{"held": True}] * 2 + [{"assisted": True}, {"was_paused": True}])
        counters = pick([0, 47, 48]), pick([0, 90, 91, 91]), pick([60_000, 60_001])
        make_result(player, *counters, at=self.now, day=day, **marks)

    def arrive(self):
        create_guest()

    def sign_up(self):
        if guest := self.any(Player.objects.filter(user=None)):
            accounts.sign_in(user=User.objects.create_user(f"P{guest.pk}"), guest_id=guest.pk)

    def sign_in(self):
        guest, user = self.any(Player.objects.filter(user=None)), self.any(User.objects.all())
        if guest and user:
            accounts.sign_in(user=user, guest_id=guest.pk)

    def hold(self):
        if game := self.any_game():
            moderation.set_held(game=game, held=True)

    def release(self):
        if game := self.any_game(held=True):
            moderation.set_held(game=game, held=False)

    def ban(self):
        moderation.set_banned(player=self.any(Player.objects.all()), banned=True)

    def restore(self):
        if player := self.any(Player.objects.filter(is_banned=True)):
            moderation.set_banned(player=player, banned=False)

    def delete(self):
        if user := self.any(User.objects.all()):
            erasure.delete_account(user=user)
            self.arrive()

    def check(self):
        games = list(Game.objects.whole())
        boards = [Leaderboard.classic(*kind, self.now.date()) for kind in product(Period, By)]
        boards += [Leaderboard.daily(*kind) for kind in product(sorted(self.days), By)]
        compared = 0
        for board in boards:
            expected, page = plain_sort(games, board, self.now), page_of(board, 1)
            assert [row.game for row in page] == [game.id for game in expected], board
            if expected:
                rank = self.random.randrange(len(expected))
                tally = tally_of(board, expected[rank].player)
                assert (tally.you, tally.players) == (page[rank], len(expected))
                some = {game.player_id: row for game, row in zip(expected, page, strict=True)}
                del some[expected[rank].player_id]
                assert standings_of(board, [0, *some]) == some
                assert players_by_score(board) == Counter(game.score for game in expected)
            compared += len(expected)
        return compared


@pytest.mark.parametrize("seed", range(4))
def test_every_leaderboard_is_a_plain_sort_of_the_games(db, seed):
    site = Site(seed)
    for event in [site.arrive] * 7 + [site.sign_up] * 4:
        event()
    upheavals = [site.hold, site.release, site.ban, site.restore, site.sign_in, site.sign_up]
    upheavals = [*upheavals * 2, site.delete, site.hold, site.release]
    site.random.shuffle(upheavals)
    compared = 0
    for upheaval in upheavals:
        if not Player.objects.filter(user=None):
            site.arrive()
        for _ in range(5):
            site.finish()
        upheaval()
        compared += site.check()
    assert compared > 200
