"""Nothing of an unopened challenge or cup reaches anyone but through their own game.

The addresses come from the site's own list of routes, so a new one is searched without being named.
"""

import re
from itertools import product

import pytest
from django.test import Client

from games.engine import seeds
from games.models.games import Game
from games.models.players import User
from games.selectors.cups import week_of
from games.services.challenges.making import challenge_all
from games.services.contests.entering import enter
from games.services.dealing import start_retry
from games.services.pace import set_pace
from games.urls import urlpatterns
from tests.contests.helpers import run_out
from tests.cup.weeks import make_cup
from tests.daily.test_secrecy import ANY_CARD, admin_paths, read
from tests.factories import play
from tests.groups.circles import group_of
from tests.leaderboards.results import NOON
from tests.stock import winning_moves

#: Ann's time, as a page and as JSON would say it. No other figure looks like it.
MS_EACH, TIME = 111_111, re.compile(r"\b38:53\b|\b2333331\b")
#: These show cards of their own, and take nothing that could name a deal.
OWN_CARDS = ("rules/", "learn/", "puzzles/", "service-worker.js")
PARAMETER = re.compile(r"<\w+:(\w+)>")


class Scene:
    """In one group, Ann has finished and is retrying, Bob is playing, and Cy has yet to begin."""

    def __init__(self, kind, person):
        self.ann, self.bob, self.cy = people = [person(name) for name in ("Ann", "Bob", "Cy")]
        players = [each.player for each in people]
        self.group = group_of(*players)
        if kind == "cup":
            self.contest = make_cup(week_of(NOON))
            set_pace(self.contest.deals.get(number=1))
        else:
            self.contest = challenge_all(maker=players[0], players=players).contest
        ended, going = (enter(player=each, contest=self.contest)[0] for each in players[:2])
        self.deal, line = ended.deal, winning_moves(ended.deal)
        play(ended, [*line[:20], "give_up"], ms_each=MS_EACH)
        play(going, [*line[:9], "reshuffle"])
        retry = start_retry(player=players[0], original=ended, from_version=5)
        self.anns, self.bobs = [ended, play(retry, ["give_up"])], [going]
        self.bots = list(Game.objects.filter(player__is_bot=True)[:1])

    def paths(self, games):
        code, ids = self.contest.code, [game.id for game in games]
        known = {
            "code": [code, self.group.code],
            "week": [code],
            "number": [1],
            "day": [NOON.date()],
        }
        known |= {"game_id": ids, "ghost_id": ids[:1], "name": ["Ann", "Bob"]}
        for route in (str(each.pattern) for each in urlpatterns):
            if not route.startswith(OWN_CARDS):
                for values in product(*(known.get(name, [1]) for name in PARAMETER.findall(route))):
                    yield "/" + PARAMETER.sub("{}", route).format(*values)
        yield from (f"/analysis/?game={game_id}&at=5" for game_id in ids)

    def leaks(self, client, paths):
        """What was found, and where."""
        found = set()
        for path in paths:
            text = read(client, path)
            signs = {
                "seed": self.deal.seed in text or self.deal.line[:40] in text,
                "cards": len(set(ANY_CARD.findall(text))) > 4,
                "result": TIME.search(text),
            }
            found |= {(what, path) for what, is_there in signs.items() if is_there}
        return found


@pytest.fixture(params=["challenge", "cup"])
def scene(request, person, time_machine, settings):
    settings.RATE_LIMITS = False
    time_machine.move_to(NOON, tick=False)
    return Scene(request.param, person)


def kinds(found):
    return {what for what, _ in found}


def test_no_page_route_export_or_preview_gives_it_away(scene):
    everyones = [*scene.anns, *scene.bobs, *scene.bots]
    assert scene.leaks(Client(), scene.paths(scene.anns[:1])) == set()
    assert scene.leaks(scene.cy, scene.paths(everyones)) == set()
    assert scene.leaks(scene.bob, scene.paths(scene.anns[:1])) == set()
    found = scene.leaks(scene.ann, scene.paths([*scene.bobs, *scene.bots]))
    assert kinds(found - {("cards", "/api/history")}) == {"result"}  # That lists her own board.
    own = [f"/api/games/{game.id}{tail}" for game in scene.anns for tail in ("", "/replay")]
    assert kinds(scene.leaks(scene.ann, own)) == {"result", "cards"}

    User.objects.filter(player=scene.cy.player).update(is_staff=True, is_superuser=True)
    assert kinds(scene.leaks(scene.cy, admin_paths([*scene.anns, *scene.bobs]))) <= {"result"}

    run_out(scene.contest)  # The same search finds all of it once the deal has opened.
    opened = [scene.anns[0].event_url, f"/games/{scene.anns[0].id}/"]
    assert kinds(scene.leaks(Client(), opened)) == {"seed", "cards", "result"}


def test_nobody_else_can_retry_it_until_it_opens(scene):
    def retry(game):
        return scene.cy.ask("games", mode="practice", retry=game.id)

    games = [*scene.anns, *scene.bobs, *scene.bots]
    assert {retry(game).status_code for game in games} == {403}
    run_out(scene.contest)
    assert retry(games[0]).json()["board"] == list(seeds.deal(scene.deal.seed))
