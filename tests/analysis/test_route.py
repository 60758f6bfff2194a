"""POST /api/analysis."""

import pytest

from games import limits
from games.engine import play
from games.engine.board import Move, legal_moves, score
from games.engine.variants import VARIANTS
from games.live.waiting import Ticket
from games.services import analysis
from games.services.pool import busy
from games.sessions import PLAYER_KEY
from tests.vectors import CASES, steps_of

pytestmark = pytest.mark.django_db

WIN = [str(step) for step in steps_of("2")]


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The searches that were started. Each is the real one, run at once in this process."""
    started = []

    def enqueue(call, *_):
        started.append(ticket := Ticket(lambda: 0))
        ticket.set_result(call())
        return ticket

    analysis._answers.clear()
    monkeypatch.setattr(analysis.work_pool, "enqueue", enqueue)
    return started


@pytest.fixture
def ask(client):
    return lambda **body: client.post("/api/analysis", body, content_type="application/json")


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_legal_move_has_a_line_that_reaches_its_score(ask, variant):
    steps = ["reshuffle", "reshuffle"]
    *_, position = play.replay("abc", steps, VARIANTS[variant])
    answer = ask(seed=" ABC ", variant=variant.title(), steps=steps).json()
    assert answer["board"] == list(position.board)
    assert {mark["move"] for mark in answer["moves"]} == set(map(str, legal_moves(position.board)))
    for mark in answer["moves"]:
        assert set(mark) == {"move", "score", "proved", "line"}
        assert mark["line"][0] == mark["move"]
        line = [*steps, *map(Move.parse, mark["line"])]
        *_, end = play.replay("abc", line, VARIANTS[variant])
        assert score(end.board) == mark["score"]


def test_a_game_that_is_won_or_stuck_has_no_move_and_needs_no_search(ask, searches):
    for seed in "2", "11":
        assert ask(seed=seed, steps=list(map(str, steps_of(seed)))).json()["moves"] == []
    assert searches == []


def test_steps_are_read_as_people_type_them(ask):
    tens = next(n for n, step in enumerate(WIN) if step.startswith("T"))
    steps = WIN[: tens + 1]
    suits = str.maketrans("CDHS", "♣♦♥♠")
    for typed in (
        [f" {step.lower().replace('t', '10').replace('>', ' > ')} " for step in steps],
        [step.replace("T", "10").translate(suits).replace(">", "->") for step in steps],
        [*steps, "Undo", steps[-1]],
    ):
        assert ask(seed="2", steps=typed).json() == ask(seed="2", steps=steps).json()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"board": CASES["addiction"]["deals"][0]["board"], "seed": None}, "`seed` must be text"),
        ({"seed": " "}, "(its seed) has 1 to 64 characters"),
        ({"variant": "spider"}, "addiction, mini, montana or relaxed, not `spider`"),
        ({"steps": "undo"}, "`steps` must be a list in which each is text"),
        ({"steps": [WIN[0], "AS>3"]}, "Step 2, “AS>3”, cannot be read."),
        ({"steps": ["x" * 999]}, f"Step 1, “{'x' * 20}…”, cannot be read."),
        ({"steps": [WIN[0], WIN[0]]}, f"Step 2, “{WIN[0]}”, cannot be played."),
        ({"steps": [f"{WIN[0][:3]}52"]}, f"can only go to slot {WIN[0][3:]}."),
        ({"steps": ["KS>1"], "variant": "mini"}, "K♠ is not in this game."),
        ({"steps": [WIN[0], "reshuffle", "undo"]}, "Step 3, “undo”, cannot be played. There is no"),
        ({"steps": ["reshuffle"] * 3, "variant": "montana"}, "Step 3, “reshuffle”, cannot be"),
        ({"steps": [*WIN, "reshuffle"]}, "The game is won by then."),
        ({"steps": [WIN[0], "undo"] * 751}, "it has 1,502 steps, and the limit is 1,500."),
    ],
)
def test_a_refusal_names_what_is_wrong(ask, searches, body, message):
    response = ask(**{"seed": "2", **body})
    assert (response.status_code, response.json()["reason"]) == (400, "malformed")
    assert message in response.json()["message"]
    assert searches == []


def test_a_board_is_searched_once_whatever_the_way_to_it(ask, searches):
    first = ask(seed="2", steps=WIN[:-3]).json()
    assert ask(seed="2", steps=[*WIN[:-2], "undo"], variant="relaxed").json() == first
    assert len(searches) == 1


def test_new_searches_have_a_limit_of_their_own(ask, client, monkeypatch):
    monkeypatch.setattr(analysis, "ANALYSES", limits.ANALYSES._replace(rate="31 per minute"))
    answers = [ask(seed="2", steps=WIN[:-left]) for left in range(1, 33)]
    assert [answer.status_code for answer in answers] == [200] * 31 + [429]
    assert "new positions analysed" in answers[-1].json()["message"]
    assert ask(seed="2", steps=WIN[:-1]).status_code == 200
    limits.SOLVER_SEARCHES.spend(client.session[PLAYER_KEY])  # A hint is still to be had.


def test_a_search_that_fails_is_said_and_not_kept(ask, monkeypatch):
    failed = Ticket(lambda: 0)
    failed.set_exception(busy())
    with monkeypatch.context() as patch:
        patch.setattr(analysis.work_pool, "enqueue", lambda *_: failed)
        assert ask(seed="2", steps=WIN[:-1]).json()["reason"] == "busy"
    assert ask(seed="2", steps=WIN[:-1]).json()["moves"][0]["score"] == 48


def test_no_get_starts_a_search(client, searches):
    assert client.get("/analysis/?seed=2").status_code == 200
    assert client.get("/api/analysis?seed=2").status_code == 405
    assert searches == []
