"""A game in a contest, over real sockets."""

from django.utils import timezone

from games.models.deals import Deal
from games.selectors.cups import week_of
from tests.cup.weeks import make_cup
from tests.stock import stock_deals, winning_moves


def test_a_rivals_socket_learns_nothing_until_the_close_and_then_all_unasked(visit):
    stock_deals()
    maker, rival = visit(), visit()
    route = f"/api/challenges/{maker.post('/api/challenges', {}).json()['code']}"
    game, deal = maker.post(f"{route}/play").json(), Deal.objects.get(contest__mode="challenge")
    rivals_own = rival.watch(rival.post(f"{route}/play").json())
    watching = rival.watch(game)
    blank, playing = watching.state, maker.watch(game)
    assert (blank["board"], blank["seed"], blank["commitment"]) == (None, None, "")
    assert (blank["sealed"], playing.state["sealed"]) == (True, False)
    assert {playing.act(kind)["type"] for kind in ("hint", "pause")} == {"rejected"}
    assert playing.play([*winning_moves(deal)[:3], "give_up"])["seed"] is None

    watching.send({"type": "undo", "version": 0, "id": 1})
    while (message := watching.receive())["type"] == "state":
        assert message == blank
    assert message["state"] == rival.watch(game).state == blank

    maker.post(f"{route}/close")
    rivals_own.play(["give_up"])
    for socket in watching, playing:
        opened = socket.receive_until(lambda state: state["seed"])
        assert (opened["seed"], opened["moves"]) == (deal.seed, 3)


def test_having_played_a_cup_deal_opens_no_rivals_socket(visit):
    deal = make_cup(week_of(timezone.now())).deals.get(number=1)
    player, rival = visit(), visit()
    game, rivals_own = (one.post("/api/cup/play", {"deal": 1}).json() for one in (player, rival))
    assert rival.watch(rivals_own).play(["give_up"])["seed"] is None
    watching, playing = rival.watch(game), player.watch(game)
    blank = watching.state
    assert (blank["board"], blank["seed"], blank["commitment"]) == (None, None, "")
    assert {playing.act(kind)["type"] for kind in ("hint", "pause")} == {"rejected"}
    ended = playing.play([*winning_moves(deal)[:3], "give_up"])
    assert (ended["moves"], ended["seed"]) == (3, None)

    assert watching.is_quiet()
    assert rival.watch(game).state == visit().watch(game).state == blank
