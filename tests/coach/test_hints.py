"""Hints as a player gets them, over the socket of a real server."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import play as rules
from games.engine.board import Move
from games.models.coaching import KeptPlan
from games.models.deals import Deal
from games.models.games import Game, Mode
from tests.servers import Server
from tests.stock import WINNABLE

SEED = WINNABLE[0]["seed"]


def step_of(hint):
    return Move(hint["card"], hint["to"]) if hint["type"] == "move" else hint["type"]


def follow(socket, hints=1000):
    """Take hints and obey them, until the game or the hints end. Returns what they said."""
    given = []
    while len(given) < hints and socket.state["status"] == "playing":
        if "hint" not in (answer := socket.act("hint")):
            assert answer["reason"] == "illegal", answer
            break
        given.append((tuple(answer["board"]), answer["reshuffles_left"], answer["hint"]))
        socket.play([step_of(answer["hint"])])
    return given


def rigged(visitor, seed=SEED, *, play=None, mode=Mode.CLASSIC, **deal):
    """A game of the visitor's on a secret deal, perhaps set to some position."""
    game = Game.objects.get(id=visitor.deal()["id"])
    game.deal, game.mode = Deal.objects.create(seed=seed, **deal), mode
    game.play = play or rules.start(seed)
    game.save()
    return {"id": game.id}


def test_the_same_board_gets_the_same_hints_whatever_the_seed(visit):
    plans = []
    for seed in ("one", "another"):
        visitor = visit()
        game = rigged(visitor, seed, play=rules.start(SEED))
        hint = visitor.watch(game).act("hint")["hint"]
        plans.append((hint, KeptPlan.objects.get(game=game["id"]).steps))
    assert plans[0] == plans[1]


def test_following_hints_wins_on_one_search_and_stays_assisted_after_a_reload(visitor):
    game = rigged(visitor)
    given = follow(visitor.watch(game), hints=5)
    reloaded = visitor.watch(game)
    given += follow(reloaded)
    # These are more hints than the searches that a minute allows.
    whys = [f"wins in {moves} moves" for moves in range(len(given), 1, -1)] + ["wins in 1 move"]
    assert [hint["why"] for *_, hint in given] == whys
    assert (reloaded.state["status"], reloaded.state["unranked"]) == ("won", "assisted")


def test_one_hint_then_a_reload_and_a_win_is_still_assisted(visitor):
    game = rigged(visitor)
    hint = visitor.watch(game).act("hint")["hint"]
    reloaded = visitor.watch(game)
    assert reloaded.state["hint"] == hint
    end = reloaded.play(map(Move.parse, WINNABLE[0]["line"].split()))
    assert (end["status"], end["unranked"]) == ("won", "assisted")


@pytest.mark.parametrize(("seed", "reshuffles"), [("1", 3), ("11", 1), ("4", 0)])
def test_following_hints_never_goes_in_circles(visitor, seed, reshuffles):
    game = rigged(visitor, seed, play=rules.start(seed)._replace(reshuffles_left=reshuffles))
    positions = [position for *position, _ in follow(visitor.watch(game), hints=290)]
    assert 0 < len(positions) == len(set(map(tuple, positions))) < 290


def test_the_line_is_kept_through_an_undo_and_on_another_process(visitor, tmp_path):
    game = rigged(visitor)
    socket = visitor.watch(game)
    *_, (_, _, third) = follow(socket, hints=3)
    kept = KeptPlan.objects.values().get(game=game["id"])
    socket.play(["undo"])
    with Server(tmp_path) as other:
        assert visitor.watch(game, url=other.url).act("hint")["hint"] == third
    assert KeptPlan.objects.values().get(game=game["id"]) == kept


def test_a_hint_tells_only_the_next_step(visitor):
    socket = visitor.sit(SEED)
    hint = socket.act("hint", id="h")
    assert (hint["version"], hint["moves"], hint["reply_to"]) == (1, 0, "h")
    assert set(hint["hint"]) == {"type", "card", "to", "why"}
    assert "hint" not in socket.play([step_of(hint["hint"])])


@pytest.mark.parametrize("mode", [Mode.DAILY, Mode.RACE])
def test_there_are_no_hints_on_an_unopened_deal_not_even_in_a_retry(visitor, mode):
    game = rigged(visitor, mode=mode, opens_at=timezone.now() + timedelta(hours=1))
    socket = visitor.watch(game)
    assert socket.act("hint")["reason"] == "illegal"
    socket.act("give_up")
    retry = visitor.watch(visitor.deal("practice", retry=game["id"]))
    refused = retry.act("hint")
    assert (refused["reason"], refused["state"]["assisted"]) == ("illegal", False)
    assert not KeptPlan.objects.filter(game__deal__games=game["id"]).exists()

    Deal.objects.filter(games=game["id"]).update(opens_at=timezone.now())
    assert "hint" in retry.act("hint")


def test_refusals_come_in_order_and_before_any_search(visitor, visit):
    game = visitor.deal()
    socket = visitor.watch(game)
    socket.act("pause")
    assert visit().watch(game).act("hint", version=9)["reason"] == "not_yours"
    assert socket.act("hint", version=9)["reason"] == "stale"
    assert socket.act("hint")["reason"] == "illegal"
    socket.act("give_up")
    assert socket.act("hint", version=9)["reason"] == "stale"
    assert socket.act("hint")["reason"] == "finished"
    assert not KeptPlan.objects.filter(game=game["id"]).exists()
