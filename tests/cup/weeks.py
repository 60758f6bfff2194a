"""Cups with any results that a test wants."""

from django.utils import timezone

from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game, Mode, Status
from games.models.pace import Pace
from games.models.players import Player
from games.selectors.cups import LEVELS, close_of
from games.services.contests.entering import open_contest
from tests.factories import make_game
from tests.stock import WINNABLE


def make_cup(week) -> Contest:
    known = [next(each for each in WINNABLE if each["difficulty"] == level) for level in LEVELS]
    deals = [Deal.objects.create(**each) for each in known]
    return open_contest(code=week.isoformat(), mode=Mode.CUP, deals=deals, closes_at=close_of(week))


def make_try(player, cup, number, score=48, moves=100, ms=200_000, **marks) -> Game:
    game = make_game(player, deal=cup.deals.get(number=number), mode=Mode.CUP)
    status = Status.WON if score == 48 else Status.GAVE_UP
    counters = {"score": score, "moves": moves, "elapsed_ms": ms, "status": status}
    vars(game).update(counters, ended_at=timezone.now(), deadline=cup.closes_at, **marks)
    game.save()
    return game


def make_pace(cup, number, setter, *result) -> Game:
    bot = Player.objects.get_or_create(is_bot=True, name=f"{setter.title()} Bot")[0]
    game = make_try(bot, cup, number, *result)
    Pace.objects.create(deal=game.deal, setter=setter, game=game)
    return game
