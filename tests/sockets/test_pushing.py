"""Every change reaches the player's other tabs, and whoever watches."""

from games.models.games import Game
from games.models.players import Player
from tests.vectors import steps_of


def test_tabs_and_spectators_get_every_state_once(visit):
    player = visit()
    tab = player.sit("2")
    others = [player.watch(tab.state), visit().watch(tab.state)]
    boards = [tab.play([step])["board"] for step in steps_of("2")[:10]]

    for other in others:
        assert [other.receive()["board"] for _ in boards] == boards
        assert other.is_quiet()
    assert [other.state["yours"] for other in others] == [True, False]


def test_of_two_tabs_that_move_from_one_state_only_one_is_taken(visitor):
    first = visitor.sit("1")
    second = visitor.watch(first.state)
    first.send({"type": "move", "version": 0, "card": "8H", "id": 1})
    second.send({"type": "move", "version": 0, "card": "5S", "id": 1})

    answers = [tab.reply_to(1) for tab in (first, second)]
    refused, taken = sorted(answers, key=lambda answer: answer["type"])
    assert (refused["reason"], taken["version"]) == ("stale", 1)
    assert refused["state"]["board"] == taken["board"]
    assert Game.objects.get(id=taken["id"]).actions.count() == 1


def test_dealing_again_tells_the_old_games_tabs(visitor):
    tab = visitor.sit()
    visitor.deal()
    assert tab.receive()["status"] == "gave_up"


def test_a_pause_hides_the_board_from_everyone(visit):
    player = visit().sit()
    spectator = visit().watch(player.state)
    board = spectator.state["board"]
    assert player.act("pause")["board"] is None
    assert spectator.receive()["board"] is None
    assert player.act("resume")["board"] == board is not None


def test_a_private_players_live_game_is_hidden(visit):
    game = visit().deal()
    Player.objects.filter(games=game["id"]).update(is_private=True)
    state = visit().watch(game).state
    assert (state["board"], state["player"]) == (None, None)


def test_a_socket_that_asks_hears_how_many_are_watching(visit):
    player = visit()
    game = player.deal()
    tab = player.socket(f"/ws/games/{game['id']}/?audience")
    assert tab.receive() == {"type": "audience", "watching": 0}
    spectator = visit().watch(game)
    assert tab.receive()["watching"] == 1
    spectator.connection.close()
    assert tab.receive()["watching"] == 0
