"""Making, joining, leaving and owning a group, through its pages and forms."""

from functools import partial

import pytest
from django.test import Client

from games.live.waiting import Ticket, Visit, current_visit
from games.models.groups import Group
from games.models.players import User
from games.models.races import Race
from games.refusal import Refusal
from games.selectors.groups import members_of
from games.services import erasure, groups
from games.services.challenges import course
from games.services.races import requests
from tests.factories import make_account, play
from tests.groups.circles import client_of, group_of, words_of
from tests.stock import stock_deals
from tests.threads import at_once


def send(player, group, action, **fields):
    """What the page says after one of the group's forms."""
    return words_of(client_of(player).post(f"/groups/{group.code}/{action}/", fields, follow=True))


def news_of(player):
    return [row["text"] for row in client_of(player).get("/api/inbox").json()["rows"]]


def test_a_group_is_made_once_and_joined_once_and_only_by_a_post(people):
    ann, bo, _ = people
    for _ in range(2):
        made = client_of(ann).post("/groups/new/", {"name": "  The <b>Zoe\u0308s</b>   club "})
    group = Group.objects.get()
    assert (group.name, made.url) == ("The <b>Zoës</b> club", group.get_absolute_url())

    invitation = client_of(bo).get(made.url.lower())
    assert "Join the group" in invitation.text
    assert "<b>Zo" not in invitation.text
    assert client_of(bo).get(f"{made.url}join/").status_code == 405
    assert "Groups are for accounts" in Client().post(f"{made.url}join/", follow=True).text
    assert members_of(group) == [ann]

    for _ in range(2):
        assert "2 members" in send(bo, group, "join")
    assert news_of(ann) == ["Bo has joined “The <b>Zoës</b> club”."]


@pytest.mark.parametrize(
    ("name", "why"),
    [("x", "2 to 40 characters"), ("x" * 41, "2 to 40"), ("a\0b", "invisible")],
)
def test_a_bad_name_is_explained_and_stays_in_its_field(family, people, name, why):
    for path in "/groups/new/", f"/groups/{family.code}/rename/":
        answer = client_of(people[0]).post(path, {"name": name})
        assert answer.status_code == 400
        assert why in answer.text
        assert f'value="{name}"' in answer.text
    assert Group.objects.get().name == "The Family"


def test_only_the_owner_renames_removes_and_renews(family, people):
    ann, bo, cy = people
    for action in "rename", "remove", "renew":
        assert "Only the group’s owner" in send(bo, family, action, name="Mine", member=cy.pk)
    assert "Tick the members" in send(ann, family, "remove", member=[ann.pk, "x", "9" * 30])
    assert "Our Family" in send(ann, family, "rename", name="Our Family")

    send(ann, family, "remove", member=cy.pk)
    assert "You were removed" in send(cy, family, "join")
    assert members_of(family) == [ann, bo]

    send(ann, family, "renew")
    renewed = Group.objects.get()
    assert "no longer lets anyone in" in send(cy, family, "join")
    assert client_of(bo).get(family.get_absolute_url()).url == renewed.get_absolute_url()
    assert "3 members" in send(cy, renewed, "join")


def test_the_longest_member_inherits_and_the_last_takes_the_group_along(family, people):
    ann, bo, cy = people
    send(ann, family, "leave")
    assert (family.owner, news_of(bo)) == (bo, ["You are now the owner of “The Family”."])
    assert news_of(ann)[0] == "Cy has joined a group that you were in."
    erasure.delete_account(user=bo.user)
    assert (family.owner, news_of(cy)) == (cy, ["You are now the owner of “The Family”."])
    assert not any("Bo" in text for text in news_of(ann))
    erasure.delete_account(user=cy.user)
    assert not Group.objects.exists()


def test_a_player_is_in_twenty_groups_at_most(family, people):
    dee = make_account("Dee")
    for number in range(20):
        group_of(dee, name=f"Club {number}")
    assert "You are in 20 groups" in send(dee, family, "join")
    assert (
        "You are in 20" in client_of(dee).post("/groups/new/", {"name": "More"}, follow=True).text
    )


def test_the_last_place_goes_to_one_of_two_who_come_at_once(transactional_db, monkeypatch):
    monkeypatch.setattr(groups, "MEMBERS", 2)
    ann, *others = (make_account(name) for name in ("Ann", "Bo", "Cy"))
    group = group_of(ann)

    def join(player):
        try:
            return groups.join(code=group.code, player=player).name
        except Refusal as refusal:
            return refusal.message

    answers = at_once(*(partial(join, player) for player in others))
    assert sorted(answers) == ["The Family", "This group is full: it has 2 members."]


