"""Whichever process a socket lands on, it is the same site."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine.board import Move
from tests.servers import wait_for
from tests.signing import sign_in, sign_out, sign_up, submit
from tests.vectors import steps_of

pytestmark = pytest.mark.cluster


def race_socket(visitor, race, server):
    return visitor.socket(f"/ws/races/{race['code']}/", on=server)


def own_game(room):
    return {"id": room.receive_until(lambda race: race["status"] == "running")["game"]}


def test_two_tabs_and_a_spectator_see_every_change(cluster, visit):
    player = visit()
    game = player.deal("practice", seed="2")
    tabs = [player.watch(game, on=server) for server in cluster.servers]
    spectator = visit().watch(game, on=cluster.two)

    for number, step in enumerate(steps_of("2")[:10]):
        tab = tabs[number % 2]
        tab.receive_until(lambda state, number=number: state["version"] == number)
        final = tab.play([step])

    assert spectator.receive_until(lambda state: state["version"] == 10)["board"] == final["board"]


def test_of_two_moves_from_one_state_one_is_taken(cluster, visitor):
    game = visitor.deal("practice", seed="2")
    tabs = [visitor.watch(game, on=server) for server in cluster.servers]

    for version, (card, to) in enumerate(steps_of("2")[:20]):
        for tab in tabs:
            tab.send({"type": "move", "card": card, "to": to, "version": version, "id": version})
        outcomes = [tab.reply_to(version).get("reason", "taken") for tab in tabs]
        assert sorted(outcomes) == ["stale", "taken"]

    assert cluster.query("SELECT count(*) FROM games_action WHERE game_id = %s", [game["id"]]) == [
        (20,)
    ]


def test_signing_out_ends_the_right_to_move_on_every_process(cluster, visit):
    sign_up(visit(), "Leaver")
    player = sign_in(visit(), "Leaver")
    game = player.deal("practice", seed="1")
    tabs = [player.watch(game, on=server) for server in cluster.servers]

    sign_out(player)

    for tab in tabs:
        tab.receive_until(lambda state: not state["yours"])
        assert tab.act("move", card="8H")["reason"] == "not_yours"


def test_revoking_a_token_closes_its_sockets_on_every_process(cluster, visit):
    owner = sign_up(visit(), "Programmer")
    form = {"csrfmiddlewaretoken": owner.http.cookies["csrftoken"], "name": "My bot"}
    page = owner.http.post("/account/tokens/", data=form).text
    headers = [("Authorization", "Bearer " + re.search(r"addiction_\w{40}", page)[0])]
    game, program = owner.deal("practice", seed="1"), visit()
    tabs = [program.watch(game, on=server, headers=headers) for server in (None, *cluster.servers)]
    assert all(tab.state["yours"] for tab in tabs)

    submit(owner, re.search(r"/account/tokens/\d+/revoke/", page)[0])

    assert {tab.receive()["reason"] for tab in tabs} == {"bad_token"}


def test_the_players_of_a_race_see_each_other(cluster, visit):
    host, rival = visit(), visit()
    race = host.post("/api/races", {"minutes": 5}).json()
    hosts_room = race_socket(host, race, cluster.one)
    rival.post(f"/api/races/{race['code']}/join")
    rivals_room = race_socket(rival, race, cluster.two)
    hosts_room.receive_until(lambda race: len(race["entrants"]) == 2)
    host.post(f"/api/races/{race['code']}/start").raise_for_status()

    hosts_game = host.watch(own_game(hosts_room), on=cluster.one)
    rivals_game = rival.watch(own_game(rivals_room), on=cluster.two)
    assert hosts_game.state["board"] == rivals_game.state["board"]
    ((line,),) = cluster.query(
        "SELECT line FROM games_deal d JOIN games_race r ON r.deal_id = d.id WHERE code = %s",
        [race["code"]],
    )
    hosts_game.play(map(Move.parse, line.split()))
    rivals_room.receive_until(lambda race: any(e["score"] == 48 for e in race["entrants"]))
    rivals_game.act("give_up")

    for room in (hosts_room, rivals_room):
        result = room.receive_until(lambda race: race["status"] == "finished")
        assert [(e["rank"], e["status"]) for e in result["entrants"]] == [
            (1, "won"),
            (2, "gave_up"),
        ]


def test_players_who_ask_at_once_are_paired_into_one_quick_race(cluster, visit):
    players = [visit() for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        races = list(threads.map(lambda player: player.post("/api/races/quick").json(), players))
    assert len({race["code"] for race in races}) == 1

    rooms = [race_socket(p, races[0], cluster.servers[n % 2]) for n, p in enumerate(players)]
    assert len({own_game(room)["id"] for room in rooms}) == 4


def test_a_bot_plays_on_whichever_process_is_killed(cluster, visitor):
    race = visitor.post("/api/races", {"minutes": 5}).json()
    path = f"/api/races/{race['code']}"
    visitor.post(f"{path}/bots", {"strength": "expert"}).raise_for_status()
    visitor.post(f"{path}/start").raise_for_status()

    def moves_of_bot(race):
        return next(entrant["moves"] for entrant in race["entrants"] if entrant["bot"])

    for victim, survivor in (cluster.servers, reversed(cluster.servers)):
        victim.kill()
        try:
            so_far = moves_of_bot(visitor.get(path).json())
            room = race_socket(visitor, race, survivor)
            room.receive_until(lambda race, so_far=so_far: moves_of_bot(race) > so_far)
        finally:
            victim.start()


def test_an_audience_is_counted_across_processes(cluster, visit):
    player = visit()
    path = f"/ws/games/{player.deal()['id']}/?audience"
    own = player.socket(path, on=cluster.one)
    spectators = [visit().socket(path, on=server) for server in cluster.servers]
    wait_for(lambda: own.receive().get("watching") == 2)
    spectators[1].connection.close()
    wait_for(lambda: own.receive().get("watching") == 1)


def test_a_leaderboard_is_live_on_every_process(cluster, visit):
    player = sign_up(visit(), "Climber")
    readers = [visit().socket("/ws/leaderboards/all/moves/", on=s) for s in cluster.servers]

    player.watch(player.deal(), on=cluster.one).play(["reshuffle", "give_up"])

    for reader in readers:
        assert reader.receive()["stamp"] != reader.state["stamp"]
    assert "Climber" in [row["player"] for row in visit().get("/api/leaderboard").json()["rows"]]
