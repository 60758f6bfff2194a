"""Merging, export, erasure and tidying each deal with every model that points at a player.

With a new such model, give `furnish` a row of it. These tests then say which of the four miss it.
"""

import json
from datetime import date
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models.contests import Contest
from games.models.cups import CupRating
from games.models.deals import Deal
from games.models.erasure import Erasure
from games.models.games import Mode
from games.models.news import Kind
from games.models.players import Player, Session
from games.models.presence import Process
from games.models.races import Phase, Race
from games.models.ratings import Rating
from games.protocol.exports import as_json
from games.services import accounts, erasure, inbox, tidying, tokens
from games.services.guests import create_guest
from tests.contests.helpers import make_contest
from tests.factories import make_account, make_finished, session_of
from tests.groups.circles import group_of
from tests.puzzles.helpers import attempt, stock_puzzles

pytestmark = pytest.mark.django_db

POINTERS = {
    f"{relation.related_model.__name__}.{relation.field.name}": relation
    for relation in Player._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete and relation.related_model is not Erasure
}
_OF_THE_MOMENT = {"Socket.player": "It goes when its socket closes."}
_OF_ACCOUNTS = dict.fromkeys(
    [
        "Best.player",
        "Rating.player",
        "RatingChange.player",
        "CupRating.player",
        "CupRatingChange.player",
        "Membership.player",
    ],
    "A guest has none.",
)
#: What each may leave alone, and why.
NOT_MERGED = _OF_THE_MOMENT | _OF_ACCOUNTS | {"Session.player": "Signing in replaces it."}
NOT_EXPORTED = _OF_THE_MOMENT | {
    "Best.player": "It follows from the games.",
    "Entrant.player": "A game names its race.",
    "Removal.player": "It is a host's note on one lobby.",
}
NOT_ERASED = _OF_THE_MOMENT
NOT_TIDIED = _OF_THE_MOMENT


def furnish(player):
    """A row of every model that can point at this player."""
    now = timezone.now()
    session_of(make_finished(player))
    deal = Deal.objects.create(seed="2", opens_at=now)
    race = Race.objects.create(status=Phase.FINISHED, deal=deal, starts_at=now, ended_at=now)
    game = make_finished(player, deal=deal, mode=Mode.RACE)
    race.games.add(game)
    entrant = race.entrants.create(player=player, seat=0, game=game, rank=1)
    player.removals.create(race=race)
    player.finished_lessons.create(lesson="gap")
    rival = make_account(f"Rival of {player.pk}")
    inbox.notify(Kind.GHOST_BEATEN, game.id, to=[player.pk], by=rival)
    inbox.notify(Kind.GHOST_BEATEN, game.id, to=[rival.pk], by=player)
    for maker, opponent in (player, rival), (rival, player):
        contest = make_contest(code=f"{maker.pk}to{opponent.pk}", mode=Mode.CHALLENGE)
        maker.challenges_made.create(contest=contest, opponent=opponent, places=1)
        maker.blocks.create(blocked=opponent)
    for_several = make_contest(code=f"{rival.pk}toall", mode=Mode.CHALLENGE)
    player.invitations.create(challenge=rival.challenges_made.create(contest=for_several, places=0))
    attempt(player, stock_puzzles(1)[0], solved=True)
    player.sockets.create(id=uuid4(), process=Process.objects.create(id=uuid4(), seen_at=now))
    if not player.is_guest:
        group_of(player, rival)
        tokens.make(player=player, name="My bot")
        Rating.objects.create(player=player, mu=25, sigma=8, points=1510)
        race.rating_changes.create(
            player=player, entrant=entrant, before=1500, after=1510, ended_at=now
        )
        CupRating.objects.create(player=player, mu=25, sigma=8, points=1520, played=5)
        cup = Contest.objects.create(code=player.pk, mode=Mode.CUP, closes_at=now)
        player.cup_rating_changes.create(cup=cup, before=1500, after=1520)
    return player


def owned_by(player_id):
    """The pointers that name this player in any row."""
    return {
        name
        for name, relation in POINTERS.items()
        if relation.related_model._base_manager.filter(**{relation.field.name: player_id}).exists()
    }


def test_a_furnished_player_has_one_of_everything():
    assert owned_by(furnish(make_account("Zoë")).pk) == set(POINTERS)
    assert owned_by(furnish(create_guest()).pk) == set(POINTERS) - set(_OF_ACCOUNTS)


def test_merging_hands_everything_over():
    account = make_account("Zoë")
    accounts.sign_in(user=account.user, guest_id=furnish(create_guest()).pk)
    assert set(POINTERS) - owned_by(account.pk) <= set(NOT_MERGED)


def test_an_export_reads_everything():
    player = furnish(make_account("Zoë"))
    with CaptureQueriesContext(connection) as queries:
        export = json.loads(b"".join(as_json(player, timezone.now())))
    read = " ".join(query["sql"] for query in queries)
    unread = {n for n, r in POINTERS.items() if f'"{r.related_model._meta.db_table}"' not in read}
    assert unread == set(NOT_EXPORTED)
    assert (export["rating"]["points"], export["rating"]["changes"][0]["before"]) == (1510, 1500)


def test_erasure_leaves_nothing():
    player = furnish(make_account("Zoë"))
    erasure.delete_account(user=player.user)
    assert owned_by(player.pk) == set(NOT_ERASED)


def test_tidying_leaves_nothing():
    guest_id = furnish(create_guest()).pk
    Player.objects.update(seen_on=date(2020, 1, 1))
    Session.objects.update(expire_date=timezone.now())
    assert list(map(tidying.clear_guest, tidying.each_lost_guest())) == [True]
    tidying.clear_dead_sessions()
    assert owned_by(guest_id) == set(NOT_TIDIED)