def test_one_race_gathers_at_a_time_and_only_the_latest_is_news(family, people):
    ann, bo, cy = people
    start = f"/groups/{family.code}/race/"
    first = client_of(bo).post(start).url
    assert client_of(ann).post(start).url == first
    [row] = client_of(cy).get("/api/inbox").json()["rows"]
    assert (row["text"], row["url"]) == ("Bo started a race for “The Family”.", first)

    requests.leave(code=Race.objects.get().code, player=bo)
    assert client_of(cy).get("/api/inbox").json()["rows"][0]["url"] == family.get_absolute_url()
    assert client_of(ann).post(start).url != first
    assert news_of(cy) == ["Ann started a race for “The Family”."]


def test_a_challenge_reaches_every_member_and_is_not_made_twice(family, people):
    ann, bo, cy = people
    stock_deals()
    start = f"/groups/{family.code}/challenge/"
    first = client_of(bo).post(start).url
    assert client_of(ann).post(start).url == first
    assert news_of(cy) == ["Bo has challenged you."]
    assert first in client_of(cy).get(family.get_absolute_url()).text

    assert client_of(cy).post(f"/api{first}play").status_code == 201
    assert "Start another" in client_of(cy).get(family.get_absolute_url()).text
    assert client_of(cy).post(start).url not in (first, family.get_absolute_url())


def test_a_challenge_that_must_wait_for_its_deal_is_run_again(family, people, monkeypatch):
    monkeypatch.setattr("games.services.orders.place", lambda wish: Ticket(ahead=lambda: 0))
    start = partial(client_of(people[0]).post, f"/groups/{family.code}/challenge/")
    token = current_visit.set(visit := Visit())
    try:
        assert (start().status_code, bool(visit.awaited)) == (202, True)
        stock_deals()
        assert start().url.startswith("/challenges/")
    finally:
        current_visit.reset(token)


def test_a_challenge_closes_as_the_last_member_finishes(family, people):
    stock_deals()
    challenge = groups.start_challenge(code=family.code, player=people[0])
    groups.join(code=family.code, player=(late := make_account("Dee")))
    for player in *people, late:
        assert course.catch_up(challenge.code).contest.closed_at is None
        play(course.play(code=challenge.code, player=player)[0], ["give_up"])
    assert course.catch_up(challenge.code).contest.closed_at
    assert news_of(late) == ["A challenge of yours has closed. See how it went."]


def test_a_challenge_is_for_those_who_are_members_still(family, people):
    ann, bo, cy = people
    stock_deals()
    codes = []
    for _ in range(2):
        codes.append(groups.start_challenge(code=family.code, player=ann).code)
        play(course.play(code=codes[-1], player=ann)[0], ["give_up"])
    groups.remove(code=family.code, owner=ann, player_ids=[bo.pk])
    for outsider in bo, make_account("Dee"):
        assert client_of(outsider).post(f"/api/challenges/{codes[0]}/play").status_code == 403
    assert not any(course.catch_up(code).contest.closed_at for code in codes)
    groups.leave(code=family.code, player=cy)
    assert all(course.catch_up(code).contest.closed_at for code in codes)


def test_a_block_keeps_two_members_out_of_each_others_challenges(family, people):
    ann, bo, cy = people
    stock_deals()
    ann.blocks.create(blocked=bo)
    first = groups.start_challenge(code=family.code, player=ann)
    assert ([each.player for each in first.invitations.all()], news_of(bo)) == ([cy], [])
    assert first.code not in client_of(bo).get(family.get_absolute_url()).text
    assert groups.start_challenge(code=family.code, player=bo) != first
    course.play(code=first.code, player=ann)
    cy.blocks.create(blocked=ann)
    assert "nobody here for you to challenge" in send(ann, family, "challenge")


def test_staff_rename_and_close_a_group_without_learning_its_link(family, people, client):
    client.force_login(User.objects.create_superuser("Staff"))
    page = f"/admin/games/group/{family.id}/change/"
    assert family.secret not in client.get(page).text + client.get("/admin/games/group/").text
    client.post(page, {"name": "Renamed"})
    assert "Renamed" in client_of(people[1]).get(family.get_absolute_url()).text

    client.post("/admin/games/group/", {"action": "close", "_selected_action": family.id})
    closed = client_of(people[0]).get(family.get_absolute_url())
    assert (closed.status_code, "Staff have closed this group." in closed.text) == (403, True)
    assert "Staff have closed this group." in send(make_account("Dee"), family, "join")
    assert len(members_of(family)) == 3

    leave = f"/groups/{family.id}/leave/"
    assert leave in client_of(people[0]).get("/groups/").text
    assert "Renamed" not in client_of(people[0]).post(leave, follow=True).text
    assert (members_of(family), news_of(people[1])) == (people[1:], [])
