"""The pages on the API, against the code."""

import re

from games import urls
from games.models.games import Game
from games.services import tokens
from tests.docs.scripts import page, run_script
from tests.factories import make_account


def test_its_bot_plays_a_whole_game(server):
    run = run_script("programmers/api.md", server.url, "any-seed")
    assert run.returncode == 0, run.stderr
    game = Game.objects.get(player__user=None)
    assert game.status in ("won", "stuck")
    assert game.moves > 20
    assert run.stdout == f"{game.status} with {game.score} placed: {server.url}/games/{game.id}/\n"


def test_the_bot_with_a_token_wins_a_game(server, monkeypatch):
    hal = make_account("Hal")
    monkeypatch.setenv("TOKEN", tokens.make(player=hal, name="My bot"))
    run = run_script("programmers/tokens.md", server.url, "any-seed")
    assert (run.stderr, run.stdout) == ("", f"Hal: won with {hal.games.get().score} placed\n")


def test_it_lists_the_json_routes_and_no_others():
    def shapes(paths):
        return {re.sub(r"<.*?>", "<>", path) for path in paths if path.startswith("api/")}

    documented = re.findall(r"`(?:GET|POST) /(.*?)`", page("programmers/routes.md"))
    assert shapes(documented) == shapes(str(route.pattern) for route in urls.urlpatterns)
