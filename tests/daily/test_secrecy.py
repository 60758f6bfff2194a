"""Nothing of an unopened daily reaches anyone but through their own game."""

import html
import re
from datetime import timedelta

import pytest

from games.engine import seeds
from games.models.games import Game
from games.models.groups import Group
from games.models.players import User
from games.services.daily import start_daily
from games.services.dealing import start_retry
from tests.accounts.browsing import streamed
from tests.factories import play
from tests.groups.circles import group_of
from tests.leaderboards.results import NOON
from tests.stock import winning_moves

TODAY = NOON.date()
OPENING = NOON + timedelta(hours=13)
ANY_CARD = re.compile(r"(?<![\w%-])[2-9TJQK][CDHS](?![\w-])|(?:10|[2-9JQK])[♣♦♥♠]")


@pytest.fixture
def games(sign_in):
    """Ann has won and is retrying, and Bob is in the middle of his."""
    won, going = (start_daily(player=sign_in(name).player)[0] for name in ("Ann", "Bob"))
    line = winning_moves(won.deal)
    group_of(won.player, going.player)
    play(won, line)
    play(going, [*line[:9], "reshuffle"])
    return won, going, start_retry(player=won.player, original=won, from_version=5)


def read(client, path):
    response = client.get(path, follow=True)
    assert response.status_code < 500, path
    body = streamed(response) if response.streaming else response.content
    return html.unescape(body.decode())


def public_paths(games):
    yield from ["/", "/daily/", f"/daily/{TODAY}/", f"/api/daily/{TODAY}/leaderboard"]
    yield from ["/leaderboard/", "/api/leaderboard", "/races/", "/players/Ann/", "/players/Bob/"]
    yield from [
        "/history/",
        "/api/history",
        "/api/habits",
        "/account/games.json",
        "/account/games.csv",
    ]
    yield from ["/inbox/", "/api/inbox", "/groups/"]
    for group in Group.objects.all():
        yield from (f"/groups/{group.code}/{tail}" for tail in ("", "members/"))
    for game in games:
        yield from (f"/games/{game.id}/{tail}" for tail in ("", "review/"))
        yield from (
            f"/api/games/{game.id}{tail}"
            for tail in ("", "/replay", "/review", "/moments", "/summary")
        )
        yield f"/ghosts/{game.id}/"
        yield f"/analysis/?game={game.id}&at=5"


def admin_paths(games):
    yield from (f"/admin/{tail}" for tail in ("", "games/game/", "games/player/", "games/deal/"))
    yield from ["/admin/fair-play/", "/admin/games/group/"]
    for game in games:
        subjects = {"game": game.id, "player": game.player_id, "user": game.player.user_id}
        for kind, pk in subjects.items():
            yield from (f"/admin/games/{kind}/{pk}/{tail}/" for tail in ("change", "delete"))


def leaks(client, paths, seed):
    """The paths that show the seed, or name as many cards as no page's own words do."""
    texts = {path: read(client, path) for path in paths}
    return [p for p, text in texts.items() if seed in text or len(set(ANY_CARD.findall(text))) > 4]


def test_not_to_a_stranger_a_rival_or_staff(games, client, sign_in, clock):
    staff = sign_in("Staff")
    User.objects.filter(username="Staff").update(is_staff=True, is_superuser=True)
    seed = games[0].deal.seed
    clock.move_to(OPENING - timedelta(milliseconds=1), tick=False)
    assert leaks(client, public_paths(games), seed) == []
    assert leaks(staff, [*public_paths(games), *admin_paths(games)], seed) == []
    client.force_login(games[1].player.user)
    others = [games[0], games[2]]
    assert leaks(client, (p for p in public_paths(others) if "/account/" not in p), seed) == []

    clock.move_to(OPENING)  # The same search finds all of it once the deal has opened.
    opened = {f"/daily/{TODAY}/", f"/games/{games[0].id}/", f"/api/games/{games[0].id}/replay"}
    opened.add(f"/analysis/?game={games[0].id}&at=5")
    opened.add(f"/api/games/{games[0].id}/moments")
    assert set(leaks(staff, opened, seed)) == opened
    assert leaks(staff, admin_paths(games), seed) == []


def test_its_own_player_gets_no_seed_no_line_and_no_hint(games, client):
    going = games[1]
    client.force_login(going.player.user)
    play(going, ["give_up"])
    unplayed = " ".join(going.deal.line.split()[9:12])
    for path in public_paths(games):
        text = read(client, path)
        assert going.deal.seed not in text, path
        assert unplayed not in text, path
    assert leaks(client, ["/daily/"], going.deal.seed) == []
    assert client.get(f"/api/games/{going.id}/review").status_code == 403
    rounds = client.get(f"/api/games/{going.id}/moments").json()["rounds"]
    assert [(round["line"], round["possible"]) for round in rounds] == [([], None)] * 2
    assert not games[2].allows_hints(NOON)


def test_nobody_else_can_retry_it_until_it_opens(games, client, clock):
    def retry(game, **more):
        body = {"mode": "practice", "retry": game.id, **more}
        return client.post("/api/games", body, content_type="application/json")

    for game in games:
        assert (retry(game).status_code, retry(game, **{"from": 3}).status_code) == (403, 403)
    assert Game.objects.count() == len(games)
    clock.move_to(OPENING)
    assert retry(games[0]).json()["board"] == list(seeds.deal(games[0].deal.seed))
