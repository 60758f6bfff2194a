"""Every page that shows games, with plenty to show."""

from datetime import timedelta
from random import Random

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone
from playwright.sync_api import expect

from games.models.games import Game, Mode, Status
from games.models.players import User
from games.models.races import Strength
from games.services.races import requests
from games.solver.reasons import Theme
from tests.browser.pages import Table, press, sign_in
from tests.factories import make_account, make_finished, make_game, play
from tests.leaderboards.results import make_daily, make_result
from tests.puzzles.helpers import attempt, stock_puzzles
from tests.races.rooms import finish, games_of, go_on, lobby_of
from tests.rivals.races import rated_race
from tests.stock import stock_deals, winning_moves
from tests.vectors import steps_of

NAMES = ["Ada", "Zoë", "W" * 24, "مريم", "Bo", "千尋", "<b>Cy</b>", "Dmitri the Patient"]
PAST = timezone.now() - timedelta(days=3)


@pytest.fixture(scope="module")
def players(shared_db):
    stock_deals()
    luck, today = Random(7), timezone.localdate()
    players = [make_account(name) for name in [*NAMES, *(f"Player {n}" for n in range(45))]]

    def result(player, **when):
        score = min(luck.randint(8, 60), 48)
        make_result(player, score, luck.randint(80, 220), luck.randint(90_000, 900_000), **when)

    for player in players:
        result(player)
        result(player, day=PAST.date(), at=PAST)
    for player in players[1:12]:
        result(player, day=today)
    for days in range(1, 20):
        result(players[0], at=timezone.now() - timedelta(days=days))
        rated_race(*luck.sample(players[:8], 3), ended_at=PAST + timedelta(hours=days))
    Game.objects.in_hand().update(status=Status.TIMED_OUT, ended_at=PAST)
    make_result(players[2], 48, 1000, 4_000_000, held=True)
    return players


@pytest.fixture
def ada(players, page, server):
    sign_in(page, server, players[0])
    return players[0]


def test_the_table(tour, page, table):
    table.deal("2").play(steps_of("2")[:30]).saved()
    tour.look("table")
    for button in ("Settings", "Keys", "Practice", "Give Up"):
        press(page, button)
        tour.look(f"dialog {button}")
        page.keyboard.press("Escape")
    press(page, "Pause")
    expect(table.button("Resume")).to_be_visible()
    tour.look("paused")
    tour.visit("history of a guest", "/history/")
    tour.visit("account of a guest", "/account/")


def test_after_a_game(tour, page, table, ada):
    won = make_finished(ada, ms_each=2000)
    table.open(won.id)
    expect(table.result).to_contain_text("leaderboard")
    tour.look("result")
    press(page, "Replay")
    page.get_by_role("slider").fill("40")
    tour.look("replay")
    tour.visit("proof", f"/games/{won.id}/fairness/")
    tour.visit("ghost", f"/ghosts/{won.id}/")


def test_records(tour, page, ada, players):
    play(make_game(ada), steps_of("2")[:30])
    make_game(ada, mode=Mode.PRACTICE)
    tour.visit("welcome back", "/")
    tour.visit("history", "/history/")
    for theme in Theme.HOME, Theme.ORDER:
        for puzzle in stock_puzzles(3, theme=theme):
            attempt(players[2], puzzle, solved=theme == Theme.HOME)
    tour.visit("profile", players[2].get_absolute_url())
    tour.visit("leaderboard", "/leaderboard/")
    tour.visit("ratings", "/leaderboard/ratings/")
    tour.visit("daily", "/daily/")

    deal = make_daily(timezone.localdate())
    play(make_game(ada, deal=deal, mode=Mode.DAILY), [*winning_moves(deal)[:60], "give_up"])
    tour.visit("daily played", "/daily/")
    page.goto(f"/daily/{PAST.date()}/?page=2")
    page.get_by_text("The solver’s win", exact=True).click()
    tour.look("daily opened")


def test_a_race(tour, page, ada, players, new_page):
    race = lobby_of(players[:4], minutes=15, is_public=True)
    requests.add_bot(code=race.code, host=ada, strength=Strength.NOVICE)
    Table(new_page()).deal()
    tour.visit("races", "/races/")
    tour.visit("lobby", race.get_absolute_url())

    requests.start(code=race.code, host=ada)
    race = go_on(race, 90)
    for game, moves in zip(games_of(race), (40, 70, 20, 55), strict=False):
        play(game, winning_moves(race.deal)[:moves])
    page.reload()
    table = Table(page).ready()
    tour.look("racing")
    table.concede()
    expect(page.locator("#watching")).to_be_visible()
    tour.look("watching")
    finish(race)
    page.reload()
    expect(page.locator(".boards figure")).to_have_count(5)
    tour.look("podium")


def test_the_admin(tour, ada, players):
    User.objects.filter(player=ada).update(is_staff=True, is_superuser=True)
    Group.objects.create(name="Moderators")
    rival = players[2]
    tour.visit("admin", "/admin/")
    for kind, row in ("game", rival.games.first()), ("player", rival), ("user", rival.user):
        tour.visit(f"admin {kind}s", f"/admin/games/{kind}/?q={rival.name}")
        tour.visit(f"admin {kind}", f"/admin/games/{kind}/{row.pk}/change/")
    tour.visit("admin log", f"/admin/games/player/{rival.pk}/history/")
    tour.visit("admin password", f"/admin/games/user/{rival.user_id}/password/")
    tour.visit("admin groups", "/admin/auth/group/")
    tour.visit("admin group", "/admin/auth/group/add/")
    tour.visit("admin emails", "/admin/account/emailaddress/")
