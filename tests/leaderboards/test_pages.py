import pytest

from games.services import accounts, moderation
from tests.factories import make_account
from tests.leaderboards.results import NOON, make_result

pytestmark = pytest.mark.django_db
TODAY = NOON.date()
DAILY_ROUTE = f"/api/daily/{TODAY}/leaderboard"


@pytest.fixture(autouse=True)
def at_noon(time_machine):
    time_machine.move_to(NOON)


def fill(players):
    """So many players on every leaderboard. Returns the last in rank."""
    for n in range(1, players + 1):
        player = make_account(f"Player {n}")
        make_result(player, moves=n, ms=n)
        make_result(player, moves=n, ms=n, day=TODAY)
    return player


def test_fifty_rows_a_page_and_the_askers_own_from_far_down(client):
    client.force_login(fill(53).user)
    for route in ("/api/leaderboard", DAILY_ROUTE):
        pages = [client.get(route, {"page": page}).json() for page in (1, 2, 3)]
        ranks = [[row["rank"] for row in page["rows"]] for page in pages]
        assert ranks == [list(range(1, 51)), [51, 52, 53], []]
        assert [page["you"] for page in pages] == [pages[1]["rows"][-1]] * 3
    for path in ("/leaderboard/", "/daily/"):
        first, second, third = (client.get(path, {"page": page}).text for page in (1, 2, 3))
        assert "You are <b>53rd</b> of 53" in first
        assert [text.count('id="you"') for text in (first, second)] == [1, 1]
        assert ("Player 52" in first, "Player 52" in second) == (False, True)
        assert "The list ends before page 3" in third


@pytest.mark.parametrize("players", [1, 51])
def test_the_number_of_queries_does_not_grow(client, django_assert_num_queries, players):
    client.force_login(fill(players).user)
    pinned = {"/api/leaderboard": 6, DAILY_ROUTE: 6, "/leaderboard/": 9, "/daily/": 20}
    for path, queries in pinned.items():
        with django_assert_num_queries(queries):
            assert client.get(path).status_code == 200


def test_a_row_links_to_its_replay_its_ghost_and_a_public_profile(client):
    game = make_result(make_account("Zoë 1"))
    links = [f"/games/{game.id}/#replay", f"/ghosts/{game.id}/", game.player.get_absolute_url()]
    assert [link in client.get("/leaderboard/").text for link in links] == [True, True, True]
    accounts.set_privacy(player=game.player, is_private=True)
    assert [link in client.get("/leaderboard/").text for link in links] == [True, True, False]


def test_a_name_stays_text(client):
    make_result(make_account('<b id="x">'))
    text = client.get("/leaderboard/").text
    assert ("<bdi>&lt;b id=&quot;x&quot;&gt;</bdi>" in text, '<b id="x">' in text) == (True, False)


def test_a_banned_player_is_told(client):
    player = fill(2)
    moderation.set_banned(player=player, banned=True)
    client.force_login(player.user)
    assert "Staff have removed you" in client.get("/leaderboard/").text


@pytest.mark.parametrize(
    "query",
    ["page=0", "page=-1", "page=1000001", f"page={10**30}", "page=two", "by=luck", "by=%00"],
)
def test_a_bad_query_is_refused_by_name(client, query):
    field = query.split("=")[0]
    for route in ("/api/leaderboard", DAILY_ROUTE):
        response = client.get(f"{route}?{query}")
        assert (response.status_code, response.json()["reason"]) == (400, "malformed")
        assert field in response.json()["message"]
    for path in ("/leaderboard/", "/daily/"):
        assert client.get(f"{path}?{query}").status_code == 400


def test_an_unknown_period_is_refused_by_name(client):
    for path in ("/api/leaderboard", "/leaderboard/"):
        response = client.get(path, {"period": "year"})
        assert (response.status_code, "period" in response.text) == (400, True)


@pytest.mark.parametrize(
    ("day", "why"),
    [
        ("2030-05-02", "still to come"),
        ("9999-12-31", "still to come"),
        ("2030-02-30", "no such day"),
        ("0000-01-01", "no such day"),
        ("today", "no such day"),
        ("%00", "no such day"),
    ],
)
def test_a_day_that_has_not_been_is_not_found(client, day, why):
    response = client.get(f"/api/daily/{day}/leaderboard")
    assert (response.status_code, why in response.json()["message"]) == (404, True)
    assert client.get(f"/daily/{day}/").status_code == 404


@pytest.mark.parametrize(
    ("day", "words"), [("2030-04-30", "Practise this deal"), ("0001-01-01", "No daily was dealt")]
)
def test_a_past_day_without_a_daily_is_empty(client, day, words):
    assert client.get(f"/api/daily/{day}/leaderboard").json() == {"rows": [], "you": None}
    assert words in client.get(f"/daily/{day}/").text
