from concurrent.futures import ThreadPoolExecutor

import pytest

from games.models.deals import Deal
from tests.clients import Visitor
from tests.servers import Server
from tests.stock import stock_deals, winning_moves


@pytest.fixture(autouse=True)
def stocked(server):
    stock_deals(copies=2)


def test_two_processes_that_race_to_make_the_daily_agree(server, visit, tmp_path):
    with Server(tmp_path) as other, Visitor(other.url) as there, ThreadPoolExecutor() as threads:
        states = list(threads.map(lambda visitor: visitor.deal("daily"), [visit(), there]))
    commitments = {state["day"]: state["commitment"] for state in states}  # Midnight may pass.
    assert all(state["commitment"] == commitments[state["day"]] for state in states)
    assert Deal.objects.filter(in_stock=False).count() == len(commitments)


def test_a_spectators_socket_gets_counters_alone(visit):
    player = visit()
    state = player.deal("daily")
    watching = visit().watch(state)
    first = watching.state
    line = winning_moves(Deal.objects.get(day=state["day"]))
    player.watch(state).play([*line[:3], "give_up"])
    last = watching.receive_until(lambda state: state["status"] == "gave_up")
    assert last["moves"] == 3
    for seen in (first, last, watching.act("undo")["state"]):
        assert (seen["board"], seen["seed"], seen["trail"]) == (None, None, [])
