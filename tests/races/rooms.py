"""Races at each stage, made through the real services. Waits are cut short in the database."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from games.models.games import Game
from games.models.races import Race
from games.services.guests import create_guest
from games.services.races import course, requests
from tests.factories import play
from tests.stock import stock_deals


def guests(count):
    return [create_guest() for _ in range(count)]


def lobby_of(players, **options):
    """The first of the players is the host."""
    race = requests.create(host=players[0], **{"minutes": 5, **options})
    for player in players[1:]:
        requests.join(code=race.code, player=player)
    return Race.objects.get(code=race.code)


@transaction.atomic
def age(code, seconds):
    """Move a race's start and deadline into the past, as if so much time had gone by."""
    by = timedelta(seconds=seconds)
    times = {name: F(name) - by for name in ("starts_at", "countdown_at", "due_at")}
    Race.objects.filter(code=code).update(**times)
    Game.objects.filter(race=code).update(
        started_at=F("started_at") - by, deadline=F("deadline") - by
    )


def go_on(race, seconds=0):
    """The race after so much time, and after the step that a server would then take."""
    age(race.code, seconds)
    course.catch_up(race.code)
    return Race.objects.get(code=race.code)


def running_race(players, *, elapsed=0, **options):
    stock_deals()
    race = lobby_of(players, **options)
    requests.start(code=race.code, host=players[0])
    return go_on(race, 3 + elapsed)


def games_of(race):
    """In the order in which their players joined."""
    return list(Game.objects.whole().filter(race=race).order_by("entrant__id"))


def finish(race):
    """All who still play give up."""
    for game in games_of(race):
        if not game.is_finished:
            play(game, ["give_up"])
    return go_on(race)


def gather(visitors):
    """The code of a lobby that these visitors of a real server have joined. The first hosts."""
    stock_deals()
    code = visitors[0].post("/api/races").json()["code"]
    for visitor in visitors[1:]:
        visitor.post(f"/api/races/{code}/join")
    return code
