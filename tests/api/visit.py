"""Two players' visit to a real server, in which every JSON route gives each of its answers."""

from django.utils import timezone

from games.models.players import Player
from tests.factories import an_hour_ago, make_finished
from tests.servers import wait_for
from tests.signing import sign_up


def visit_every_route(ann, bob):
    """Returns real values for the routes' parameters, by feature and name."""
    sign_up(ann, "Ann")
    sign_up(bob, "Bob")
    race = _start_a_race(ann, bob)
    games = _play(ann)
    challenges, puzzles = _challenge(ann, bob), _learn(ann)
    _compete(ann)
    races = _finish_the_race(ann, bob, race)
    ann.get("/api/inbox"), ann.get("/api/inbox/unread"), ann.post("/api/inbox/read")
    ann.post("/api/settings", {"cloth": "blue", "fourColours": True})
    ann.get("/account/games.json"), ann.get("/healthz"), ann.get("/api/openapi.json")
    days = [str(timezone.localdate())]
    return {
        "games": games,
        "races": races,
        "challenges": challenges,
        "puzzles": puzzles,
        "days": days,
    }


def _give_up(visitor, game_id):
    visitor.watch({"id": game_id}).act("give_up")


def _play(ann):
    owner = Player.objects.get(name="Ann")
    past = make_finished(owner, steps=3, variant="mini", seed="1", ended_at=an_hour_ago()).id
    for part in ("replay", "summary", "moments"):
        ann.get(f"/api/games/{past}/{part}")
    wait_for(lambda: ann.get(f"/api/games/{past}/review").status_code == 200, every=0.3)
    run = ann.deal("practice", retry=past)
    socket = ann.watch(run)
    socket.act("hint", kind="idea"), socket.act("reshuffle"), socket.act("hint", id=1)
    socket.act("resume"), socket.is_quiet(), socket.act("give_up")
    ann.get(f"/api/games/{run['id']}/replay"), ann.get(f"/api/ghosts/{past}/{run['id']}")
    in_hand = ann.deal()["id"]
    ann.get("/api/games/in-hand"), ann.get(f"/api/games/{in_hand}")
    ann.get("/api/history"), ann.get("/api/habits"), ann.get("/api/leaderboard", variant="mini")
    offline = {"key": "k", "player": "", "seed": "a", "variant": "mini", "steps": ["reshuffle"]}
    for _ in range(2):
        ann.post("/api/offline-games", offline | {"at_ms": [5], "gave_up_at_ms": 9})
    return [past, run["id"], in_hand]


def _learn(ann):
    ann.post("/api/lessons/finished", {"lessons": ["gap"]}), ann.get("/api/lessons")
    ann.post("/api/analysis", {"seed": "abc", "variant": "mini"})
    puzzle = ann.post("/api/puzzles/next").json()["id"]
    ann.post(f"/api/puzzles/{puzzle}/attempts", {"line": []})
    ann.post("/api/puzzles/next", {"mode": "mistakes"})
    return [puzzle]


def _compete(ann):
    for path, body in (("/api/games", {"mode": "daily"}), ("/api/cup/play", {"deal": 1})):
        _give_up(ann, ann.post(path, body).json()["id"])
        ann.post(path, body)
    today = timezone.localdate()
    ann.get(f"/api/daily/{today}/leaderboard"), ann.get(f"/api/daily/{today}/pace-setters")
    ann.get("/api/cup")


def _challenge(ann, bob):
    code = bob.post("/api/challenges", {"opponent": "Ann"}).json()["code"]
    for player in (ann, bob):
        _give_up(player, player.post(f"/api/challenges/{code}/play").json()["id"])
    ann.post(f"/api/challenges/{code}/play"), ann.get(f"/api/challenges/{code}")
    again = bob.post(f"/api/challenges/{code}/rematch").json()["code"]
    ann.post(f"/api/challenges/{again}/decline")
    own = ann.post("/api/challenges").json()["code"]
    ann.post(f"/api/challenges/{own}/close")
    block = ann.post("/api/blocks", {"player": "Bob"}).json()["id"]
    ann.post(f"/api/blocks/{block}/remove")
    return [code, ann.post("/api/challenges").json()["code"]]


def _start_a_race(ann, bob):
    race = f"/api/races/{ann.post('/api/races').json()['code']}"
    bob.post(f"{race}/join")
    ann.post(f"{race}/settings", {"minutes": 9}), ann.post(f"{race}/bots")
    ann.post(f"{race}/remove", {"seat": 2}), ann.post(f"{race}/start")
    return race


def _finish_the_race(ann, bob, race):
    for player in (ann, bob):
        _give_up(player, wait_for(lambda player=player: player.get(race).json()["game"]))
    wait_for(lambda: ann.get(race).json()["status"] == "finished")
    ann.socket(f"{race.replace('api', 'ws', 1)}/")
    quick = ann.post("/api/races/quick").json()["code"]
    ann.post(f"/api/races/{quick}/leave")
    return [race.rpartition("/")[2], ann.post(f"{race}/rematch").json()["code"]]
