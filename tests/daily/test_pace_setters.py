"""The bots that play every daily."""

from datetime import timedelta

import pytest

from games.models.deals import Deal
from games.models.games import Game
from games.models.pace import Pace
from games.protocol.pace import verdict_on
from games.selectors.audit import faults_of
from games.selectors.dailies import DAY
from games.selectors.pace import deals_without_pace, paces_on
from games.services import pace
from games.services.daily import practise_daily
from games.solver.pace import games_on
from tests.daily.test_secrecy import OPENING, leaks, public_paths
from tests.factories import make_account, play
from tests.leaderboards.results import NOON, make_daily, make_result, names
from tests.stock import winning_moves

TODAY = NOON.date()


def test_their_games_are_real_stored_once_and_secret_until_the_deal_opens(clock, client):
    deal, earlier = make_daily(TODAY), make_daily(TODAY - timedelta(days=3))
    assert deals_without_pace(9) == [deal, earlier]
    unpaced = client.get("/daily/").text
    pace.set_pace(deal)
    pace._store(deal, games_on(deal.seed))  # As a slower process would.
    assert deals_without_pace(9) == [earlier]

    games = [each.game for each in paces_on(deal)]
    assert (len(games), Game.objects.count()) == (4, 4)
    for game in games:
        assert (faults_of(game), game.ended_at, game.unranked(NOON)) == ([], NOON, None)
        assert 2000 < game.elapsed_ms / game.moves < 5000
    route, page = f"/api/daily/{TODAY}", client.get("/daily/").text
    assert names(client, f"{route}/leaderboard") == []
    listed = client.get(f"{route}/pace-setters").json()["rows"]
    assert [(row["game"], row["bot"]) for row in listed] == [(game.id, True) for game in games]
    assert (page.count(">Bot</span>"), page.count(" bot</text>")) == (4, 4)
    assert ('data-stamp="0-0"' in unpaced, 'data-stamp="0-0"' in page) == (True, False)

    assert leaks(client, [*public_paths(games[:1]), f"{route}/pace-setters"], deal.seed) == []
    clock.move_to(OPENING)
    assert len(client.get(f"/api/games/{games[0].id}/replay").json()["actions"]) == games[0].version
    assert client.get(f"/ghosts/{games[0].id}/").status_code == 200


def test_a_lone_player_is_set_beside_them_on_the_day_and_in_practice(sign_in):
    ann, past = sign_in("Ann"), TODAY - 3 * DAY
    deals = {day: make_daily(day) for day in (TODAY, past)}
    for day, deal in deals.items():
        Pace.objects.create(deal=deal, setter="steady", game=make_result(None, 25, day=day))
    make_result(ann.player, 31, day=TODAY)
    today = ann.get("/daily/").text
    assert "You are the only person ranked here." in today
    assert "Only the pace-setters stand here beside you." in today

    practice = practise_daily(player=ann.player, day=past)
    play(practice, winning_moves(deals[past]))
    assert ">You</text>" in ann.get(f"/daily/{past}/").text
    Game.objects.filter(pk=practice.pk).update(assisted=True)
    assert ">You</text>" not in ann.get(f"/daily/{past}/").text


def test_they_stand_among_the_people_and_take_no_rank(sign_in):
    ann, deal = sign_in("Ann"), make_daily(TODAY)
    for n in range(50):
        make_result(make_account(f"P{n}"), 40, day=TODAY)
    make_result(ann.player, 31, day=TODAY)
    for setter, score in ("keen", 48), ("sharp", 34), ("steady", 25):
        bot = make_result(None, score, day=TODAY)
        Pace.objects.create(deal=deal, setter=setter, game=bot)
    first, second = (ann.get("/daily/", {"page": page}).text for page in (1, 2))
    order = [first.index(name) for name in ("Keen <span", ">P0<", ">P49<", "Sharp <span")]
    assert (order == sorted(order), "Steady <span" in first) == (True, False)
    assert second.index(">Ann</bdi></a></th>") < second.index("Steady <span")
    assert "You are <b>51st</b> of 51" in first
    assert "You beat Steady, and Sharp beat you by 3 cards." in first


@pytest.mark.parametrize(
    ("own", "verdict"),
    [
        ((48, 100, 5), "You beat every pace-setter."),
        ((40, 100, 5), "You tied with Sharp."),
        ((40, 100, 6), "You beat Steady, and Sharp beat you on time."),
        ((40, 101, 4), "You beat Steady, and Sharp beat you by 1 move."),
        ((10, 100, 5), "The nearest pace-setter, Steady, beat you by 20 cards."),
        ((0, 0, 5), None),
    ],
)
def test_the_verdict(own, verdict):
    def game(score, moves, ms):
        return Game(deal=Deal(), score=score, moves=moves, elapsed_ms=ms, ended_at=NOON)

    paces = [Pace(setter=name, game=game(n, 100, 5)) for name, n in (("sharp", 40), ("steady", 30))]
    assert verdict_on(game(*own), paces) == verdict
