"""The pool inside a real server."""

from tests.coach.games import make_squandered_game
from tests.processes import is_gone, workers_of
from tests.servers import wait_for


def test_a_review_outlives_its_workers(server, visitor):
    path = f"/api/games/{make_squandered_game().id}/review"
    assert visitor.get(path).status_code == 202
    wait_for(lambda: len(workers_of(server)) == 4)
    for worker in workers_of(server):
        worker.kill()
    wait_for(lambda: visitor.get(path).status_code == 200, seconds=120, every=0.25)
    assert "hint" in visitor.sit().act("hint")


def test_no_worker_outlives_a_killed_server(server):
    workers = wait_for(lambda: workers_of(server))
    server.kill()
    wait_for(lambda: all(map(is_gone, workers)))
    server.start()
