"""Challenges, through their routes and pages."""

import html
import json
from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from games.limits import OPEN_CHALLENGES
from games.models.challenges import Challenge
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.players import Player, Session
from games.protocol.exports import as_json
from games.selectors.challenges import running_score, waiting_for
from games.services import accounts, erasure, moderation, tidying
from games.services.challenges.making import challenge_all
from tests.contests.helpers import run_out
from tests.factories import play

HIDDEN = dict.fromkeys(["status", "score", "moves", "elapsed_ms", "rank", "game"])


@pytest.fixture
def ann(person):
    return person("Ann")


@pytest.fixture
def bob(person):
    return person("Bób")


def entrants(state, *fields):
    return [tuple(entrant[name] for name in fields) for entrant in state["entrants"]]


def refusal(response):
    return response.status_code, response.json()["reason"]


def text(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return html.unescape(response.content.decode())


def test_a_named_challenge_from_its_making_to_its_rematch(ann, bob, person):
    code = ann.challenge(opponent="  bÓB ")
    assert entrants(bob.sees(code), "player", "you", "status") == [
        ("Ann", False, "waiting"),
        ("Bób", True, "waiting"),
    ]
    assert bob.news() == ["challenge_came"]
    assert refusal(person().ask(f"challenges/{code}/play")) == (403, "not_yours")
    assert refusal(ann.ask(f"challenges/{code}/rematch")) == (409, "illegal")

    first = ann.answer(code, 5)
    assert bob.sees(code)["entrants"][0].items() >= HIDDEN.items()
    assert "Ann challenges you" in text(bob, f"/challenges/{code}/")
    assert "Your turn" in text(bob, "/challenges/")
    assert not bob.player.news.filter(is_read=False)
    dealt, again = (bob.ask(f"challenges/{code}/play") for _ in range(2))
    assert (dealt.status_code, again.status_code) == (201, 200)
    assert (dealt.json()["mode"], dealt.json()["id"]) == ("challenge", again.json()["id"])
    assert bob.sees(code)["entrants"][0].items() >= HIDDEN.items()
    assert entrants(ann.sees(code), "status", "moves") == [("gave_up", 5), ("playing", None)]

    second = bob.answer(code, 60)
    closed = ann.sees(code)
    assert closed["status"] == "closed"
    assert entrants(closed, "rank", "moves", "game") == [(1, 60, second.id), (2, 5, first.id)]
    assert bob.get(f"/api/games/{first.id}").json()["seed"] == first.deal.seed
    assert ann.news() == ["challenge_answered", "challenge_closed"]
    assert f"by {second.score - first.score} cards" in text(ann, f"/challenges/{code}/")
    assert "Bób won" in text(ann, "/challenges/")
    assert "won <b>1</b> and lost <b>0</b>" in text(bob, "/players/Ann/")
    assert "won <b>0</b> and lost <b>1</b>" in text(ann, "/players/Bób/")
    [exported] = json.loads(b"".join(as_json(ann.player, timezone.now())))["challenges"]
    assert exported == closed

    assert refusal(person().ask(f"challenges/{code}/rematch")) == (403, "not_yours")
    rematch = bob.ask(f"challenges/{code}/rematch").json()
    assert entrants(rematch, "player", "maker") == [("Bób", True), ("Ann", False)]
    assert ann.ask(f"challenges/{code}/rematch").json()["code"] == rematch["code"] != code


def test_a_link_is_for_guests_too_and_its_maker_cuts_off_no_game(person):
    maker, quick, level, slow, late = (person() for _ in range(5))
    code = maker.challenge(variant="montana")
    for each in maker, quick, level:
        each.answer(code, 0, ms_each=2000 if each is maker else 1000)
    in_hand = slow.begin(code)
    assert in_hand.variant == "montana"
    assert entrants(quick.sees(code), "rank", "game")[1:] == [(1, None), (3, None), (None, None)]
    assert entrants(late.sees(code), "rank", "score") == [(None, None)] * 4

    assert refusal(quick.ask(f"challenges/{code}/close")) == (403, "not_yours")
    assert maker.ask(f"challenges/{code}/close").json()["status"] == "open"
    assert refusal(late.ask(f"challenges/{code}/play")) == (409, "closed")
    play(in_hand, ["give_up"], ms_each=3000)
    assert entrants(late.sees(code), "rank") == [(1,), (1,), (3,), (4,)]
    assert "You share 1st place" in text(quick, f"/challenges/{code}/")
    assert "You came 4th" in text(slow, f"/challenges/{code}/")
    rematch = quick.ask(f"challenges/{code}/rematch").json()
    assert (rematch["named"], rematch["places"]) == (False, 3)
    assert slow.news() == ["challenge_closed", "challenge_came"]
    assert refusal(late.ask(f"challenges/{rematch['code']}/play")) == (403, "not_yours")


def test_an_invitation_waits_until_it_is_taken_up_however_many_there_are(ann, bob):
    crowd = Player.objects.bulk_create(Player(name=f"Guest {n}") for n in range(60))
    code = challenge_all(maker=ann.player, players=[bob.player, *crowd]).code
    assert "Ann challenges you" in text(bob, f"/challenges/{code}/")
    assert not bob.player.news.filter(is_read=False)
    assert "A challenge for you" in text(bob, "/")
    assert "Your turn" in text(bob, "/challenges/")
    bob.begin(code)
    assert (ann.sees(code)["places"], list(waiting_for(bob.player, timezone.now()))) == (60, [])


@pytest.mark.parametrize("how", ["declines", "blocks", "is blocked", "is deleted", "was a guest"])
def test_nobody_waits_for_an_invited_player_who_will_not_come(ann, bob, person, how):
    cy = person(None if how == "was a guest" else "Cy")
    code = challenge_all(maker=ann.player, players=[bob.player, cy.player]).code
    ann.answer(code, 1)
    bob.answer(code, 1)
    assert ann.sees(code)["status"] == "open"
    {
        "declines": lambda: cy.ask(f"challenges/{code}/decline"),
        "blocks": lambda: cy.ask("blocks", challenge=code),
        "is blocked": lambda: ann.ask("blocks", player="Cy"),
        "is deleted": lambda: erasure.delete_account(user=cy.player.user),
        "was a guest": lambda: accounts.sign_in(user=ann.player.user, guest_id=cy.player.pk),
    }[how]()
    closed = ann.sees(code)
    assert (closed["status"], closed["declined"], len(closed["entrants"])) == ("closed", False, 2)


def test_a_link_has_so_many_places_and_one_for_its_maker(ann, bob, person):
    code = ann.challenge()
    assert ann.sees(code)["places"] == 50
    Challenge.objects.update(places=1)
    bob.answer(code, 1)
    assert refusal(person().ask(f"challenges/{code}/play")) == (409, "full")
    ann.answer(code, 1)
    assert ann.sees(code)["status"] == "closed"


def test_after_a_week_a_game_in_hand_is_timed_out(ann, bob):
    code = ann.challenge(opponent="Bób")
    contest = Contest.objects.get()
    assert round((contest.closes_at - timezone.now()).total_seconds() / 3600) == 7 * 24
    ann.begin(code)
    run_out(contest)
    assert entrants(bob.sees(code), "status") == [("timed_out",), ("waiting",)]
    assert refusal(bob.ask(f"challenges/{code}/play")) == (409, "closed")
    assert "Closed without a winner" in text(bob, f"/challenges/{code}/")


def test_declining_and_blocking(ann, bob, person):
    code = ann.challenge(opponent="Bób")
    assert refusal(ann.ask(f"challenges/{code}/decline")) == (403, "not_yours")
    assert bob.ask(f"challenges/{code}/decline").json()["status"] == "closed"
    assert ann.news() == ["challenge_declined"]
    assert "You declined" in text(bob, f"/challenges/{code}/")

    pest = person()
    named, link, own = pest.challenge(opponent="Bób"), pest.challenge(), bob.challenge()
    block = bob.ask("blocks", challenge=named).json()
    assert bob.ask("blocks", challenge=named).json() == block
    assert refusal(ann.ask("blocks", challenge=link)) == (403, "not_yours")
    assert not ann.player.blocks.exists()
    assert pest.sees(named)["declined"]
    assert not bob.player.news.filter(by=pest.player, is_read=False)
    assert refusal(pest.ask("challenges", opponent="Bób")) == (409, "blocked")
    assert refusal(pest.ask(f"challenges/{own}/play")) == (409, "blocked")
    told = len(bob.news())
    challenge_all(maker=pest.player, players=[ann.player, bob.player, pest.player])
    assert (len(bob.news()), ann.news()[-1]) == (told, "challenge_came")

    ann.ask(f"blocks/{block['id']}/remove")
    assert pest.player.name in text(bob, "/challenges/").partition('id="blocked"')[2]
    bob.ask(f"blocks/{block['id']}/remove")
    pest.challenge(opponent="Bób")
    assert refusal(bob.ask("blocks", player="bób")) == (409, "illegal")
    bob.ask("blocks", player="ann")
    assert "Unblock" in text(bob, "/players/Ann/")


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"opponent": "Nobody"}, 404, "No player has that name"),
        ({"opponent": "ann"}, 409, "your own name"),
        ({"opponent": 7}, 400, "opponent"),
        ({"variant": "relaxed"}, 400, "Relaxed is practice only"),
    ],
)
def test_what_cannot_be_made_says_why_and_takes_no_deal(ann, body, status, words):
    response = ann.ask("challenges", **body)
    assert (response.status_code, words in response.json()["message"]) == (status, True)
    assert not Deal.objects.filter(in_stock=False)


