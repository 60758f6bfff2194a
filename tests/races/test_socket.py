"""`/ws/races/<code>/`, and races that go on without any request."""

from datetime import datetime

import pytest
from websockets.exceptions import ConnectionClosed

from games.models.deals import Deal
from games.models.races import Race
from tests.races.rooms import age, gather
from tests.servers import wait_for
from tests.stock import stock_deals, winning_moves


def follow(visitor, code):
    return visitor.socket(f"/ws/races/{code}/")


def column(race, name):
    return [entrant[name] for entrant in race["entrants"]]


def start_now(host, code):
    host.post(f"/api/races/{code}/start")
    age(code, 3)


def test_the_lobby_shows_who_is_in_and_who_looks_on(visit):
    host, friend = visit(), visit()
    code = gather([host])
    room = follow(host, code.lower())
    friend.post(f"/api/races/{code}/join")
    room.receive_until(lambda race: column(race, "link") == ["up", "none"])
    follow(friend, code)
    follow(visit(), code)
    room.receive_until(lambda race: column(race, "link") == ["up", "up"] and race["watching"] == 1)
    assert room.is_quiet()
    host.post(f"/api/races/{code}/leave")
    room.receive_until(lambda race: column(race, "host") == [True] and race["watching"] == 2)


def test_the_start_progress_a_lost_link_and_the_end_all_arrive_unasked(visit):
    host, rival = visit(), visit()
    code = gather([host, rival])
    room, rivals_room, watcher = (follow(visitor, code) for visitor in (host, rival, visit()))
    host.post(f"/api/races/{code}/start")
    first = room.receive_until(lambda race: race["game"])
    assert datetime.fromisoformat(first["now"]) >= datetime.fromisoformat(first["starts_at"])
    assert watcher.receive_until(lambda race: race["status"] == "running")["game"] is None

    table = rival.watch({"id": rivals_room.receive_until(lambda race: race["game"])["game"]})
    state = table.play([*winning_moves(Race.objects.get(code=code).deal)[:19], "reshuffle"])
    seen = room.receive_until(lambda race: column(race, "reshuffles_left") == [3, 2])["entrants"][1]
    assert [seen[name] for name in ("rows", "score", "moves")] == [
        state["rows"],
        state["score"],
        19,
    ]

    rivals_room.connection.close()
    room.receive_until(lambda race: column(race, "link") == ["up", "lost"])
    for each in (table, host.watch({"id": first["game"]})):
        each.act("give_up")
    assert None not in column(room.receive_until(lambda race: race["status"] == "finished"), "rank")
    assert table.receive_until(lambda state: state["seed"])


def test_a_race_that_everyone_left_ends_by_itself(visit):
    host = visit()
    code = gather([host, visit()])
    start_now(host, code)
    age(code, 300)
    race = wait_for(Race.objects.filter(code=code, status="finished").first)
    assert [(e.rank, e.game.status) for e in race.entrants.all()] == [(1, "timed_out")] * 2


def test_a_quick_race_starts_with_nobody_asking(visit):
    stock_deals()
    first, second = visit(), visit()
    code = first.post("/api/races/quick").json()["code"]
    room = follow(first, code)
    assert second.post("/api/races/quick").json()["code"] == code
    age(code, 5)
    room.receive_until(lambda race: race["status"] != "lobby")


def test_with_an_empty_stock_the_start_waits_for_a_winnable_deal(visit):
    host = visit()
    code = gather([host, visit()])
    Deal.objects.filter(in_stock=True).delete()
    assert host.post(f"/api/races/{code}/start", timeout=120).json()["status"] != "lobby"
    assert Race.objects.get(code=code).deal.par


@pytest.mark.parametrize("code", ["AAAAAA", "no%20such"])
def test_a_wrong_code_is_refused_with_a_reason(visitor, code):
    room = follow(visitor, code)
    assert room.state["reason"] == "not_found"
    with pytest.raises(ConnectionClosed, match="4404"):
        room.receive()


def test_those_who_watch_a_lobby_are_told_when_it_closes(visit):
    host = visit()
    code = gather([host])
    room = follow(visit(), code)
    host.post(f"/api/races/{code}/leave")
    while (message := room.receive())["type"] == "race":
        pass
    assert message["reason"] == "not_found"
