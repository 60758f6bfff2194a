"""Races made through the real services, for tests of what an account does to them."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from games.services.races import course, requests
from tests.factories import play
from tests.stock import stock_deals


def race_between(host, rival):
    """A race that has been running for a few seconds."""
    stock_deals()
    with time_machine.travel(timezone.now() - timedelta(seconds=10)):
        race = requests.create(host=host, minutes=5)
        requests.join(code=race.code, player=rival)
        requests.start(code=race.code, host=host)
    course.advance(race.code)
    return race


def finish(race):
    for game in race.games.all():
        play(game, ["reshuffle", "give_up"])
    course.advance(race.code)
    return race