def test_a_player_has_so_many_open_and_is_told_so(ann):
    codes = [ann.challenge() for _ in range(OPEN_CHALLENGES)]
    refused = ann.ask("challenges")
    assert refusal(refused) == (409, "too_many")
    assert f"{OPEN_CHALLENGES} challenges open" in refused.json()["message"]
    ann.ask(f"challenges/{codes[0]}/close")
    ann.challenge()


def test_a_visit_makes_nothing_and_names_no_private_player(ann, bob):
    accounts.set_privacy(player=ann.player, is_private=True)
    code = ann.challenge(opponent="Bób")
    assert "Ann" not in text(Client(), f"/challenges/{code}/")
    assert "Ann" in text(bob, f"/challenges/{code}/")
    assert Client().get("/challenges/nothing/").status_code == 404
    assert (Player.objects.count(), Game.objects.count()) == (2, 0)


def test_a_held_game_is_last_and_a_banned_player_takes_no_rank_and_no_score(ann, bob):
    code = ann.challenge(opponent="Bób")
    ann.answer(code, 1)
    hasty = bob.answer(code, 60, ms_each=10)

    def outcome():
        score = running_score(ann.player, bob.player)
        return dict(entrants(ann.sees(code), "player", "rank")), (score.won, score.lost)

    assert outcome() == ({"Ann": 1, "Bób": 2}, (1, 0))
    page = text(ann, f"/challenges/{code}/")
    assert ("You won" in page, "counts as last" in page, "Decided by" in page) == (1, 1, 0)
    moderation.set_held(game=hasty, held=False)
    assert outcome() == ({"Ann": 2, "Bób": 1}, (0, 1))
    moderation.set_banned(player=bob.player, banned=True)
    assert outcome() == ({"Ann": 1, "Bób": None}, (0, 0))
    erasure.delete_account(user=bob.player.user)
    assert entrants(ann.sees(code), "player", "rank") == [("Ann", 1), ("Deleted player", None)]


