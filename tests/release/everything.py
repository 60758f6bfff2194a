"""Something of every kind that a site stores, besides the games and the race of `snapshot.py`."""

from games.engine.board import legal_moves
from tests.clients import Visitor
from tests.command_line import succeed
from tests.servers import wait_for
from tests.signing import PASSWORD, sign_in, sign_up, submit
from tests.vectors import steps_of

#: What only staff, or a form that shows its answer once, could otherwise do.
_BEHIND_THE_SCENES = f"""
from games.models.players import Player, User
from games.models.sign_up_links import SignUpLink
from games.services import accounts, tokens
User.objects.create_superuser("Staff", password={PASSWORD!r}).groups.create(name="Hosts")
accounts.declare_bot(player=Player.objects.get(name="Robot"))
accounts.rename(user=User.objects.get(username="Cleo"), name="Cleopatra")
print(tokens.make(player=Player.objects.get(name="Zoë"), name="Laptop"))
print(SignUpLink.objects.create(note="The club", uses=5, last_day=None).get_absolute_url())
"""
_DEV_LEAVES = """
from games.models.players import User
from games.services import erasure
erasure.begin_deleting(user=User.objects.get(username="Dev"))
"""


def store_everything(site, ada, zoe, visit):
    """Zoë has a part in most of it. Returns what a later release needs in order to find it."""
    robot, passwords = sign_up(visit(), "Robot"), {"password1": PASSWORD, "password2": PASSWORD}
    cleo = submit(visit(), "/accounts/signup/", username="Cleo", email="c@example.org", **passwords)
    _learn(zoe)
    group = _compete(ada, zoe, cleo)
    _leave_a_lobby(zoe, cleo)
    _post(zoe, "/api/blocks", {"player": "Robot"})
    _post(zoe, "/api/settings", {"theme": "dark", "cloth": "wine"})
    leaver = sign_up(visit(), "Dev")
    for number in range(30):
        leaver.deal("practice", seed=f"dev {number}")
    _try(robot, robot.deal())
    token, invitation = succeed(site.environment, "shell", "-v0", "-c", _BEHIND_THE_SCENES).split()
    submit(sign_in(visit(), "Staff"), "/admin/auth/group/add/", name="Moderators", permissions=1)
    return {"token": token, "invitation": invitation, "group": group}


def leave_a_deletion_unfinished(environment):
    """Call it once no server runs. Dev has too many games for them to go at once."""
    succeed(environment, "shell", "-c", _DEV_LEAVES)


def later_facts(site, notes):
    """What Zoë, her token and an invited stranger find of all that, once the cup has closed."""
    with Visitor(site.url) as zoe, Visitor(site.url) as other:
        download = sign_in(zoe, "Zoë").get("/account/games.json").json()
        [week] = [change["cup"] for change in download["cup_rating"]["changes"]]
        bearer = {"Authorization": f"Bearer {notes['token']}"}
        return {
            "download": download,
            "cup": other.http.get(f"/api/cup?week={week}", headers=bearer).json()["you"],
            "group": "The Thursday table" in zoe.get(notes["group"]).text,
            "invited": other.get(notes["invitation"]).status_code,
            "renamed": sign_in(other, "Cleo").get("/account/games.json").json()["player"],
        }


def _post(visitor, path, body=None):
    answer = visitor.post(path, body or {}, timeout=300)
    assert answer.is_success, answer.text
    return answer.json()


def _try(visitor, game, reshuffles=1):
    table = visitor.watch(game)
    moves = legal_moves(tuple(table.state["board"]))[:1]
    return table.play([*moves, *["reshuffle"] * reshuffles, "give_up"])


def _learn(zoe):
    for variant in ("mini", "montana", "relaxed"):
        _try(zoe, zoe.deal("practice", seed="2", variant=variant))
    helped = zoe.sit("2")
    helped.act("hint", kind="idea")
    helped.receive_until(lambda state: state["version"])
    helped.play(["give_up"])
    hasty = zoe.sit("1").play([*steps_of("1")[:10], "reshuffle", "reshuffle", "give_up"])
    wait_for(lambda: zoe.get(f"/api/games/{hasty['id']}/moments").status_code == 200, 600, 1)
    offline = {"key": "k", "player": "", "seed": "2", "steps": ["reshuffle"], "at_ms": [4000]}
    _post(zoe, "/api/offline-games", offline | {"gave_up_at_ms": 9000})
    _post(zoe, "/api/lessons/finished", {"lessons": ["gap", "place"]})
    for mode in ("rated", "daily", "run"):
        puzzle = _post(zoe, "/api/puzzles/next", {"mode": mode})
        _post(zoe, f"/api/puzzles/{puzzle['id']}/attempts", {"line": []})


def _compete(ada, zoe, cleo):
    group = _go(zoe, "/groups/new/", name="The Thursday table")
    for member in (ada, cleo):
        _go(member, f"{group}join/")
    for_the_group = _go(zoe, f"{group}challenge/").rstrip("/")
    named = "/challenges/" + _post(ada, "/api/challenges", {"opponent": "Zoë"})["code"]
    for reshuffles, player in enumerate((ada, zoe), 1):
        for challenge in (for_the_group, named):
            _try(player, _post(player, f"/api{challenge}/play"), reshuffles)
        _try(player, _post(player, "/api/cup/play", {"deal": 1}), reshuffles)
    _go(cleo, f"{group}leave/")
    ghost = _try(zoe, zoe.deal())
    cleo.deal("practice", retry=ghost["id"])
    return group


def _leave_a_lobby(host, guest):
    """One that closes unstarted, and one that is raced against a bot without the guest."""
    _post(host, f"/api/races/{_post(host, '/api/races')['code']}/leave")
    race = f"/races/{_post(host, '/api/races', {'variant': 'mini', 'minutes': 1})['code']}"
    _post(guest, f"/api{race}/join")
    _post(host, f"/api{race}/remove", {"seat": 1})
    _post(host, f"/api{race}/bots", {"strength": "expert"})
    room = host.socket(f"/ws{race}/")
    _post(host, f"/api{race}/start")
    _try(host, {"id": room.receive_until(lambda state: state["game"])["game"]})
    room.receive_until(lambda state: state["status"] == "finished")


def _go(visitor, path, **fields):
    """Send a form, and tell where it leads."""
    fields["csrfmiddlewaretoken"] = visitor.http.cookies["csrftoken"]
    return visitor.http.post(path, data=fields, timeout=300).headers["Location"]
