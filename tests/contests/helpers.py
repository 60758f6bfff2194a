"""Contests on known seeds, made and played through the real services."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.modes import Mode
from games.services.contests.entering import enter, open_contest
from tests.factories import play
from tests.stock import winning_moves
from tests.vectors import steps_of


class Person(Client):
    """A browser, with what its `player` does in challenges."""

    def ask(self, path, **body):
        return self.post(f"/api/{path}", body, content_type="application/json")

    def challenge(self, **body):
        made = self.ask("challenges", **body)
        assert made.status_code == 201, made.json()
        return made.json()["code"]

    def begin(self, code):
        return Game.objects.get(id=self.ask(f"challenges/{code}/play").json()["id"])

    def answer(self, code, moves, *, ms_each=1000):
        """So many moves of the deal's win, and a give-up."""
        game = self.begin(code)
        return play(game, [*winning_moves(game.deal)[:moves], "give_up"], ms_each=ms_each)

    def sees(self, code):
        return self.get(f"/api/challenges/{code}").json()

    def news(self):
        return list(self.player.news.order_by("pk").values_list("kind", flat=True))


def make_contest(*seeds, code="2020-01-06", mode=Mode.CUP):
    deals = [Deal.objects.create(seed=seed) for seed in seeds or ["2"]]
    closes_at = timezone.now() + timedelta(days=1)
    return open_contest(code=code, mode=mode, deals=deals, closes_at=closes_at)


def finish(game, steps, *, ms_each=1000):
    """The first steps of the known game on its seed, and a give-up."""
    known = steps_of(game.deal.seed, game.variant)
    return play(game, [*known[:steps], "give_up"], ms_each=ms_each)


def take_try(player, contest, steps, *, number=1, ms_each=1000):
    return finish(enter(player=player, contest=contest, number=number)[0], steps, ms_each=ms_each)


def run_out(contest):
    """Let its closing time come."""
    now = timezone.now()
    Game.objects.filter(deal__contest=contest, mode=contest.mode).update(deadline=now)
    contest.deals.update(opens_at=now)
    Contest.objects.filter(pk=contest.pk).update(closes_at=now)
    contest.refresh_from_db()