def test_signing_in_keeps_one_try_and_ends_a_challenge_to_oneself(ann, bob, person):
    guest = person()
    to_self, link = guest.challenge(opponent="Ann"), bob.challenge()
    ann.answer(link, 1)
    guest.answer(link, 60)
    guest.ask("blocks", player="Bób")
    guest.ask("blocks", player="Ann")
    accounts.sign_in(user=ann.player.user, guest_id=guest.player.pk)
    assert entrants(ann.sees(link), "player", "moves") == [("Ann", 1), ("Bób", None)]
    assert ann.sees(to_self)["status"] == "closed"
    assert "Closed without a winner" in text(ann, f"/challenges/{to_self}/")
    assert [block.blocked for block in ann.player.blocks.all()] == [bob.player]


def test_signing_in_ends_no_game_in_hand(ann, bob, person):
    code, guest = bob.challenge(), person()
    in_hand = guest.begin(code)
    ann.answer(code, 1)
    bob.answer(code, 1)
    accounts.sign_in(user=ann.player.user, guest_id=guest.player.pk)
    bob.ask(f"challenges/{code}/close")
    assert ann.sees(code)["status"] == "open"
    in_hand.refresh_from_db()
    assert play(in_hand, ["give_up"]).status == "gave_up"
    assert ann.sees(code)["status"] == "closed"


def test_a_deleted_player_leaves_only_what_others_played(ann, bob):
    shared, alone = ann.challenge(opponent="Bób"), ann.challenge(opponent="Bób")
    awaited = bob.challenge(opponent="Ann")
    ann.begin(shared)
    ann.answer(alone, 3)
    ann.ask(f"challenges/{alone}/close")
    bob.answer(shared, 60)
    bob.answer(awaited, 3)
    erasure.delete_account(user=ann.player.user)
    assert entrants(bob.sees(shared), "player", "rank") == [("Bób", 1), ("Deleted player", 2)]
    assert [bob.sees(code)["status"] for code in (shared, awaited)] == ["closed"] * 2
    assert (bob.sees(alone)["reason"], Contest.objects.count()) == ("not_found", 2)
    assert not bob.player.news.filter(subject=alone)
    assert not bob.ask(f"challenges/{shared}/rematch").json()["named"]


def test_tidying_keeps_a_lost_guest_whom_an_account_played(ann, person):
    rival, loner = person(), person()
    met, unanswered = rival.challenge(opponent="Ann"), loner.challenge()
    for each, code in (rival, met), (ann, met), (loner, unanswered):
        each.answer(code, 1)
    Player.objects.update(seen_on=date(2020, 1, 1))
    Session.objects.exclude(player=ann.player).delete()
    assert list(map(tidying.clear_guest, tidying.each_lost_guest())) == [False, True]
    assert [contest.code for contest in Contest.objects.all()] == [met]
