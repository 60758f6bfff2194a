"""A right-to-left name reorders the words around it, unless it is set apart from them."""

import re

from games.services.races import requests
from games.templatetags.names import isolated
from tests.factories import make_account, make_finished, make_game
from tests.signing import PASSWORD
from tests.stock import stock_deals

NAME = "7 مريم"
#: Set apart, or not drawn as part of a sentence: data for scripts, and labels that are only spoken.
APART = re.compile(
    rf'<bdi>{NAME}</bdi>|\u2068{NAME}\u2069|<script.*?</script>|(aria-label|data-player)="[^"]*"',
    re.DOTALL,
)


def test_every_page_sets_a_name_apart(client, db):
    stock_deals()
    player = make_account(NAME, PASSWORD)
    game = make_finished(player)
    make_game(player)
    requests.join_quick(player=player)
    paths = ["/races/", "/leaderboard/", game.get_absolute_url(), f"/ghosts/{game.id}/"]
    pages = [client.get(path) for path in [*paths, player.get_absolute_url()]]
    signing_in = {"login": NAME, "password": PASSWORD, "next": "/history/"}
    pages += [client.post("/accounts/login/", signing_in, follow=True), client.get("/account/")]

    for page in pages:
        assert NAME in page.text, page.wsgi_request.path
        assert [line for line in APART.sub("", page.text).splitlines() if NAME in line] == []


def test_other_names_stay_as_they_are():
    names = ["Zoë", "Иван", "美咲", "7 up"]
    assert [isolated(name) for name in names] == names
