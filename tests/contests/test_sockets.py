"""A game in a contest, over real sockets."""

from games.models.deals import Deal
from tests.stock import stock_deals, winning_moves


def test_a_rivals_socket_learns_nothing_until_the_close_and_then_all_unasked(visit):
    stock_deals()
    maker, rival = visit(), visit()
    route = f"/api/challenges/{maker.post('/api/challenges', {}).json()['code']}"
    game, deal = maker.post(f"{route}/play").json(), Deal.objects.get(contest__isnull=False)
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
