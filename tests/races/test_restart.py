"""A race outlives its server."""

from games.models.games import Game
from games.models.races import Race
from tests.races.rooms import age, gather
from tests.servers import wait_for
from tests.stock import winning_moves


def test_a_race_is_finished_after_its_server_was_killed(server, visit):
    host, rival = visit(), visit()
    code, waiting = gather([host, rival]), gather([rival, host])

    host.post(f"/api/races/{code}/bots", {"strength": "expert"})
    host.post(f"/api/races/{code}/start")
    age(code, 3)
    before = host.socket(f"/ws/races/{code}/").receive_until(lambda race: race["game"])
    line = winning_moves(Race.objects.get(code=code).deal)
    board = host.watch({"id": before["game"]}).play(line[:30])["board"]

    server.kill()
    bots_game = Game.objects.filter(race=code, player__is_bot=True)
    bots_version = bots_game.get().version
    server.start()

    wait_for(lambda: bots_game.get().version > bots_version)
    room = host.socket(f"/ws/races/{code}/")
    kept = ("status", "game", "starts_at", "deadline")
    assert [room.state[name] for name in kept] == [before[name] for name in kept]
    table = host.watch({"id": before["game"]})
    assert (table.state["board"], table.state["moves"]) == (board, 30)
    assert table.play(line[30:])["status"] == "won"

    age(code, 300)
    first, *others = room.receive_until(lambda race: race["status"] == "finished")["entrants"]
    assert (first["you"], first["rank"], first["score"]) == (True, 1, 48)
    assert [entrant["status"] for entrant in others if not entrant["bot"]] == ["timed_out"]
    lobby = rival.get(f"/api/races/{waiting}").json()["entrants"]
    assert [(entrant["you"], entrant["host"]) for entrant in lobby] == [
        (True, True),
        (False, False),
    ]
