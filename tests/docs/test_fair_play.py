"""The script of docs/programmers/formats.md, on a real server."""

from games.engine.seeds import commitment
from tests.docs.scripts import run_script
from tests.factories import make_finished


def check(server, game_id, promised):
    run = run_script("programmers/formats.md", server.url, game_id, promised)
    return run.returncode, (run.stdout + run.stderr).strip()


def test_a_secret_seed_can_be_checked_once_its_game_ends(server, visitor):
    socket = visitor.sit()
    game_id, promised = socket.state["id"], socket.state["commitment"]
    assert check(server, game_id, promised) == (1, "This deal has not opened yet.")
    seed = socket.play(["reshuffle", "reshuffle", "give_up"])["seed"]
    good = f"The seed {seed} matches the commitment, the deal and 2 reshuffles."
    assert check(server, game_id, promised) == (0, good)
    bad = "The seed does not match the commitment."
    assert check(server, game_id, commitment("another")) == (1, bad)


def test_it_follows_undos_and_placed_cards_through_three_reshuffles(server):
    game = make_finished(seed="14")
    good = "The seed 14 matches the commitment, the deal and 3 reshuffles."
    assert check(server, game.id, commitment("14")) == (0, good)
