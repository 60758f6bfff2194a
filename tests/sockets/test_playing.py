import pytest

from games.engine import play as rules
from games.engine.seeds import commitment
from games.models.games import Game
from tests.clients import message_for
from tests.vectors import GAMES, board_of, steps_of


@pytest.mark.parametrize("seed", GAMES)
def test_a_whole_game_is_stored_and_replays_to_its_result(visitor, seed):
    case = GAMES[seed]
    state = visitor.sit(seed).play(steps_of(seed))

    assert tuple(state["board"]) == board_of(case["board"])
    for field in ("status", "score", "moves", "reshuffles_left"):
        assert state[field] == case[field]
    game = Game.objects.get(id=state["id"])
    logged = [action.step for action in game.actions.all()]
    *_, replayed = rules.replay(seed, logged)
    assert logged == steps_of(seed)
    assert game.play == replayed._replace(trail=b"")


def test_an_answer_comes_only_once_its_action_is_committed(visitor):
    socket = visitor.sit("2")
    for step in steps_of("2")[:20]:
        state = socket.play([step])
        assert Game.objects.get(id=state["id"]).actions.count() == state["version"]


def test_actions_sent_without_waiting_are_each_answered_once_in_order(visitor):
    socket = visitor.sit("2")
    steps = steps_of("2")[:40]
    for version, step in enumerate(steps):
        socket.send({**message_for(step), "version": version, "id": f"a{version}"})

    answers = [socket.receive() for _ in steps]
    assert [(a["reply_to"], a["version"]) for a in answers] == [(f"a{n}", n + 1) for n in range(40)]
    assert socket.is_quiet()


def test_an_action_sent_twice_is_applied_once(visitor):
    socket = visitor.sit("1")
    socket.act("move", card="8H")
    again = socket.act("move", card="8H", version=0)
    assert (again["reason"], again["state"]["moves"]) == ("stale", 1)


def test_a_move_without_a_slot_goes_to_the_default_gap_and_is_logged_there(visitor):
    state = visitor.sit("1").act("move", card="8H")
    assert state["board"][33] == "8H"
    assert Game.objects.get(id=state["id"]).actions.get().to == 33


def test_a_reshuffle_cannot_be_undone(visitor):
    socket = visitor.sit("1")
    socket.act("move", card="8H")
    assert socket.act("reshuffle")["can_undo"] is False
    assert socket.act("undo")["reason"] == "illegal"


def test_a_new_socket_finds_the_game_as_it_was_left(visitor):
    left = visitor.sit("2").play(steps_of("2")[:5])
    socket = visitor.watch(left)
    assert socket.state["elapsed_ms"] >= left["elapsed_ms"]
    assert socket.state | {"elapsed_ms": 0} == left | {"elapsed_ms": 0}
    assert socket.play(["undo"] * 5)["board"] == list(rules.start("2").board)


def test_the_client_cannot_claim_a_board_a_score_or_a_time(visitor):
    socket = visitor.sit("1")
    state = socket.act("give_up", board=[], score=48, elapsed_ms=-5, status="won")
    assert (state["status"], state["score"]) == ("gave_up", 0)
    assert state["elapsed_ms"] >= 0


def test_a_classic_seed_is_secret_until_the_game_ends(visitor, server):
    socket = visitor.sit()
    dealt = socket.state
    seed = Game.objects.get(id=dealt["id"]).deal.seed
    seen = [str(socket.act(kind)) for kind in ("reshuffle", "undo", "nonsense")]
    seen += [
        visitor.get(path.format(dealt["id"])).text
        for path in ("/", "/games/{}/", "/api/games/{}", "/api/games/{}/replay")
    ]
    assert seed not in " ".join([*seen, str(dealt), server.log])

    assert socket.act("give_up")["seed"] == seed
    assert commitment(seed) == dealt["commitment"]
    assert list(rules.start(seed).board) == dealt["board"]
